"""Checked three ways: the rules' worked examples, icepool, and real fights with seeded dice."""

from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest
from msgspec.structs import replace

from rules.engine.codes import DieCode
from rules.engine.dice import RandomDice
from rules.engine.encounters import Comparison, CrusaderEncounter, Special
from rules.engine.fight import driver
from rules.engine.fight.choices import Action, Choice, StrengthHabit, Tactics
from rules.engine.fight.fighter import Side
from rules.engine.fight.state import Play
from rules.engine.odds.forecast import Forecast
from rules.engine.odds.variations import Variation
from rules.engine.options import Criticals, Options
from rules.engine.systems import standard
from rules.engine.systems.crusaders import turns
from rules.engine.systems.crusaders.fight import CrusadersFight
from rules.engine.systems.standard import StandardFight
from rules.engine.terms import Statistic, SystemName
from tests.engine import oracles
from tests.engine.table import (
    CHAIN,
    HUNTSMAN,
    LEATHER,
    ORC,
    PACK,
    SWORD,
    Table,
    caches,
    clear_caches,
    encounter,
    enemy,
    foe,
    hero,
    warrior,
    weapon,
)

THREE = encounter(foe(skill=7, life=6, damage=2), foe(skill=8, life=8), foe(skill=9, life=10))
BANDIT = enemy(life=18, armour=2, melee="3D+1", dodge="2D+2", parry="3D", damage="2D", run="3D")
ARCHER = enemy(life=9, aim="3D", attack=Statistic.AIM, dodge="2D", hand_to_hand="2D", iron=True)


def gamebook(system, heroes, foes, **options):
    return Table.gamebook(system, heroes, foes, **options).state


def crusaders(heroes, *foes, surprised=None, **options):
    against = CrusaderEncounter(name="Test", foes=foes, surprised=surprised)
    return CrusadersFight.without_foes(heroes, Options(**options), ()).with_foes(against)


def knight(**more):
    numbers = {"life": 24, "armour": 2, "dodge": "3D+1", "parry": "3D+1"} | more
    return warrior(weapon("3D+1", proficiency=1), **numbers)


def elf(**more):
    bow = weapon("4D", "1D+1", Statistic.AIM, ammunition="Arrow", shots=3, key="bow", hands=2)
    return warrior(bow, weapon("2D", "1D"), life=14, iron_harm=(DieCode(1),), **more)


@pytest.mark.parametrize(
    ("state", "win", "best_play"),
    [
        (gamebook("standard", hero(SWORD), encounter(foe(skill=9))), 0.904495, 0.938809),
        (gamebook("standard", hero(SWORD, skill=11, strength=13), THREE), 0.475485, 0.636727),
        (gamebook("alternative", hero(SWORD, life=13), ORC), 0.799461, None),
        (gamebook("alternative", hero(life=13), ORC), 0, None),
        (gamebook("alternative", hero(SWORD, life=13), HUNTSMAN), 0.261038, None),
        (gamebook("alternative", hero(SWORD, LEATHER, life=13), HUNTSMAN), 0.443115, None),
        (
            gamebook("hybrid", hero(skill=7, life=10, strength=0), encounter(foe(skill=6, life=6))),
            0.945988,
            0.945988,
        ),
        (gamebook("hybrid", hero(skill=13, strength=13), PACK), 0.024544, 0.047193),
        (crusaders([knight()], BANDIT, criticals=Criticals.OFF), 0.928338, None),
    ],
)
def test_the_worked_examples_hold_to_six_places(state, win, best_play):
    odds = Forecast(state).odds(best_play=True)
    assert odds.exact is True
    assert round(odds.win, 6) == win
    assert (odds.best_play and round(odds.best_play, 6)) == best_play
    assert odds.win + odds.lose + odds.stalemate == pytest.approx(1)
    assert sum(odds.life_left.values()) == pytest.approx(1)


def duellists(criticals):
    own = warrior(weapon("3D", breakable=False), life=5, armour=1, dodge="2D", parry="3D")
    other = enemy(life=6, armour=1, melee="2D", dodge="2D", parry="2D", damage="2D", natural=True)
    return crusaders([own], other, criticals=criticals)


@pytest.mark.parametrize(
    ("state", "model", "given"),
    [
        (
            gamebook("standard", hero(SWORD, CHAIN, skill=9, life=9), THREE),
            oracles.standard,
            (10, 9, 4, ((7, 6, 2), (8, 8, 3), (9, 10, 3)), 1),
        ),
        (
            gamebook("alternative", hero(SWORD, CHAIN), HUNTSMAN),
            oracles.huntsman_and_dog,
            (14, 4, 1),
        ),
        (
            gamebook("hybrid", hero(CHAIN, skill=15), PACK),
            oracles.hybrid,
            (15, 14, (14, 12, 11), (6, 6, 12), 1),
        ),
        (duellists(Criticals.OFF), oracles.duel, ((5, 6), (3, 2), (2, 2), (3, 2), 1, False)),
        (duellists(Criticals.AUTOMATIC), oracles.duel, ((5, 6), (3, 2), (2, 2), (3, 2), 1, True)),
    ],
)
def test_icepool_agrees(state, model, given):
    assert Forecast(state).exact().win == pytest.approx(model(*given), abs=1e-12)


