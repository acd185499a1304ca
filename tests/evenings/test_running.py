"""A referee runs a scene, and the table's log follows."""

import re

import pytest

from characters.models import Character
from haven.evenings.models import Person
from tests.characters.helpers import fresh
from tests.evenings.helpers import BOOK, NUMBERS, Table
from tests.pages import attributes_of, select, text_of


def test_the_referee_sees_the_whole_scene_and_nothing_has_happened(table):
    said = table.referee.read(table.url)
    for words in ("PLOT", "PROSE", "COMMENT", "SECRET", "HANDOUT", "Climb the ladder"):
        assert words in said
    assert (table.stash, table.campaign.fights.count()) == ([], 0)
    assert fresh(table.ann).called is None


def test_one_tap_reads_a_passage_to_every_phone(table):
    table.tap("The wheel is")
    (passage,) = select(table.player.get(table.url), ".told-passage .prose")
    assert passage.html.count("<em>still</em>") == 1
    assert "Read aloud: The wheel is still." in table.fellow.read(table.bob.get_absolute_url())


def test_a_check_is_called_for_those_who_are_ticked_and_its_roll_is_logged(table):
    table.tap("Call for", who=[table.ann.pk])
    assert fresh(table.bob).called is None
    table.player.do(table.ann.get_absolute_url(), "answer")
    (roll,) = select(table.fellow.get(table.url), ".told-roll")
    assert "Ann:" in roll.text()
    assert len(roll.css(".die")) >= 2
    assert fresh(table.ann).called.result


def test_a_change_needs_somebody_ticked(table):
    assert "Tick at least one" in table.tap("Dusty", who=[])
    table.tap("Dusty", who=[table.bob.pk])
    assert [fresh(each).conditions for each in (table.ann, table.bob)] == [(), ("Dusty",)]


def test_treasure_is_given_twice_only_on_purpose(table):
    table.tap("¥31")
    assert "done that once already" in table.tap("¥31")
    assert table.stash == ["¥31"]
    table.tap("¥31", confirmed="yes")
    assert table.stash == ["¥62"]


def test_a_sale_is_for_all_who_are_ticked_or_for_none(heroes):
    heroes.go("loft")
    Character.objects.filter(pk=heroes.bob.pk).update(money=3)
    assert "Bob has ¥3" in heroes.tap("For sale")
    assert fresh(heroes.ann).money == heroes.ann.money
    heroes.tap("For sale", who=[heroes.ann.pk])
    assert fresh(heroes.ann).money == heroes.ann.money - 4
    assert "Rope" in map(str, heroes.ann.possessions.all())


def test_a_codeword_is_kept_for_the_referee(heroes):
    heroes.tap("FLOUR")
    assert "FLOUR" in select(heroes.referee.get(heroes.url), ".codewords")[0].text()


def test_the_odds_stand_beside_a_fight(heroes):
    """Odo needs 10 more than a hero on three dice, and does 1 of their 13 or so."""
    (url,) = attributes_of(heroes.referee.get(heroes.url), ".fight-cue [hx-get]", "hx-get")
    # On a busy machine the first figures are rough, and the page asks again.
    pages = (heroes.referee.get(url) for _ in range(50))
    page = next(page for page in pages if not select(page, ".odds [hx-get]"))
    assert re.search(r"(99|100)% to win", text_of(page))


@pytest.mark.parametrize("is_ticked", [False, True])
def test_a_guarded_rule_of_a_fight_applies_if_it_is_ticked(db, is_ticked):
    table = Table("gamebook", BOOK.replace("@fight Odo", "@if failed @combat Skill -2\n@fight Odo"))
    rules = attributes_of(table.referee.get(table.url), "[name=rule]", "value")
    table.tap("Start the fight", rule=rules if is_ticked else [])
    state = table.fight.state
    assert state.fighters[0].modifiers.value == -2 * is_ticked
    assert "Foes spared" in table.referee.read(table.fight.get_absolute_url())


def test_a_person_is_improvised_in_one_line(table):
    table.improvise("person", f"old nan: Sells eggs // A witch // {NUMBERS[table.campaign.game]}")
    nan = Person.objects.get(name="Old nan")
    assert (nan.known, nan.secret, nan.max_life, nan.is_met) == ("Sells eggs", "A witch", 9, False)
    table.improvise("person", "Tam")
    table.referee.do(table.url, "introduce", person=Person.objects.get(name="Tam").pk)
    assert "You meet Tam" in table.player.read(table.url)


