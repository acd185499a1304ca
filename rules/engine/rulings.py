"""What a referee can do to a fight that is under way, in any system."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from msgspec.structs import replace

from rules.engine.abilities import Condition
from rules.engine.derived import number
from rules.engine.encounters import Encounter, check_size
from rules.engine.errors import RuleError
from rules.engine.fight import driver
from rules.engine.fight.allies import Ally, make_ally
from rules.engine.fight.choices import Controller
from rules.engine.fight.events import About, Falls, Notice
from rules.engine.fight.fighter import Fighter, Side
from rules.engine.fight.state import Play
from rules.engine.names import same_name
from rules.engine.systems.crusaders import conditions
from rules.engine.systems.crusaders.fighters import Alertness, CrusaderFighter
from rules.engine.terms import Source


def bring_in_foes(play: Play[Any], encounter: Encounter) -> None:
    with _ruling(play):
        check_size(len(play.state.standing(Side.FOES)) + len(encounter.foes))
        play.state = play.state.with_foes(encounter)
        for foe in play.state.fighters[-len(encounter.foes) :]:
            play.add_event(Notice("joins", foe.name))


def bring_in_hero(play: Play[Any], hero: Fighter) -> None:
    with _ruling(play):
        others = [fighter for fighter in play.state.fighters if fighter.id != hero.id]
        play.set(
            fighters=tuple(sorted([*others, hero], key=lambda fighter: not fighter.on_party_side))
        )
        play.add_event(Notice("joins", hero.name))


def bring_in_ally(play: Play[Any], ally: Ally, played_by: str = Controller.HAVEN) -> None:
    """Add an ally (C40, G32). `played_by` is as in `Fighter`."""
    fighter = make_ally(ally, play.state.fighters, play.state.system)
    _check_player(play, fighter, played_by)
    bring_in_hero(play, replace(fighter, played_by=str(played_by)))


def hand_over_ally(play: Play[Any], ally_id: str, played_by: str) -> None:
    with _ruling(play):
        ally = _present_fighter(play, ally_id)
        if not ally.is_ally:
            raise RuleError(f"{ally.name} is not an ally.")
        _check_player(play, ally, played_by)
        play.update_fighter(ally_id, played_by=str(played_by))
        play.add_event(Notice("new_player", ally.name))


def give_condition(play: Play[Any], fighter_id: str, condition: Condition) -> None:
    """Give a condition (C38). In a Gamebook fight it is a label, and stays on the sheet (G33)."""
    with _ruling(play):
        fighter = _present_fighter(play, fighter_id)
        if not fighter.life:
            raise RuleError(f"{fighter.name} is out already.")
        if isinstance(fighter, CrusaderFighter):
            conditions.give(play, fighter_id, condition)
        else:
            play.add_label(fighter_id, condition.name)


def lift_condition(play: Play[Any], fighter_id: str, name: str) -> None:
    with _ruling(play):
        fighter = _present_fighter(play, fighter_id)
        if timed := _timed_condition(fighter, name):
            conditions.lift(play, fighter_id, timed)
        elif name in fighter.conditions:
            labels = tuple(label for label in fighter.conditions if label != name)
            play.update_fighter(fighter_id, conditions=labels)
            play.add_event(Notice("lifted", fighter.name, other=name))
        else:
            raise RuleError(f"{fighter.name} does not have that condition now.")


def keep_condition(play: Play[Any], fighter_id: str, name: str) -> None:
    """Let a condition stay on the sheet as a label, if the fighter ends the fight with it."""
    with _ruling(play):
        fighter = _crusader_fighter(play, fighter_id)
        if not (kept := _timed_condition(fighter, name)):
            raise RuleError(f"{fighter.name} has no such condition from this fight.")
        timed = (replace(each, kept=True) if each == kept else each for each in fighter.timed)
        play.update_fighter(fighter_id, timed=tuple(timed))
        play.add_event(Notice("kept", fighter.name, other=kept.name))


def remove(play: Play[Any], fighter_id: str) -> None:
    with _ruling(play):
        play.add_event(Notice("leaves", _present_fighter(play, fighter_id).name))
        play.update_fighter(fighter_id, gone=True, removed=True)


def set_modifier(play: Play[Any], fighter_id: str, modifier: int) -> None:
    with _ruling(play):
        fighter = _present_fighter(play, fighter_id)
        play.update_fighter(fighter_id, modifier=modifier)
        play.add_event(
            Notice("modifier" if fighter.on_party_side else "foe_modifier", fighter.name, modifier)
        )


def set_target(play: Play[Any], foe_id: str, hero_id: str) -> None:
    """Choose the character whom a foe attacks (C21, G30)."""
    with _ruling(play):
        foe, hero = _present_fighter(play, foe_id), _present_fighter(play, hero_id)
        if foe.on_party_side or not hero.on_party_side:
            raise RuleError("Choose a foe, and the character whom it turns on.")
        play.update_fighter(foe_id, target=hero_id)
        play.add_event(Notice("turns_on", foe.name, other=hero.name))


def set_alertness(play: Play[Any], who: str, alertness: Alertness) -> None:
    """Make fighters surprised, ready or expecting (C23). `who` is a fighter's id, or a side."""
    with _ruling(play):
        side = [f.id for f in play.state.fighters if f.side == who and f.standing]
        for fighter_id in side or [who]:
            play.add_event(
                Notice(cast(About, alertness.value), _crusader_fighter(play, fighter_id).name)
            )
            play.update_fighter(fighter_id, alertness=alertness)