def test_rounds_and_life_left_worked_by_hand():
    """One hit fells either: 21 rolls in 36 are the hero's, and each round has a hit."""
    short = replace(ORC, foes=(foe(life=3),))
    odds = Forecast(gamebook("alternative", hero(SWORD, life=4), short)).exact()
    assert odds.rounds == pytest.approx(1 + 15 / 36)
    assert odds.life_left == pytest.approx({0: (15 / 36) ** 2, 1: 15 / 36 * 21 / 36, 4: 21 / 36})


def test_g15_a_fight_that_only_a_strength_check_could_end():
    """Bare hands do nothing to armour 1, and 1 after a check, which Strength 4 passes on 3."""
    state = gamebook("standard", hero(strength=4), encounter(foe(life=1, damage=0, reduction=1)))
    odds = Forecast(state).exact(best_play=True)
    assert odds.stalemate == pytest.approx(1)
    assert odds.best_play == pytest.approx(1 / 216)


def fight_to_the_end(state, choice, random):
    play = Play(state, RandomDice(random))
    if getattr(state, "actor", None) == "":
        turns.begin(play)
    if choice:
        driver.choose(play, choice)
    while prompts := driver.open_prompts(play.state):
        driver.choose(play, play.state.suggest(prompts[0], Tactics(strength=StrengthHabit.NEVER)))
    return play.state


def pair(make, *given, **more):
    return [make(*given, id=name, **more) for name in ("hero", "ally")]


def under_attack(heroes):
    return Table.crusaders(heroes, BANDIT, dice=(1, 6, 3, 4, 5)).state


OGRE = encounter(foe(skill=9, strength=11), foe(skill=6, life=4, reduction=1))
VENOM = replace(PACK, specials=(Special(comparison=Comparison.EXACTLY, result=8, foe_dies=True),))
AFTER_A_HIT = (
    Table.gamebook("standard", hero(SWORD, life=6), OGRE).do("fight", 6, 6, 5, *[1] * 6).state
)
FIGHTS = {
    "standard": (gamebook("standard", hero(SWORD), OGRE, hits_always_hurt=True), None),
    "a Strength check": (AFTER_A_HIT, Choice("hero", Action.CHECK)),
    "another target": (
        gamebook("standard", hero(SWORD), OGRE),
        Choice("hero", Action.FIGHT, "foe1"),
    ),
    "alternative": (gamebook("alternative", hero(SWORD, LEATHER), HUNTSMAN), None),
    "hybrid": (gamebook("hybrid", hero(skill=15), VENOM), Choice("hero", Action.CHECK)),
    "a duel": (crusaders([knight(life=14)], BANDIT, initiative_each_round=True), None),
    "a charge": (Table.crusaders(knight(life=12), BANDIT).state, Choice("hero", Action.CHARGE)),
    "a flight": (under_attack(knight(life=8)), Choice("hero", Action.FLEE)),
    "standard party": (gamebook("standard", pair(hero, SWORD, life=5, skill=8), THREE), None),
    "alternative party": (gamebook("alternative", pair(hero, SWORD, life=7), HUNTSMAN), None),
    "hybrid party": (gamebook("hybrid", pair(hero, skill=13, life=10), PACK), None),
    "an ambush": (
        crusaders([knight(), elf(id="ally")], BANDIT, ARCHER, surprised=Side.HEROES),
        None,
    ),
    "a brawl": (crusaders(pair(elf), ARCHER, ARCHER, ARCHER, initiative_each_round=True), None),
    "a flight from a party": (under_attack(pair(knight, life=8)), Choice("hero", Action.FLEE)),
}
RUNS = 600


@pytest.mark.parametrize("name", FIGHTS)
def test_real_fights_agree(name):
    """To within four standard errors."""
    (state, choice), random = FIGHTS[name], Random(name)
    odds, ends = (
        Forecast(state, 1e8).odds(choice),
        [fight_to_the_end(state, choice, random) for _ in range(RUNS)],
    )
    assert odds.exact == (len(state.standing(Side.HEROES)) == 1)
    counts = Counter(end.outcome() for end in ends)
    for outcome, chance in (("won", odds.win), ("lost", odds.lose), ("escaped", odds.escape)):
        allowed = 4 * sqrt(chance * (1 - chance) / RUNS) + odds.margin + 1e-9
        assert abs(counts[outcome] / RUNS - chance) <= allowed, outcome
    lives = [sum(f.life for f in end.fighters if f.on_party_side) for end in ends]
    expected = sum(life * chance for life, chance in odds.life_left.items())
    assert abs(fmean(lives) - expected) <= 4.5 * stdev(lives) / sqrt(RUNS)
    if not state.round:
        rounds = [end.round for end in ends]
        assert abs(fmean(rounds) - odds.rounds) <= 4.5 * stdev(rounds) / sqrt(RUNS)


