"""Whatever the fighters, choices and dice, a fight ends and its values stay in range."""

from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.codes import DieCode
from rules.engine.derived import rating
from rules.engine.dice import RandomDice
from rules.engine.encounters import CrusaderEncounter, one_by_one
from rules.engine.errors import RuleError
from rules.engine.fight import driver, start
from rules.engine.fight.all_systems import GAMEBOOK_SYSTEMS, AnyFight
from rules.engine.fight.choices import Action, Choice, DefenceHabit, Tactics
from rules.engine.fight.fighter import Side
from rules.engine.fight.state import Play
from rules.engine.gifts import Aid, GiftEffect
from rules.engine.options import Criticals, Options
from rules.engine.terms import Statistic
from tests.engine import table as make
from tests.engine.table import play_automatic_choices

options = st.builds(
    Options,
    hits_always_hurt=st.booleans(),
    criticals=st.sampled_from(Criticals),
    initiative_each_round=st.booleans(),
    armour_with_parry=st.booleans(),
    morale=st.booleans(),
)
small = st.integers(0, 4)
life = st.integers(1, 25)
codes = st.builds("{}D+{}".format, st.integers(1, 6), st.integers(0, 2))


gamebook_abilities = st.lists(
    st.sampled_from(
        ["Drains 2 Skill", "Drains 3 Strength", "Drains 1 Psi", "Gives Ill", "Regains 3"]
    ),
    unique=True,
).map(lambda lines: make.can("; ".join(lines), "gamebook"))
gamebook_foes = st.builds(
    make.foe,
    skill=st.integers(0, 25),
    life=life,
    damage=small,
    reduction=small,
    abilities=gamebook_abilities,
)
aids = st.lists(st.sampled_from(GiftEffect), unique=True).map(
    lambda effects: tuple(
        Aid(key=each, name=each, effect=each, roll=rating("Charisma", 12), heals=DieCode(2), left=2)
        for each in effects
    )
)


@st.composite
def crusader_abilities(draw):
    conditions = st.sampled_from(["afraid", "stunned", "asleep", "poisoned 2", "charmed", "lame"])
    lines = draw(st.lists(st.sampled_from(["Regains 3", "Never yields"]), unique=True))
    for _ in range(draw(st.integers(0, 3))):
        lasts = draw(st.sampled_from(["1 turn", "3 turns", "for the fight"]))
        effect = f"resist mind {draw(st.integers(1, 20))}, {draw(conditions)} {lasts}"
        roll = f"{draw(st.sampled_from(['Aim', 'Melee']))} {draw(codes)}, Damage 1D"
        limit = draw(st.sampled_from(["", "once", "every 2 rounds"]))
        line = draw(
            st.sampled_from(
                [
                    f"Attack: A, {roll}",
                    f"Attack: A, {roll}, {effect}",
                    f"Power: P (inborn), {roll}, {effect}, {limit}",
                    f"Power: P (inborn), {effect}, {limit}",
                    f"Power: P (inborn), {effect}, Damage 1D, {limit}",
                ]
            )
        )
        lines.append(line + draw(st.sampled_from(["", ", all"])))
    return make.can("\n".join(lines))


@st.composite
def gamebook_heroes(draw):
    armour = st.sampled_from([make.LEATHER, make.PLATE, make.SHIELD])
    return [
        make.hero(
            draw(armour),
            spare=draw(st.lists(st.sampled_from([make.SWORD, make.CLUB]), unique=True)),
            skill=draw(st.integers(0, 20)),
            life=draw(life),
            strength=draw(st.integers(0, 18)),
            id=f"hero{number}",
        )
        for number in range(draw(st.integers(1, 3)))
    ]


@st.composite
def gamebook_encounters(draw):
    foes = draw(st.lists(gamebook_foes, min_size=1, max_size=4))
    bands = {"hit_up_to": draw(st.integers(2, 11)), "hero_loses": draw(small)}
    return make.encounter(*foes, stages=one_by_one(len(foes), **bands, modifier=-draw(small)))


@st.composite
def warriors(draw):
    return [
        make.warrior(
            make.weapon(draw(codes), draw(codes)),
            make.weapon(draw(codes), style=Statistic.AIM, key="bow", ammunition="Arrow", shots=3),
            make.weapon(draw(codes), "1/2D", key="hands", breakable=False),
            id=f"hero{number}",
            life=draw(life),
            armour=draw(st.integers(0, 30)),
            dodge=draw(codes),
            run=draw(codes),
            aids=draw(aids),
        )
        for number in range(draw(st.integers(1, 3)))
    ]


