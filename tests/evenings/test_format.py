"""People, handouts, comments and journeys in an adventure's text, and a section's cues."""

import pytest

from haven.adventures.services.starters import FIRST_EVENING, read_starter
from rules.engine.adventures import steps
from rules.engine.adventures.cues import cues_of
from rules.engine.names import singular
from tests.adventures.helpers import parsed


def scene(text, play="refereed"):
    book = parsed(f"# T\nplay: {play}\n## 1\n{text}\n## Cellar\n")
    return book, book.sections["1"]


def cues(text):
    book, section = scene(text)
    assert not book.problems
    return cues_of(section, book.head, str.title)


@pytest.mark.parametrize("opening", ["person Odo", "Person: odo", "PERSON  Odo", "@person Odo"])
@pytest.mark.parametrize("label", ["", "Odo: "])
def test_a_person_has_three_parts(opening, label):
    lines = (
        f"> A miller.\nHis skill is with dice.\n{label}Skill 7, Life Points 6\nRegains 1\n> Tall."
    )
    book, section = scene(f"@fight Odo\n```{opening}\n{lines}\n```")
    fight, person = section.steps
    assert (person.name, person.known) == ("Odo", "A miller.\nTall.")
    assert person.secret == "His skill is with dice."
    assert (person.foe.skill, person.foe.life_points, person.foe.abilities.regains) == (7, 6, 1)
    assert fight.encounter.foes == (person.foe,)
    assert not book.problems


@pytest.mark.parametrize(
    ("text", "play", "cause"),
    [
        ("```person Odo\n```", "solo", "play: refereed"),
        ("> Aloud.\nFor the referee.", "refereed", "read aloud with the passage"),
        ("> ```handout A\n> Words\n> ```", "refereed", "read aloud with the passage"),
        ("```handout A\nOne\n```\n```handout a\nTwo\n```", "refereed", "described twice"),
        ("@travel 3 days", "solo", "Only a party with a referee"),
        ("@travel 31 days", "refereed", "1 to 30 days"),
        ("@travel 3 hours", "refereed", "1 to 30 days"),
        ("```handout\nWords\n```", "refereed", "Put a name"),
        ("```person Odo\nSkill 7\n```", "refereed", "Odo has no Life Points"),
        ("```handout A\n![](a.jpg) ![](b.jpg)\n```", "refereed", "one picture at most"),
    ],
)
def test_a_fault_is_named(text, play, cause):
    book, _ = scene(text, play)
    assert cause in book.problems[0].message


def test_a_passage_is_sent_without_its_links():
    (cue,) = cues("> A *dark* [stair](#cellar) & <b>.")
    assert (cue.kind, cue.html) == ("passage", "<p>A <em>dark</em> stair &amp; &lt;b&gt;.</p>")


def test_guards_are_told_and_nothing_under_them_is_left_out():
    found = cues(
        "@if has Key @gain ¥5\n@else @lose 2 Skill\n- [Pay](#cellar) @lose ¥1\n\n@go #cellar"
    )
    assert [(cue.kind, cue.words, cue.is_guarded) for cue in found] == [
        ("guard", "If they have the Key", False),
        ("act", "Treasure: ¥5.", True),
        ("guard", "Otherwise", False),
        ("act", "They lose 2 Skill.", True),
        ("way", "If they have ¥1", False),
        ("act", "They lose ¥1.", True),
        ("way", "", False),
    ]


def test_a_cue_keeps_its_key_when_the_lines_around_it_change():
    before, after = cues("@gain ¥5\n@gain ¥5"), cues("New words.\n\n@gain ¥5\n@gain ¥5")
    assert [cue.key for cue in before] == [cue.key for cue in after[1:]]
    assert before[0].key != before[1].key


def test_a_salve_is_no_salf():
    assert [singular(word) for word in ("salves", "halves")] == ["salve", "half"]


def test_the_first_evening_has_what_one_needs():
    book = read_starter(FIRST_EVENING).book
    kinds = [type(step) for step in book.every_step()]
    assert (book.problems, book.notes) == ((), ())
    assert 9 <= len(book.sections) <= 12
    assert min(map(kinds.count, (steps.Person, steps.Handout, steps.Travel, steps.Fight))) >= 3
    assert any(foe.abilities.powers for each in book.sections.values() for foe in each.foes)