@pytest.mark.parametrize("name", list(FIGHTS)[:8])
def test_an_estimate_is_good_to_a_point_and_agrees_with_the_exact_figure(name):
    state, choice = FIGHTS[name]
    exact, estimate = Forecast(state, 1e8).exact(choice), Forecast(state).estimate(choice)
    assert estimate.margin <= 0.01
    assert estimate.win == pytest.approx(exact.win, abs=0.02)
    assert estimate.rounds == pytest.approx(exact.rounds, rel=0.05)


def test_an_estimate_in_slices_is_the_same_as_in_one():
    state, _ = FIGHTS["hybrid party"]
    part = Forecast(state).estimate(enough=lambda: True)
    assert part.runs == 1
    assert part.final is False
    assert Forecast(state).estimate(so_far=part) == Forecast(state).estimate()


def test_past_its_work_it_estimates_and_past_all_reason_it_says_so():
    assert not Forecast(FIGHTS["standard"][0], work=100).odds().exact
    giant = warrior(weapon("100D", "100D", iron=True), life=999)
    iron = replace(BANDIT, iron=True, damage=DieCode(100))
    assert Forecast(crusaders([replace(giant, iron_harm=(DieCode(100),))], iron)).odds().too_large


def test_variations_keep_an_encounter_sound():
    more = Variation(foes=1, strength=-1, life=150).of(PACK, SystemName.HYBRID)
    assert more.group_skills == (16, 13, 11, 10)
    assert [f.life_points for f in more.foes] == [9, 9, 9, 18]
    twice = Variation(foes=2, strength=1).of(HUNTSMAN, SystemName.ALTERNATIVE)
    twice.check(SystemName.ALTERNATIVE)
    assert len(twice.foes) == 4
    assert twice.stages[0].bands[0].hero_loses == 6


@pytest.fixture
def changed_rule(monkeypatch):
    """Changes the engine, with nothing remembered from before or after."""
    clear_caches(caches())
    yield monkeypatch.setattr
    clear_caches(caches())


def even_match(heroes):
    """One hit fells anyone."""
    return gamebook("standard", heroes, encounter(foe(skill=10, life=1)))


def test_the_odds_follow_a_change_in_who_hits(changed_rule):
    """With only the hero's total counting, nothing can hit them."""
    changed_rule(standard, "hitters", lambda aims, totals: list(aims)[:1])
    for heroes in (hero(skill=1, life=1), pair(hero, skill=1, life=1)):
        odds = Forecast(even_match(heroes)).odds()
        assert odds.win == pytest.approx(1)
        assert odds.rounds == pytest.approx(1)


def test_the_odds_follow_a_change_in_what_a_hit_does(changed_rule):
    """If only heroes' blows land, no hero falls."""
    land = standard.land_blow
    changed_rule(standard, "land_blow", lambda play, by, check: by == "foe0" or land(play, by))
    for heroes in (hero(life=1), pair(hero, life=1)):
        assert Forecast(even_match(heroes)).odds().lose == 0


def test_the_odds_follow_a_change_in_the_order_of_turns(changed_rule):
    """If the turn never passes to the foe, who cannot counter, no hero is hurt."""
    brute = enemy(life=60, melee="9D", damage="9D")
    state = Table.crusaders(pair(knight), brute, criticals=Criticals.OFF).state
    assert Forecast(state).odds().lose > 0.5
    changed_rule(turns, "_change_sides", lambda play: play.set(acted=frozenset()))
    assert Forecast(state).odds().life_left == {48: 1}


def test_g15_a_stalemate_ends_when_the_engine_would_call_it():
    """The foe could spend its Strength for many rounds, but never get through the armour."""
    harmless = encounter(foe(skill=9, damage=0, strength=12, reduction=9))
    state = StandardFight(fighters=(hero(strength=0),)).with_foes(harmless)
    odds = Forecast(state).odds()
    assert odds.stalemate == 1
    assert odds.rounds == 0


@pytest.mark.parametrize("shots", [1, 2, 3])
def test_a_simulated_quiver_runs_out(shots):
    """Each arrow hits for 1 or 2, and nothing else can hurt anyone."""
    bow = weapon("9D", "1D(1-2)", Statistic.AIM, ammunition="Arrow", shots=shots, key="bow")
    for life, ending in ((2 * shots, "won"), (4 * shots + 1, "stalemate")):
        state = crusaders(pair(warrior, bow), enemy(life=life), criticals=Criticals.OFF)
        assert list(Forecast(state).odds().endings) == [ending]


@pytest.mark.parametrize(("dice", "has_odds"), [(20, True), (21, False)])
def test_a_fight_with_over_twenty_dice_in_a_code_gets_no_odds(dice, has_odds):
    giant = replace(BANDIT, damage=DieCode(dice))
    assert Forecast(crusaders([warrior()], giant)).odds().too_large != has_odds
