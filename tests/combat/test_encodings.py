"""A file in another code page is never misread without a word."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from tests.combat.arena import arena_url
from tests.factories import HeroFactory
from tests.pages import text_of

SAID = "read as Windows-1252. If letters look wrong, save it as UTF-8."
SAVED = [("Сабля", "cp1251", True), ("Épée", "cp1252", True), ("Сабля", "utf-8", False)]
SAVED += [("Sabre", "cp1252", False)]

pytestmark = pytest.mark.parametrize(("name", "encoding", "is_said"), SAVED)


def test_the_command_says_so(tmp_path, capsys, name, encoding, is_said):
    (tmp_path / "foe.txt").write_text(f"{name}: Skill 3, Life 2", encoding)
    call_command("foes", tmp_path / "foe.txt")
    assert (SAID in capsys.readouterr().out) == is_said


def test_the_preview_of_foes_says_so(player, name, encoding, is_said):
    file = SimpleUploadedFile("foe.txt", f"{name}: Skill 3, Life 2".encode(encoding))
    assert (
        SAID in player.do(arena_url(HeroFactory(owner=player.user)), "paste", file=file)
    ) == is_said


def test_the_preview_of_a_table_says_so(owner, name, encoding, is_said):
    file = SimpleUploadedFile("gear.csv", f"name,price\n{name},3\n".encode(encoding))
    said = text_of(owner.post("/admin/rules/gear/import/gamebook-gear/file/", file=file))
    assert "To add (1)" in said
    assert (SAID in said) == is_said
