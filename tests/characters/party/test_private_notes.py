import pytest

from tests.pages import text_of


@pytest.fixture
def note(quest):
    quest.referee.do(quest.url, "note", text="The miller lies")
    return quest.campaign.secrets.get()


def test_a_removed_note_is_brought_back(quest, note):
    assert "Removed The miller lies" in quest.referee.do(quest.url, "forget", secret=note.pk)
    assert not quest.campaign.secrets.exists()
    assert "miller" not in quest.player.read(quest.url)
    quest.referee.do(quest.url, "recall", secret=note.pk)
    assert quest.campaign.secrets.get() == note


def test_a_note_is_edited_and_two_edits_conflict(quest, note):
    form = quest.referee.form(quest.url, "rewrite", secret=note.pk)
    quest.referee.post(quest.url, form, text="The miller lies twice")
    said = text_of(
        quest.referee.post(quest.url, form, text="Mine", version=int(form["version"]) + 1)
    )
    assert "changed elsewhere" in said
    assert "Mine" in said
    assert quest.campaign.secrets.get().text == "The miller lies twice"


def test_nobody_else_opens_a_note_for_editing(quest, crusade, note):
    assert "miller" not in quest.player.read(f"{quest.url}?open=rewrite&secret={note.pk}")
    assert "miller" not in crusade.referee.read(f"{crusade.url}?open=rewrite&secret={note.pk}")


def test_a_secret_roll_cannot_be_rewritten(quest):
    quest.referee.do(quest.url, "secret", code="2D")
    form = quest.referee.form(quest.url, "rewrite", secret=quest.campaign.secrets.get().pk)
    assert "no such note" in text_of(quest.referee.post(quest.url, form, text="Rolled 2D: 12."))
