import json
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from combat.models import CrusadersFoe, Fight, GamebookEncounter
from tests.combat.arena import arena_url, latest_fight, lives
from tests.engine.test_stat_blocks import EXPECTED, SAMPLES, sample
from tests.factories import CrusaderFactory, HeroFactory
from tests.pages import hidden_fields, text_of


def preview_paste(player, character, **data):
    url = arena_url(character)
    return player.post(url, player.form(url, "paste") | data)


def test_it_shows_what_it_understood_and_asks_for_damage(player):
    hero, text = HeroFactory(owner=player.user), sample("stamina.txt")
    preview = preview_paste(player, hero, text=text)
    for shown in ("CELLAR HOUND: Skill 7, Life Points 6", "Stamina is read as", "HOUND: Damage"):
        assert shown in text_of(preview)
    form = hidden_fields(preview, "paste") | {"text": text}
    assert "required" in text_of(player.post(arena_url(hero), form))
    player.post(arena_url(hero), form | {"text": text.replace("7", "8")}, damage0=2)
    assert not Fight.objects.exists()
    player.post(arena_url(hero), form, damage0=2)
    assert latest_fight().state.fighters[1].in_hand.damage.value == 2


@pytest.mark.parametrize(
    ("name", "factory", "system"),
    [
        ("club-stages.txt", HeroFactory, "alternative"),
        ("club-group.txt", HeroFactory, "hybrid"),
        ("crusaders.txt", CrusaderFactory, "crusaders"),
    ],
)
def test_a_file_is_fought_in_the_system_that_it_is_written_for(player, name, factory, system):
    character = factory(owner=player.user)
    preview = preview_paste(
        player, character, file=SimpleUploadedFile(name, sample(name).encode("utf-16"))
    )
    player.post(arena_url(character), hidden_fields(preview, "paste"), text=sample(name))
    assert latest_fight().state.system == system


@pytest.mark.parametrize(
    ("name", "cause"), [("refused-gap.txt", "7 has no band"), ("crusaders.txt", "never meet")]
)
def test_a_refusal_keeps_the_text(player, name, cause):
    said = text_of(preview_paste(player, HeroFactory(owner=player.user), text=sample(name)))
    assert cause in said
    assert " ".join(sample(name).split()) in said


def paste_in_admin(owner, name):
    model = "crusadersfoe" if name == "crusaders.txt" else "gamebookfoe"
    url, data = f"/admin/combat/{model}/paste/", {"text": sample(name), "system": "standard"}
    preview = owner.post(url, data)
    assert "Haven understood" in text_of(preview)
    owner.post(url, data, seen=preview.context["form"]["seen"].value())


def test_admin_saves_what_it_read(owner):
    paste_in_admin(owner, "club-stages.txt")
    spec = GamebookEncounter.objects.get(name="Falconer and War Hawk").spec()
    assert {stage.standing: stage.bands[-1].target for stage in spec.stages} == {
        frozenset({0, 1}): 1,
        frozenset({0}): 0,
    }
    paste_in_admin(owner, "crusaders.txt")
    assert CrusadersFoe.objects.get(name="Road Bandit").parry == "3D+1"


def test_the_command():
    printed = call_command("foes", SAMPLES / "club-stages.txt", "--json", stdout=StringIO())
    assert json.loads(printed) == EXPECTED["club-stages.txt"]
    with pytest.raises(CommandError, match="Shade has no Life Points"):
        call_command("foes", SAMPLES / "refused-no-life.txt")
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("foes", SAMPLES / "missing.txt")


def test_one_clear_line_starts_the_fight_and_a_doubtful_one_asks_first(player):
    url = arena_url(HeroFactory(owner=player.user))
    assert "Haven understood" in player.do(url, "paste", text="Orc: Skill 9, Life Points 10")
    assert not Fight.objects.exists()
    player.do(url, "paste", text="Orc: Skill 9, Life Points 10, Damage 3")
    assert lives() == [14, 10]
