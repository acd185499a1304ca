"""Reading a foe's abilities, alone and in a stat block."""

import pytest

from rules.engine.abilities import Ability, Condition, CounterRoll, Drain
from rules.engine.codes import DieCode
from rules.engine.errors import RuleError
from rules.engine.stat_blocks.abilities import read_abilities
from rules.engine.stat_blocks.hero import read_hero
from rules.engine.stat_blocks.reader import read_stat_blocks
from rules.engine.terms import SystemName

WYRM = "Wyrm: HP 60, AC 6, Hand-to-Hand 5D, Dodge 3D, Perception 4D, Damage 2D"
LINES = [
    "Power: Fiery breath (inborn), Aim 6D, Damage 4D, all, every 3 rounds",
    "Power: Dread (demonic), resist mind 12, afraid 3 turns, once",
    "Attack: Sting, Hand-to-Hand 4D, Damage 1D, resist magic 10, poisoned 2 for 3 turns",
    "Regains 2, never yields",
]
CLEAN = "\n".join([WYRM, *LINES])


def test_c35_the_rules_own_example():
    reading = read_stat_blocks(CLEAN)
    (foe,) = reading.encounter().foes
    breath, dread = foe.abilities.powers
    assert reading.notes == ()
    assert (foe.damage, foe.perception) == (DieCode(2), DieCode(4))
    assert "aim" not in foe.statistics
    assert breath == Ability(
        name="Fiery breath",
        source="inborn",
        style="aim",
        roll=DieCode(6),
        damage=DieCode(4),
        on_all=True,
        every=3,
    )
    assert dread == Ability(
        name="Dread",
        source="demonic",
        counter=CounterRoll("mind", 12),
        condition=Condition("Afraid", 3),
        once=True,
    )
    (sting,) = foe.abilities.attacks
    assert (sting.counter, sting.condition) == (
        CounterRoll("magic", 10),
        Condition("Poisoned", 3, 2),
    )
    assert (foe.abilities.regains, foe.abilities.never_yields) == (2, True)


def test_they_are_told_in_plain_words():
    assert read_abilities("\n".join(LINES), "crusaders").in_words == [
        "Sting: attacks one opponent with Hand-to-Hand 4D, for 1D damage. Whoever is hit must "
        "beat 10 on a counter-roll against magic, or is poisoned 2 for 3 turns.",
        "Fiery breath (inborn): attacks every opponent with Aim 6D, for 4D damage. "
        "Once in 3 rounds.",
        "Dread (demonic): one opponent must beat 12 on a counter-roll against mind, or is afraid "
        "for 3 turns. Once a fight.",
        "It regains 2 each round while it stands.",
        "It never yields.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", "; "),
        CLEAN.replace("\n", ". ") + ".",
        CLEAN.replace(",", ";"),
        CLEAN.replace("\n", ";"),
        CLEAN.replace("\n", "\n- ").replace("Power:", "**Power:**"),
        CLEAN.replace("Damage 4D, all,", "4d6 damage,\nall,"),
        CLEAN.replace("every 3 rounds", "EVERY THREE ROUNDS").replace("(inborn)", "(Inborn)"),
        CLEAN.replace("afraid 3 turns", "afraid for 3 turns").replace("Regains 2", "regains 2 HP"),
        CLEAN.replace("resist magic 10, poisoned 2 for", "resist magic 10, poisoned 2\nfor"),
    ],
)
def test_a_block_as_people_type_it_reads_the_same(text):
    assert read_stat_blocks(text) == read_stat_blocks(CLEAN)


def test_what_is_stored_reads_back_the_same():
    abilities = read_abilities("\n".join(LINES), "crusaders")
    assert read_abilities("; ".join(abilities.lines), "crusaders") == abilities


def test_each_foe_gets_the_lines_that_follow_it():
    text = "Rat: HP 4, Melee 2D, Damage 1D\n2 Trolls: HP 40, Melee 4D, Damage 3D\nRegains 2"
    assert [foe.abilities.regains for foe in read_stat_blocks(text).foes] == [0, 2, 2]