def allow_charge(play: Play[Any], fighter_id: str) -> None:
    """Let a fighter charge again, by taking them out of close combat (C27)."""
    with _ruling(play):
        play.add_event(Notice("may_charge", _crusader_fighter(play, fighter_id).name))
        play.update_fighter(fighter_id, engaged=frozenset())


def wound(play: Play[Any], fighter_id: str, points: int | None) -> None:
    """Take points from a fighter's life. With None, defeat them outright (C4)."""
    with _ruling(play):
        fighter = _present_fighter(play, fighter_id)
        if not fighter.life:
            raise RuleError(f"{fighter.name} is out already.")
        play.wound(fighter_id, number("The referee's ruling", points or fighter.life))
        if not play.state.fighter(fighter_id).life:
            dead = play.state.options.defeat_is_death or not isinstance(fighter, CrusaderFighter)
            play.add_event(Falls(fighter.name, fighter.on_party_side, dead))
        if isinstance(fighter, CrusaderFighter):
            conditions.after_wound(play, fighter)


def break_weapon(play: Play[Any], fighter_id: str) -> None:
    """Break the weapon in a fighter's hand, as after a fumble (C4)."""
    with _ruling(play):
        fighter = _crusader_fighter(play, fighter_id)
        held = fighter.in_hand
        if not (held and held.breakable):
            raise RuleError(f"{fighter.name} holds nothing that can break.")
        play.update_fighter(
            fighter_id, wear=replace(fighter.wear, broken=(*fighter.wear.broken, held.key))
        )
        play.add_event(Notice("breaks", fighter.name, other=held.name))


@contextmanager
def _ruling(play: Play[Any]) -> Iterator[None]:
    """Require an open fight. After the ruling, go on to the next prompt or end the fight."""
    driver.require_open(play)
    yield
    play.state.resume_after_ruling(play)
    driver.end_if_over(play)


def _check_player(play: Play[Any], ally: Fighter, played_by: str) -> None:
    if played_by in (Controller.HAVEN, Controller.REFEREE):
        return
    if not _present_fighter(play, played_by).is_player:
        raise RuleError("Choose Haven, the referee or a player to play the ally.")
    if any(power.source == Source.DEMONIC for power in ally.abilities.powers):
        raise RuleError(f"{ally.name} has a demonic power, so no player can play them.")


def _timed_condition(fighter: Fighter, name: str) -> Condition | None:
    timed = fighter.timed if isinstance(fighter, CrusaderFighter) else ()
    return next((each for each in timed if same_name(each.name, name)), None)


def _present_fighter(play: Play[Any], fighter_id: str) -> Fighter:
    fighters: tuple[Fighter, ...] = play.state.fighters
    for fighter in fighters:
        if fighter.id == fighter_id and not fighter.gone:
            return fighter
    raise RuleError("That fighter is not in this fight.")


def _crusader_fighter(play: Play[Any], fighter_id: str) -> CrusaderFighter:
    fighter = _present_fighter(play, fighter_id)
    if not isinstance(fighter, CrusaderFighter):
        raise RuleError("That ruling belongs to Crusaders & Kings.")
    return fighter
