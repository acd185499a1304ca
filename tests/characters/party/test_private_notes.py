import pytest

from tests.pages import text_of


@pytest.fixture
def note(gamebook_group):
    gamebook_group.referee.do(gamebook_group.url, "note", text="The miller lies")
    return gamebook_group.campaign.secrets.get()


def test_a_removed_note_is_brought_back(gamebook_group, note):
    assert "Removed The miller lies" in gamebook_group.referee.do(
        gamebook_group.url, "forget", secret=note.pk
    )
    assert not gamebook_group.campaign.secrets.exists()
    assert "miller" not in gamebook_group.player.read(gamebook_group.url)
    gamebook_group.referee.do(gamebook_group.url, "recall", secret=note.pk)
    assert gamebook_group.campaign.secrets.get() == note


def test_a_note_is_edited_and_two_edits_conflict(gamebook_group, note):
    form = gamebook_group.referee.form(gamebook_group.url, "rewrite", secret=note.pk)
    gamebook_group.referee.post(gamebook_group.url, form, text="The miller lies twice")
    said = text_of(
        gamebook_group.referee.post(
            gamebook_group.url, form, text="Mine", version=int(form["version"]) + 1
        )
    )
    assert "changed elsewhere" in said
    assert "Mine" in said
    assert gamebook_group.campaign.secrets.get().text == "The miller lies twice"


def test_nobody_else_opens_a_note_for_editing(gamebook_group, crusaders_group, note):
    assert "miller" not in gamebook_group.player.read(
        f"{gamebook_group.url}?open=rewrite&secret={note.pk}"
    )
    assert "miller" not in crusaders_group.referee.read(
        f"{crusaders_group.url}?open=rewrite&secret={note.pk}"
    )


def test_a_secret_roll_cannot_be_rewritten(gamebook_group):
    gamebook_group.referee.do(gamebook_group.url, "secret", code="2D")
    form = gamebook_group.referee.form(
        gamebook_group.url, "rewrite", secret=gamebook_group.campaign.secrets.get().pk
    )
    assert "no such note" in text_of(
        gamebook_group.referee.post(gamebook_group.url, form, text="Rolled 2D: 12.")
    )
