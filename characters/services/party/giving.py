"""Passing money and items between companions."""

from characters.models import Character
from characters.services.inventory import add_item, add_money, get_possession, remove_pieces
from characters.services.journal import Author, Change, character_change, link_together
from characters.services.party.queries import companions
from rules.engine.errors import RuleError
from rules.engine.words import times


def give(character: Character, author: Author, receiver: Character, key: str, amount: int) -> None:
    """Give a companion pieces of the possession with that key, or money if the key is empty."""
    with (
        character_change(character, author, "passing") as giving,
        character_change(receiver, Author(author.user), "passing") as taking,
    ):
        if not companions(character).filter(pk=receiver.pk).exists():
            raise RuleError(f"{receiver} is not one of {character}'s companions.")
        if key:
            what = _pass_item(giving, taking, key, amount)
        else:
            what = _pass_money(giving, taking, amount)
        giving.summary = f"Gave {what} to {receiver}."
        taking.summary = f"Got {what} from {character}."
        link_together(giving, taking)


def _pass_money(giving: Change, taking: Change, amount: int) -> str:
    add_money(giving, -amount)
    add_money(taking, amount)
    return f"¥{amount}"


def _pass_item(giving: Change, taking: Change, key: str, pieces: int) -> str:
    possession = get_possession(giving.character, key)
    if possession.broken:
        raise RuleError(f"{possession} is broken.")
    remove_pieces(giving, possession, pieces)
    add_item(taking, possession.item, pieces, wear=not taking.character.fighting)
    return times(possession, pieces)
