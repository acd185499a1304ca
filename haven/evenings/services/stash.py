"""The party's stash. What goes between it and a sheet is undone on both sides together."""

from collections.abc import Sequence
from contextlib import ExitStack

from django.db import transaction
from django.urls import reverse

from characters.models import Character
from characters.services.guards import require_alive, require_no_fight
from characters.services.inventory import add_item, add_money, get_possession, remove_pieces
from characters.services.journal import TREASURE, Author, Change, character_change, link_together
from characters.services.party.queries import present_characters
from haven.accounts.models import User
from haven.evenings.models import StashMove, Treasure
from haven.evenings.models.treasure import in_words
from haven.evenings.services.locking import as_referee
from haven.evenings.services.telling import tell
from rules.engine.adventures.amounts import Amount
from rules.engine.codes import DieCode
from rules.engine.errors import RuleError
from rules.engine.items import Item
from rules.engine.limits import MAX_MONEY, MAX_PIECES
from rules.engine.words import listed
from rules.models import Campaign, LogKind
from rules.services.campaigns import lock_campaign
from rules.services.log import add_entry

MAX_STACKS = 200
FINDS = "The party gets "
GONE = "That is no longer in the stash."


def add_treasure(campaign: Campaign, author: Author, amounts: Sequence[Amount]) -> str:
    with as_referee(campaign, author.user):
        found, rolled_before = [], len(author.dice.rolls)
        for amount in amounts:
            if not amount.is_treasure:
                raise RuleError(f"The stash holds things and money, not {amount.name}.")
            count = amount.count or 1
            if isinstance(count, DieCode):
                count = max(0, author.dice.roll(count, amount.name).total)
            _change(campaign, amount.item, count)
            found.append(in_words(amount.item, count) if count else f"no {amount.name}")
        said, rolls = f"{FINDS}{listed(found)}.", tuple(author.dice.rolls[rolled_before:])
        tell(campaign, author.user, LogKind.TREASURE, said, rolls=rolls, url=_url(campaign))
    return said


def discard(campaign: Campaign, referee: User, pk: int, quantity: int) -> str:
    with as_referee(campaign, referee):
        item = _stack(campaign, pk).item
        _change(campaign, item, -quantity)
        said = f"The stash loses {in_words(item, quantity)}."
        add_entry(campaign, LogKind.EVENT, said)
    return said


def claim(character: Character, author: Author, pk: int, quantity: int) -> str:
    campaign = character.campaign
    with character_change(character, author, TREASURE) as change:
        _require_free(character)
        item = _stack(campaign, pk).item
        if item is None:
            raise RuleError("The referee splits the money.")
        _move(campaign, item, -quantity, [change])
        add_item(change, item, quantity)
        change.summary = f"Took {in_words(item, quantity)} from the stash."
        add_entry(campaign, LogKind.EVENT, change.summary, by=str(character))
    return change.summary


def put_in(character: Character, author: Author, key: str, quantity: int) -> str:
    """Move pieces of the possession with that key to the stash, or money if the key is blank."""
    with character_change(character, author, TREASURE) as change:
        _require_free(character, may_be_dead=character.campaign.is_refereed_by(author.user))
        item = None
        if key:
            possession = get_possession(character, key)
            if possession.broken:
                raise RuleError(f"{possession} is broken.")
            item = possession.item
            remove_pieces(change, possession, quantity)
        else:
            add_money(change, -quantity)
        _move(character.campaign, item, quantity, [change])
        change.summary = f"Put {in_words(item, quantity)} in the stash."
        add_entry(character.campaign, LogKind.EVENT, change.summary, by=str(character))
    return change.summary


def sharers(campaign: Campaign) -> list[Character]:
    return [each for each in present_characters(campaign) if not each.stats.dead]


def split_money(campaign: Campaign, author: Author) -> str:
    """Give each living character who is there an even share. The remainder stays."""
    with as_referee(campaign, author.user), ExitStack() as entries:
        purse, party = campaign.stash.filter(item__isnull=True).first(), sharers(campaign)
        money = purse.quantity if purse else 0
        if not party or money < len(party):
            raise RuleError(f"¥{money} cannot be split between {len(party)}.")
        share, left = divmod(money, len(party))
        changes = [entries.enter_context(character_change(c, author, TREASURE)) for c in party]
        for change in changes:
            add_money(change, share)
            change.summary = f"Got ¥{share} as a share of the stash."
        _move(campaign, None, -share * len(party), changes)
        said = (
            f"¥{share} each for {listed(party)}.{f' ¥{left} stays in the stash.' if left else ''}"
        )
        tell(campaign, author.user, LogKind.EVENT, said)
    return said


def undo_move(link: int) -> None:
    _repeat(link, -1)


def redo_move(link: int) -> None:
    _repeat(link, 1)


@transaction.atomic
def _repeat(link: int, sign: int) -> None:
    move = StashMove.objects.select_related("campaign").get(link=link)
    lock_campaign(move.campaign)
    try:
        _change(move.campaign, move.item, sign * move.change)
    except RuleError as error:
        raise RuleError(f"The stash has changed since, so that stands. {error}") from error


def _move(campaign: Campaign, item: Item | None, change: int, changes: list[Change]) -> None:
    _change(campaign, item, change)
    link_together(*changes)
    StashMove.objects.create(link=changes[0].link or 0, campaign=campaign, item=item, change=change)


def _change(campaign: Campaign, item: Item | None, change: int) -> None:
    stacks = list(campaign.stash.all())
    stack = next((each for each in stacks if each.item == item), None)
    stack = stack or Treasure(campaign=campaign, item=item, quantity=0)
    if stack.quantity + change < 0:
        raise RuleError(f"The stash has only {stack}." if stack.quantity else GONE)
    stack.quantity += change
    is_one_too_many = stack.pk is None and len(stacks) >= MAX_STACKS
    if is_one_too_many or stack.quantity > (MAX_PIECES if item else MAX_MONEY):
        raise RuleError("The stash has no room for that.")
    if stack.quantity:
        stack.save()
    elif stack.pk:
        stack.delete()


def _stack(campaign: Campaign, pk: int) -> Treasure:
    if stack := campaign.stash.filter(pk=pk).first():
        return stack
    raise RuleError(GONE)


def _require_free(character: Character, *, may_be_dead: bool = False) -> None:
    if not (character.finished and character.approved) or character.campaign.is_solo:
        raise RuleError(f"{character} is not one of the party.")
    require_no_fight(character)
    if not may_be_dead:
        require_alive(character)


def _url(campaign: Campaign) -> str:
    return reverse("evenings:treasure", args=[campaign.pk])
