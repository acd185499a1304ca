import json
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from characters.models import Character
from characters.services.transfer.exporting import export_character
from characters.services.transfer.importing import import_character
from haven.accounts.models import User
from rules.models import Campaign
from rules.services.campaigns import appoint_referee
from tests.characters.helpers import fresh
from tests.combat.arena import challenge
from tests.factories import DraftCrusaderFactory, HeroFactory
from tests.pages import text_of

SURE = {"sure": "a long password"}
OGRE = {"name": "Ogre", "skill": 10, "life_points": 20, "damage": 3}


def exported(visitor):
    archive = ZipFile(BytesIO(visitor.get("/accounts/export/").content))
    return {name: archive.read(name) for name in archive.namelist()}


def test_a_player_gets_their_own_and_a_referee_their_campaign(quest, stranger):
    quest.referee.do(quest.url, "note", text="The key is under the mat")
    DraftCrusaderFactory(owner=quest.player.user)
    own, referees = exported(quest.player), exported(quest.referee)
    assert import_character(stranger.user, own[f"characters/{quest.ann.pk} Ann.json"]).name == "Ann"
    assert any(name.startswith("unfinished/") for name in own)
    assert not any(b"Bob" in data or b"under the mat" in data for data in own.values())
    folder = f"campaigns/{quest.campaign.pk} The Long Road"
    assert b"under the mat" in referees[f"{folder}/campaign.json"]
    assert quest.campaign.invitation.encode() not in referees[f"{folder}/campaign.json"]
    assert b"Platemail" in referees[f"{folder}/gamebook-gear.csv"]


def test_deleting_takes_a_password_and_leaves_nothing(player):
    challenge(player, HeroFactory(owner=player.user), "Orc")
    assert "not your password" in text_of(player.post("/accounts/", sure="delete"))
    assert "is deleted" in text_of(player.post("/accounts/", SURE))
    assert not any(model.objects.exists() for model in (User, Character, Campaign))


def test_a_guest_types_the_word(visitor):
    visitor.post("/characters/new/", game="gamebook", surprise="yes")
    visitor.post("/accounts/", sure="Delete")
    assert not User.objects.exists()


def test_the_others_fight_on_when_a_player_deletes_their_account(quest):
    url = quest.start_fight(**OGRE)
    quest.referee.do(url, "switch", switch="paused", on="yes")
    quest.fellow.post("/accounts/", SURE)
    assert "has been deleted since" in quest.referee.do(url, "undo")
    quest.referee.do(url, "switch", switch="paused")
    quest.player.do(url, "choose", choice="fight")
    assert quest.fight.state.round == 1


def test_a_founders_campaign_passes_to_a_co_referee(quest):
    appoint_referee(quest.campaign, quest.fellow.user)
    quest.referee.post("/accounts/", SURE)
    assert fresh(quest.ann).campaign.referee == quest.fellow.user


def test_but_not_to_an_inactive_one(quest):
    for visitor in (quest.player, quest.fellow):
        appoint_referee(quest.campaign, visitor.user)
    User.objects.filter(pk=quest.player.user.pk).update(is_active=False)
    quest.referee.post("/accounts/", SURE)
    assert fresh(quest.ann).campaign.referee == quest.fellow.user


def test_or_else_its_players_keep_their_characters(quest):
    quest.start_fight(**OGRE)
    quest.referee.post("/accounts/", SURE)
    assert fresh(quest.ann).campaign.is_solo
    assert "Choose a fight" in quest.player.read(f"/characters/{quest.ann.pk}/fight/")


def within(old, new):
    """Later releases may add fields, but must keep every value."""
    if isinstance(old, dict):
        return all(within(value, new[name]) for name, value in old.items() if name != "version")
    return (
        len(old) == len(new) and all(map(within, old, new)) if isinstance(old, list) else old == new
    )


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parents[1].glob("released/*/*.character.json"))
)
def test_each_releases_exports_still_open_whole(player, file):
    character = import_character(player.user, file.read_bytes())
    assert within(
        json.loads(file.read_text()), json.loads(json.dumps(export_character(fresh(character))))
    )
    assert character.name in player.read(character.get_absolute_url())