@pytest.mark.parametrize(
    ("kind", "line", "cause"),
    [
        ("person", "ODO: again", "a person called Odo already"),
        ("handout", "No title here", "Write a handout like this"),
        ("passage", "A door // it is trapped", "All of a passage is read aloud"),
        ("treasure", "Ring // cursed", "Everyone sees"),
        ("person", "Tam: a thief, Skill 8, Life Points 9", "Put their numbers after //"),
        ("treasure", "2 Life Points", "holds things and money"),
    ],
)
def test_a_line_that_cannot_be_used_is_kept(heroes, kind, line, cause):
    form, before = heroes.referee.form(heroes.url, "improvise"), heroes.log
    page = heroes.referee.post(heroes.url, form, kind=kind, line=line)
    assert cause in text_of(page)
    assert attributes_of(page, "#improvised", "value") == [line]
    assert heroes.log == before


def test_typed_words_stay_words(heroes):
    words = "<img src=x onerror=alert(1)> [a](https://b.c) ![](https://b.c/d.png)"
    heroes.improvise("passage", words)
    heroes.improvise("handout", f"Bill two: {words}")
    heroes.referee.do(heroes.url, "show", handout=heroes.campaign.handouts.last().pk)
    heroes.player.do(heroes.url, "say", text=words)
    page = heroes.player.get(heroes.url)
    assert text_of(page).count(words) >= 3
    assert not select(page, ".log img, .log a[href*='b.c']")


def test_a_note_on_a_person_is_shared_and_can_be_brought_back(heroes):
    heroes.tap("A floury miller")
    url, odo = f"{heroes.url}people/", Person.objects.get()
    heroes.player.do(url, "shared_note", subject=f"person-{odo.pk}", text="He lies.")
    assert "Ann's player: He lies." in heroes.fellow.read(url)
    note = heroes.campaign.shared_notes.get().pk
    assert "Only its author" in heroes.fellow.do(url, "remove_note", note=note, removed="yes")
    heroes.player.do(url, "remove_note", note=note, removed="yes")
    assert "He lies" not in heroes.fellow.read(url)
    heroes.player.do(url, "remove_note", note=note, removed="")
    assert "He lies" in heroes.fellow.read(url)


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("Tam:// the killer", "the killer"),
        ("Tam // Skill 8, Life Points 9", ""),
        ("Tam // Skill 8, Life Points 9. He did it.", "Skill 8, Life Points 9. He did it."),
        ("Tam // The killer: Skill 8, Life Points 9", "The killer: Skill 8, Life Points 9"),
    ],
)
def test_no_word_of_a_secret_is_lost_or_shown(heroes, line, secret):
    heroes.improvise("person", line)
    assert Person.objects.values_list("known", "secret").get(name="Tam") == ("", secret)


def test_a_gift_is_called_for_from_those_who_have_it(db):
    table = Table("crusaders", BOOK.replace("{test}", "@test Healing 2"))
    table.bob.gifts.all().delete()
    assert "Called for from Ann." in table.tap("Call for")
    table.player.do(table.ann.get_absolute_url(), "answer")
    assert (fresh(table.ann).called.result, table.ann.gifts.get().uses) == ("success", 1)


def test_ticks_hold_until_the_next_scene(heroes):
    heroes.tap("Call for", who=[heroes.ann.pk])
    heroes.tap("Dusty")
    assert [fresh(each).conditions for each in (heroes.ann, heroes.bob)] == [("Dusty",), ()]
    assert heroes.log[-1] == "Ann: New condition: Dusty."
    heroes.go("loft")
    assert len(select(heroes.referee.get(heroes.url), ".ticks [checked]")) == 2


def test_a_call_replaces_an_open_one_only_on_purpose(heroes):
    heroes.tap("Call for")
    assert "still open for Ann and Bob" in heroes.tap("Call for")


def test_a_handout_for_one_can_still_be_shown_to_all(heroes):
    heroes.tap("The bill", "Only Ann")
    assert not select(heroes.referee.get(heroes.url), ".done")


def test_the_odds_count_it_as_a_win_when_the_foes_have_had_enough(db):
    table = Table(
        "gamebook", BOOK.replace("@fight Odo", "@combat ends at 8 Life Points\n@fight Odo")
    )
    (url,) = attributes_of(table.referee.get(table.url), ".fight-cue [hx-get]", "hx-get")
    assert int(re.search(r"(\d+)% to win", table.referee.read(url))[1]) > 90


def test_the_dice_of_a_scenes_loss_are_in_the_log(db, dice):
    table = Table("gamebook", BOOK.replace("@note FLOUR", "@lose 1D Life Points"))
    dice.extend([2, 5])
    table.tap("They lose 1D")
    assert [roll.total for roll in table.campaign.log.last().rolls] == [2, 5]


def test_the_log_is_corrected_when_a_scenes_loss_is_undone_and_redone(heroes):
    heroes.go("loft")
    heroes.tap("They lose ¥1")
    for action, verb in (("undo", "took back"), ("redo", "put back")):
        heroes.referee.do(f"{heroes.ann.get_absolute_url()}journal/", action)
        assert heroes.log[-1].startswith(f"The referee {verb} this, for Ann: ")
