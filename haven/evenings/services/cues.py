"""Carries out one of a scene's cues, for the characters whom the referee has ticked."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from characters.models import Character
from characters.services.games import game_of
from characters.services.inventory import add_money
from characters.services.journal import SCENE, Author, referee_change
from characters.services.party import checks, secrets
from characters.services.party.queries import present_characters
from characters.services.sheets import build_sheet
from combat.services.fights import why_unfit
from haven.adventures.services.adventurers import adventurer_of
from haven.evenings.services import cast, fights, handouts, scenes, stash, telling, travel
from haven.evenings.services.locking import as_referee
from haven.evenings.services.pictures import scene_picture
from haven.evenings.services.scenes import Scene
from rules.engine.adventures import happenings, steps
from rules.engine.adventures.cues import Cue, CueKind, is_treasure
from rules.engine.adventures.progress import Ending
from rules.engine.codes import DieCode
from rules.engine.errors import RuleError, UnconfirmedError
from rules.engine.names import find_name
from rules.engine.terms import Game
from rules.engine.words import listed
from rules.models import LogKind, Member
from rules.services.campaigns import change_campaign

HARMLESS_AGAIN = (steps.Test, steps.RollDice, steps.Shop, steps.Handout, steps.Offer, steps.Cure)
"""The steps that are not asked about when they are used a second time."""


@dataclass(kw_only=True)
class Order:
    """What the referee has asked for. Carrying it out may leave a `next_url`."""

    referee: Member
    author: Author
    ticked: Sequence[Character] = ()
    rules: Collection[str] = ()
    to: Member | None = None
    """The one player who is to have a handout."""
    is_confirmed: bool = False
    next_url: str = ""

    @property
    def party(self) -> list[Character]:
        """Those who are ticked, read afresh."""
        present = present_characters(self.referee.campaign)
        party = list(present.filter(pk__in=[each.pk for each in self.ticked]))
        if not party:
            raise RuleError("Tick at least one character, at the top of the scene.")
        return party


def use_cue(address: str, key: str, order: Order) -> str:
    """Returns what to tell the referee."""
    campaign = order.referee.campaign
    with as_referee(campaign, order.author.user):
        scene = scenes.scene_at(campaign, address)
        if scene is None:
            raise RuleError(scenes.CHANGED)
        cue = scene.cue(key)
        is_free_to_repeat = isinstance(cue.step, HARMLESS_AGAIN) and not is_treasure(cue.step)
        if scene.is_done(cue) and not (is_free_to_repeat or order.is_confirmed):
            raise UnconfirmedError("You have done that once already.", "Do it again")
        if order.to is None:
            scene.mark_done(cue)
        _keep_ticks(scene, order)
        return _show(scene, cue, order) if cue.kind != CueKind.ACT else _act(scene, cue.step, order)


def _keep_ticks(scene: Scene, order: Order) -> None:
    own, present = scene.adventure, present_characters(scene.adventure.campaign)
    own.unticked = frozenset(each.pk for each in present if each not in order.ticked)
    keys = (rule.key for cue in scene.cues for rule in cue.rules)
    own.ticked_rules = frozenset(key for key in keys if key in order.rules)
    own.save(update_fields=["unticked", "ticked_rules"])


def _show(scene: Scene, cue: Cue, order: Order) -> str:
    campaign, user, step = order.referee.campaign, order.author.user, cue.step
    if cue.kind == CueKind.PASSAGE:
        telling.read_aloud(campaign, user, cue.html)
    elif cue.kind == CueKind.PICTURE and (jpeg := scene_picture(campaign, cue.picture)):
        telling.show_picture(campaign, user, jpeg, cue.words)
    elif isinstance(step, steps.Person):
        cast.introduce(cast.person_from(scene.adventure, step), user)
    elif isinstance(step, steps.Handout):
        handouts.show_handout(handouts.handout_from(scene.adventure, step), order.referee, order.to)
    elif isinstance(step, steps.Fight):
        fit = [each for each in order.party if not why_unfit(build_sheet(each))]
        fight = fights.start_scene_fight(scene, cue, order.author, fit, order.rules)
        order.next_url = fight.get_absolute_url()
    else:
        raise RuleError("There is nothing to do with that line.")
    return ""


def _act(scene: Scene, step: steps.Step, order: Order) -> str:
    campaign, author = order.referee.campaign, order.author
    match step:
        case steps.Gain(amount) | steps.Offer(amount) if is_treasure(step):
            return stash.add_treasure(campaign, author, [amount])
        case steps.Test():
            return _call(step, order)
        case steps.Travel(days):
            return travel.travel(campaign, author, days)
        case steps.RollDice(code):
            secrets.roll_in_secret(campaign, author, code, "")
            return str(campaign.secrets.first())
        case steps.Shop():
            change_campaign(campaign, author.user, shop_is_open=True)
            telling.tell(campaign, author.user, LogKind.EVENT, "The shop is open.")
            return "The shop is open."
        case steps.Note():
            return _note(scene, step)
        case steps.End(ending):
            said = f"{scene.adventure} is over{', and won' if ending == Ending.WON else ''}."
            telling.tell(campaign, author.user, LogKind.ENDING, said)
            return said
    said = " ".join(f"{each}: {_change(each, scene, step, author)}" for each in order.party)
    telling.tell(campaign, author.user, LogKind.EVENT, said, rolls=tuple(author.dice.rolls))
    return said


def _call(test: steps.Test, order: Order) -> str:
    author, against, campaign = order.author, test.against, order.referee.campaign
    subject = find_name(test.subject, game_of(campaign).check_subjects(campaign)) or test.subject
    subject = test.subject if test.resists else subject
    if isinstance(against, DieCode):
        against = author.dice.roll(against, "To beat").total
    party = order.party
    waiting = [each for each in party if each.called and not each.called.result]
    if waiting and not order.is_confirmed:
        raise UnconfirmedError(f"The last call is still open for {listed(waiting)}.", "Replace it")
    called, reasons = [], []
    for character in party:
        try:
            checks.call_for_check(
                character, author, subject, against, modifier=test.modifier, resists=test.resists
            )
            called.append(character)
        except RuleError as error:
            # A gift is asked only of those who have it.
            reasons.append(error)
    if not called:
        raise RuleError(f"Nobody who is ticked can roll that. {reasons[0]}")
    return f"Called for from {listed(called)}."


def _note(scene: Scene, note: steps.Note) -> str:
    own = scene.adventure
    value = own.codewords.get(note.codeword, 0)
    value = value + note.change if note.change else 1 if note.value is None else note.value
    own.codewords = {k: v for k, v in (own.codewords | {note.codeword: value}).items() if v}
    own.save(update_fields=["codewords"])
    return ""


def _change(character: Character, scene: Scene, step: steps.Step, author: Author) -> str:
    """Change one sheet. The reason is the adventure's title, as a scene's may be a secret."""
    with referee_change(character, author, SCENE) as change:
        adventurer, game = adventurer_of(character, author.dice, change), character.campaign.game
        if isinstance(step, steps.Offer):
            add_money(change, -step.price)
            step = steps.Gain(step.amount)
        if isinstance(step, steps.Eat):
            change.summary = adventurer.eat() or "Has nothing to eat."
        else:
            assert isinstance(step, happenings.Change)
            reason = scene.adventure.title
            report = happenings.apply_change(step, adventurer, author.dice, Game(game), reason)
            change.summary = report.text
    return change.summary or "Nothing changes."