@st.composite
def enemies(draw):
    statistics = draw(st.dictionaries(st.sampled_from([s.value for s in Statistic]), codes))
    return make.enemy(
        life=draw(life),
        armour=draw(st.integers(0, 30)),
        damage=draw(st.sampled_from(["1D-6", "1/2D", "2D"])),
        attack=draw(st.sampled_from([Statistic.AIM, Statistic.MELEE])),
        abilities=draw(crusader_abilities()),
        **statistics,
    )


def play_out(play, random):
    """Up to forty choices at random, with the state stored between them; then let it run."""
    play_automatic_choices(play, {})
    for _ in range(40):
        check_in_range(play)
        stored = msgspec.json.decode(msgspec.json.encode(play.state), type=AnyFight)
        assert stored == play.state
        if stored.outcome():
            return
        play = Play(stored, play.dice)
        prompt = random.choice(stored.prompts())
        picks = [
            random.choice(picks).key if picks else "" for picks in (prompt.targets, prompt.weapons)
        ]
        choices = [Choice(prompt.actor, action, *picks) for action in prompt.actions]
        choices += (Choice(prompt.actor, Action.USE, use=use.key) for use in prompt.uses)
        try:
            driver.choose(play, random.choice(choices))
        except RuleError:
            assert play.state == stored
            assert play.events == []
        play_automatic_choices(play, {})
    for _ in range(200):
        if play.state.outcome():
            break
        play = Play(play.state, play.dice)
        driver.run(play, {}, play.state.standing(Side.HEROES)[0].id, until_life=0)
    check_in_range(play)
    assert play.state.outcome()


def check_in_range(play):
    for fighter in play.state.fighters:
        assert 0 <= fighter.life <= fighter.max_life
        assert getattr(fighter, "strength", 0) >= 0
        assert len(fighter.wear.spent) <= 3
        assert all(arms.standard_skill.value >= 0 for arms in getattr(fighter, "arms", ()))
        assert all(fighter.wear.aids.count(key) <= 2 for key in fighter.wear.aids)
        timed = getattr(fighter, "timed", ())
        assert all(each.turns in (None, 1, 2, 3) for each in timed)
        assert len({each.name for each in timed}) == len(timed)
    assert all(event.damage.value >= 0 for event in play.events if event.kind == "wound")


@pytest.mark.parametrize("system", GAMEBOOK_SYSTEMS)
@settings(max_examples=60)
@given(
    gamebook_heroes(),
    gamebook_encounters(),
    st.lists(gamebook_foes, max_size=2),
    options,
    st.integers(),
)
def test_a_gamebook_fight_ends(system, heroes, encounter, allies, options, seed):
    dice = RandomDice(Random(seed))
    play_out(
        start.begin_fight(heroes, encounter, system, make.RESULTS, options, dice, allies),
        dice.random,
    )


@settings(max_examples=150)
@given(
    warriors(),
    st.lists(enemies(), min_size=1, max_size=3),
    st.lists(enemies(), max_size=2),
    st.none() | st.sampled_from(Side),
    options,
    st.integers(),
)
def test_a_crusaders_fight_ends(heroes, foes, allies, surprised, options, seed):
    dice = RandomDice(Random(seed))
    encounter = CrusaderEncounter(name="Test", foes=tuple(foes), surprised=surprised)
    play_out(
        start.begin_fight(heroes, encounter, encounter.system, (), options, dice, allies),
        dice.random,
    )


def test_a_standing_choice_that_never_gets_a_turn_hands_back_control():
    harmless = make.enemy(melee="1D+50", damage="1D-6")
    encounter = CrusaderEncounter(name="Test", foes=(harmless,))
    play = start.begin_fight(
        [make.warrior()], encounter, encounter.system, (), Options(), RandomDice(Random(1))
    )
    if play.state.turn == Side.HEROES:
        driver.choose(play, Choice("hero", "hold"))
    play_automatic_choices(play, {"hero": Tactics(defence=DefenceHabit.FLEE)})
    assert driver.prompt_for(play.state, "hero").question == "defence"


def test_the_crusaders_duel_is_won_as_often_as_the_rules_say():
    """The exact chance is 0.928338; 0.02 is over four standard errors for 3,000 fights."""
    hero = make.warrior(
        make.weapon("3D+1", "2D", proficiency=1), life=24, armour=2, dodge="3D+1", parry="3D+1"
    )
    foe = make.enemy(life=18, armour=2, melee="3D+1", dodge="2D+2", parry="3D", damage="2D")
    encounter, random, wins = CrusaderEncounter(name="Duel", foes=(foe,)), Random(7), 0
    for _ in range(3000):
        rules = Options(criticals=Criticals.OFF)
        play = start.begin_fight([hero], encounter, encounter.system, (), rules, RandomDice(random))
        driver.run(play, {}, "hero", until_life=0)
        if play.state.outcome() == "won":
            wins += 1
    assert wins / 3000 == pytest.approx(0.928338, abs=0.02)