def test_a_foe_with_an_attack_line_needs_no_other():
    reading = read_stat_blocks(f"Wasp: HP 4, Dodge 4D\n{LINES[2]}")
    assert reading.lacks(SystemName.CRUSADERS) == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Power: Glare, resist mind 12, afraid", "names its source"),
        ("Power: Glare (holy), resist mind 12, afraid", "divine, inborn, demonic or apparent"),
        ("Power: Glare (inborn)", "an attack roll or a counter-roll"),
        ("Power: Glare (inborn), resist mind 12", "does nothing"),
        ("Power: Glare (inborn), resist fear 12, afraid", "illusion, charm, mind or magic"),
        ("Power: Glare (inborn), resist mind, afraid", "difficulty"),
        ("Power: Glare (inborn), resist mind 12, afriad 2 turns", "Did you mean afraid"),
        ("Power: Glare (inborn), resist mind 12, afraid 2", "say what the 2 counts"),
        ("Power: Glare (inborn), resist mind 12, afraid 0 turns", "from 1 to 20"),
        ("Power: Glare (inborn), resist mind 12, poisoned", "what the poison takes"),
        ("Power: Glare (inborn), resist mind 12, afraid, stunned", "second condition"),
        ("Power: Glare (inborn), Aim 4D, charmed", "the counter-roll that ends it"),
        ("Power: Glare (inborn), Aim 4D, Damage 1D, resist mind 9", "a failed counter-roll brings"),
        ("Power: Glare (inborn), Aim 4D, Damage 1D, once, every 2 rounds", "both"),
        ("Power: Glare (inborn), Aim 4D, Damage 1D, al", "not understood"),
        ("Power: Glare (inborn), Aim 1/2D, Damage 1D", "whole dice"),
        ("Attack: Tail, Damage 1D", "needs its dice"),
        ("Attack: Tail, Melee 3D, stunned", "needs its damage"),
        ("Attack: Tail, Melee 3D, Damage 1D, once", "only a power has a limit"),
        ("Drains 1 Psi", "no ability in this game"),
        ("Regains 0", "from 1 to 999"),
    ],
)
def test_a_missing_or_senseless_part_is_refused_with_its_cause(line, cause):
    with pytest.raises(RuleError, match=f"Line 2: .*{cause}"):
        read_stat_blocks(f"{WYRM}\n{line}")


@pytest.mark.parametrize("between", ["\n", ", ", "; ", ". "])
def test_g33_drains_gives_and_regains(between):
    parts = [
        "Wight: Skill 9, Life Points 8, Damage 2",
        "Drains 1 Psi",
        "Gives Poisoned",
        "Regains 1",
    ]
    reading = read_stat_blocks(between.join(parts))
    abilities = reading.foes[0].abilities
    assert (abilities.drains, abilities.gives) == ((Drain("psi", 1),), ("Poisoned",))
    assert (abilities.regains, reading.notes) == (1, ())


def test_prose_is_not_taken_for_an_ability():
    text = "It howls, gives chase.\nWolf: Skill 8, Life Points 6\nAttack: it leaps for your throat."
    reading = read_stat_blocks(text)
    assert not reading.foes[0].abilities
    assert "left unread" in reading.notes[0]


def test_c37_a_hero_without_a_sheet_has_perception_2d_unless_given_and_c15_no_power():
    line = "HP 20, Melee 3D, Damage 1D"
    assert str(read_hero(line, SystemName.CRUSADERS).counter_roll("charm")) == "2D"
    keen = read_hero(f"{line}, Perception 4D+1", SystemName.CRUSADERS)
    assert str(keen.counter_roll("charm")) == "4D+1"
    with pytest.raises(RuleError, match="Only a foe"):
        read_hero(f"{line}\n{LINES[1]}", SystemName.CRUSADERS)
