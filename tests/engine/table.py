"""Fighters and a scripted table for the engine's tests."""

import gc
from functools import _lru_cache_wrapper

from rules.engine.codes import parse_code
from rules.engine.crusader import Attack
from rules.engine.derived import Derived, Part
from rules.engine.dice import GivenDice
from rules.engine.encounters import (
    Band,
    Column,
    CrusaderEncounter,
    CrusaderFoe,
    GamebookEncounter,
    GamebookFoe,
    Stage,
)
from rules.engine.fight import driver, gamebook, start
from rules.engine.fight.choices import Action, Choice, Controller
from rules.engine.fight.fighter import Side
from rules.engine.fight.state import Play
from rules.engine.hero import Hero
from rules.engine.items import Gear, Owned, Slot
from rules.engine.options import Options
from rules.engine.stat_blocks.abilities import read_abilities
from rules.engine.systems.crusaders.fighters import CrusaderFighter
from rules.engine.terms import Statistic, SystemName

SWORD = Gear(name="Sword", slot=Slot.WEAPON, damage=4)
CLUB = Gear(name="Spiked club", slot=Slot.WEAPON, damage=3)
SHIELD = Gear(name="Shield", slot=Slot.SHIELD, standard_skill=1, hybrid_skill=1)
LEATHER = Gear(name="Leather", slot=Slot.BODY, standard_skill=1, alternative_reduction=1)
CHAIN = Gear(name="Chain", slot=Slot.BODY, standard_skill=1, reduction=1, alternative_reduction=1)
PLATE = Gear(name="Plate", slot=Slot.BODY, standard_skill=1, reduction=2, alternative_reduction=2)

# Copied from the rule's own table (G24); None is K.
HERO_LOSES = [None, 7, 7, 6, 6, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1, 0, 0]
FOE_LOSES = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, None]
RESULTS = [Column(*row) for row in zip(range(-1, 16), HERO_LOSES, FOE_LOSES, strict=True)]


def hero(*gear, skill=10, life=14, strength=12, id="hero", spare=()):
    kit = [Owned(item.name, item, equipped=True) for item in gear]
    kit += [Owned(item.name, item) for item in spare]
    sheet = Hero(skill=skill, kit=tuple(kit))
    return gamebook.fighter_from_hero(
        sheet, id=id, name=id, life=life, max_life=life, strength=strength
    )


def foe(name="A", skill=8, life=10, damage=3, **more):
    return GamebookFoe(name=name, skill=skill, life_points=life, damage=damage, **more)


def encounter(*foes, **more):
    return GamebookEncounter(name="Test", foes=foes, **more)


def stage(standing, *bands):
    return Stage(frozenset(standing), bands)


ORC = encounter(
    foe("Orc", life=10),
    stages=(
        stage([0], Band(low=2, high=6, hero_loses=3), Band(low=7, high=12, target=0, modifier=-1)),
    ),
)
HUNTSMAN = encounter(
    foe("Huntsman", life=12),
    foe("Dog", life=6),
    stages=(
        stage(
            [0, 1],
            Band(low=2, high=4, hero_loses=5, hits=2),
            Band(low=5, high=8, hero_loses=3),
            Band(low=9, high=12, target=1),
        ),
        stage([0], Band(low=2, high=6, hero_loses=3), Band(low=7, high=12, target=0)),
    ),
)
PACK = encounter(
    foe("Dog", life=6), foe("Dog", life=6), foe("Huntsman", life=12), group_skills=(14, 12, 11)
)


def weapon(roll="3D", damage="2D", style=Statistic.MELEE, proficiency=0, bonus=0, **more):
    more = {"key": "weapon", "name": "Weapon", "breakable": True} | more
    return Attack(
        style=style,
        roll=parse_code(roll),
        damage=parse_code(damage),
        proficiency=proficiency,
        damage_bonus=Derived().plus(Part("Proficiency", proficiency), Part("Make", bonus)),
        **more,
    )


def warrior(*attacks, id="hero", life=30, armour=0, dodge="3D", parry="3D", run="3D", **more):
    attacks = attacks or (weapon(),)
    defences = {Statistic.DODGE: dodge, Statistic.PARRY: parry, Statistic.RUN: run}
    more.setdefault("armour_without_shield", Derived().plus(Part("Armour", armour)))
    return CrusaderFighter(
        id=id,
        name=id,
        side=Side.HEROES,
        life=life,
        max_life=life,
        attacks=attacks,
        weapon=attacks[0].key,
        defences={key: parse_code(code) for key, code in defences.items()},
        armour=Derived().plus(Part("Armour", armour)),
        **more,
    )


def enemy(name="Foe", life=30, armour=0, damage="1D", **given):
    statistics = {key: parse_code(given.pop(key)) for key in Statistic if key in given}
    return CrusaderFoe(
        name=name,
        hit_points=life,
        armour_class=armour,
        damage=parse_code(damage),
        statistics=statistics,
        **given,
    )


def can(text, game="crusaders"):
    return read_abilities(text, game)


def play_automatic_choices(play, standing):
    """As in a fight where players have the party and Haven has the foes."""
    driver.play_automatic_choices(
        play, standing, lambda each: Controller.PLAYER if each.is_player else Controller.HAVEN
    )


class Table:
    """A fight played with scripted dice, every one of which must be used."""

    def __init__(self, play):
        self.standing = {}
        self._keep(play)

    @classmethod
    def gamebook(cls, system, heroes, foes, allies=(), **options):
        heroes = heroes if isinstance(heroes, list) else [heroes]
        rules = Options(**options)
        return cls(
            start.begin_fight(
                heroes, foes, SystemName(system), RESULTS, rules, GivenDice([]), allies
            )
        )

    @classmethod
    def crusaders(cls, heroes, *foes, dice=(6, 1), surprised=None, **options):
        heroes = heroes if isinstance(heroes, list) else [heroes]
        against = CrusaderEncounter(name="Test", foes=foes, surprised=surprised)
        rules = Options(**options)
        return cls(start.begin_fight(heroes, against, against.system, (), rules, GivenDice(dice)))

    def do(self, action, *faces, actor="hero", **picks):
        return self.play(
            lambda play: driver.choose(play, Choice(actor, Action(action), **picks)), *faces
        )

    def play(self, step, *faces):
        play = Play(self.state, GivenDice(faces))
        step(play)
        return self._keep(play)

    def _keep(self, play):
        play_automatic_choices(play, self.standing)
        play.dice.require_all_used()
        self.state, self.events = play.state, play.events
        return self

    def events_of(self, kind):
        return [event for event in self.events if event.kind == kind]

    @property
    def notices(self):
        return [notice.about for notice in self.events_of("notice")]

    @property
    def lives(self):
        return [fighter.life for fighter in self.state.fighters]

    @property
    def hero(self):
        return self.state.fighters[0]

    @property
    def prompt(self):
        return driver.open_prompts(self.state)[0]

    @property
    def outcome(self):
        return self.state.outcome()


def caches():
    """Every cache of a function's results."""
    return [each for each in gc.get_objects() if type(each) is _lru_cache_wrapper]


def clear_caches(remembered):
    for each in remembered:
        each.cache_clear()
