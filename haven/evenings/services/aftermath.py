"""What a finished fight offers: its scene's rewards, the foes' weapons, and captives."""

from collections import Counter
from itertools import count
from typing import Any, NamedTuple

from characters.services.journal import Author
from combat.models import Fight
from haven.accounts.models import User
from haven.evenings.models import Aftermath, Person, Role
from haven.evenings.services import cast, prepared, scenes, stash
from haven.evenings.services.locking import as_referee
from haven.evenings.services.scenes import Scene
from haven.evenings.services.telling import tell
from rules.engine.adventures.amounts import Amount
from rules.engine.adventures.cues import Cue, CueKind
from rules.engine.errors import RuleError
from rules.engine.fight.events import Outcome
from rules.engine.fight.fighter import Fighter
from rules.engine.items import Item, Weapon
from rules.engine.names import find_name
from rules.engine.stat_blocks.writing import foe_of
from rules.engine.story_line import Kind
from rules.engine.systems.crusaders.fighters import CrusaderFighter
from rules.engine.words import NAME_LENGTH
from rules.models import LogKind
from rules.services import tables

HELD_THE_FIELD = (Outcome.WON, Outcome.SPARED, Outcome.FLED, Outcome.BROKEN_OFF)


class Beaten(NamedTuple):
    fighter: Fighter
    weapon: Item | None
    is_disarmed: bool
    is_alive: bool
    person: Person | None


def rewards(fight: Fight) -> tuple[Scene | None, list[Cue]]:
    """The fight's scene, and what it has after the fight, up to its next one."""
    aftermath = Aftermath.of(fight)
    scene, found = scenes.scene_at(fight.campaign, aftermath.scene), list[Cue]()
    keys = [cue.key for cue in scene.cues] if scene else []
    if scene and aftermath.cue in keys:
        for cue in scene.cues[keys.index(aftermath.cue) + 1 :]:
            if cue.kind == CueKind.FIGHT:
                break
            found.append(cue)
    return scene, found


def beaten_foes(fight: Fight) -> list[Beaten]:
    """Those who are left in the party's hands. One who has got away is not."""
    if fight.outcome not in HELD_THE_FIELD:
        return []
    aftermath, state, campaign = Aftermath.of(fight), fight.state, fight.campaign
    goods = {ware.item.name: ware.item for ware in tables.wares(campaign)}
    foes = [each for each in state.fighters if not each.on_party_side and _stayed(each, fight)]
    numbers = {each.id: each.person or aftermath.joined.get(each.id, 0) for each in foes}
    people = campaign.cast.in_bulk(numbers.values())
    return [
        Beaten(
            each,
            _weapon_of(each, goods),
            each.id in aftermath.disarmed,
            bool(each.life) or _outlives_defeat(each, fight),
            people.get(numbers[each.id]),
        )
        for each in foes
    ]


def _stayed(foe: Any, fight: Fight) -> bool:
    has_left = foe.gone or fight.outcome == Outcome.FLED
    return not (foe.life and has_left) or getattr(foe, "yielded", False)


def _outlives_defeat(foe: Fighter, fight: Fight) -> bool:
    return isinstance(foe, CrusaderFighter) and not fight.state.options.defeat_is_death


def _weapon_of(foe: Fighter, goods: dict[str, Item]) -> Item | None:
    """The table's weapon of its name, or else one with its numbers. Only C&K foes name any."""
    attacks = foe.attacks if isinstance(foe, CrusaderFighter) else ()
    held = next((each for each in attacks if each.key == "weapon" and each.breakable), None)
    if held is None or held.key in foe.wear.broken:
        return None
    if name := find_name(held.name, goods):
        return goods[name]
    own = (
        held.name if held.name != held.style.label else f"{foe.name.rstrip(' 0123456789')}’s weapon"
    )
    return Weapon(name=own[:NAME_LENGTH], attack=held.style, damage=held.damage, iron=held.iron)


def take_weapons(fight: Fight, author: Author, fighter_ids: list[str]) -> str:
    with as_referee(fight.campaign, author.user):
        armed = [
            (each.fighter.id, each.weapon)
            for each in _beaten_now(fight)
            if each.fighter.id in fighter_ids and each.weapon and not each.is_disarmed
        ]
        if not armed:
            raise RuleError("There is no weapon left to take.")
        aftermath = Aftermath.of(fight)
        aftermath.disarmed |= {key for key, _ in armed}
        aftermath.save()
        counts = Counter(weapon for _, weapon in armed)
        found = [Amount(kind=Kind.THING, name=w.name, item=w, count=n) for w, n in counts.items()]
        return stash.add_treasure(fight.campaign, author, found)


def take_captive(fight: Fight, referee: User, fighter_id: str) -> Person:
    """Make a captive of a spared foe, who joins the cast with their wounds."""
    campaign = fight.campaign
    with as_referee(campaign, referee):
        beaten = next((each for each in _beaten_now(fight) if each.fighter.id == fighter_id), None)
        if beaten is None or not beaten.is_alive:
            raise RuleError("That foe is not in the party's hands.")
        foe, person, aftermath = beaten.fighter, beaten.person, Aftermath.of(fight)
        if person is None:
            names = (f"{foe.name}{f' ({n})' if n > 1 else ''}"[-NAME_LENGTH:] for n in count(1))
            name = next(each for each in names if not prepared.named(campaign.cast.all(), each))
            values = {
                "foe": foe_of(foe),
                "wounds": foe.max_life - foe.life,
                "portrait": foe.portrait,
            }
            person = cast.add_person(campaign, referee, name, **values)
            aftermath.joined = aftermath.joined | {foe.id: person.pk}
            aftermath.save()
        cast.change_person(person, referee, role=Role.CAPTIVE, is_met=True)
        tell(campaign, referee, LogKind.EVENT, f"{person} is the party's captive.")
    return person


def _beaten_now(fight: Fight) -> list[Beaten]:
    fight.refresh_from_db(fields=["state", "outcome"])
    return beaten_foes(fight)
