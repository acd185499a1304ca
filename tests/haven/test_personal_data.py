from io import BytesIO
from zipfile import ZipFile

from characters.models import Character
from characters.services.transfer.importing import import_character
from haven.accounts.models import User
from rules.models import Campaign
from rules.services.campaigns import appoint_referee
from tests.characters.helpers import fresh
from tests.combat.arena import start_bestiary_fight
from tests.factories import DraftCrusaderFactory, HeroFactory
from tests.pages import text_of

SURE = {"sure": "a long password"}
OGRE = {"name": "Ogre", "skill": 10, "life_points": 20, "damage": 3}


def exported(visitor):
    archive = ZipFile(BytesIO(visitor.get("/accounts/export/").content))
    return {name: archive.read(name) for name in archive.namelist()}


def test_a_player_gets_their_own_and_a_referee_their_campaign(gamebook_group, stranger):
    gamebook_group.referee.do(gamebook_group.url, "note", text="The key is under the mat")
    DraftCrusaderFactory(owner=gamebook_group.player.user)
    own, referees = exported(gamebook_group.player), exported(gamebook_group.referee)
    assert (
        import_character(stranger.user, own[f"characters/{gamebook_group.ann.pk} Ann.json"]).name
        == "Ann"
    )
    assert any(name.startswith("unfinished/") for name in own)
    assert not any(b"Bob" in data or b"under the mat" in data for data in own.values())
    folder = f"campaigns/{gamebook_group.campaign.pk} The Long Road"
    assert b"under the mat" in referees[f"{folder}/campaign.json"]
    assert gamebook_group.campaign.invitation.encode() not in referees[f"{folder}/campaign.json"]
    assert b"Platemail" in referees[f"{folder}/gamebook-gear.csv"]


def test_deleting_takes_a_password_and_leaves_nothing(player):
    start_bestiary_fight(player, HeroFactory(owner=player.user), "Orc")
    assert "not your password" in text_of(player.post("/accounts/", sure="delete"))
    assert "is deleted" in text_of(player.post("/accounts/", SURE))
    assert not any(model.objects.exists() for model in (User, Character, Campaign))


def test_a_guest_types_the_word(visitor):
    visitor.post("/characters/new/", game="gamebook", surprise="yes")
    visitor.post("/accounts/", sure="Delete")
    assert not User.objects.exists()


def test_the_others_fight_on_when_a_player_deletes_their_account(gamebook_group):
    url = gamebook_group.start_fight(**OGRE)
    gamebook_group.referee.do(url, "switch", switch="paused", on="yes")
    gamebook_group.fellow.post("/accounts/", SURE)
    assert "has been deleted since" in gamebook_group.referee.do(url, "undo")
    gamebook_group.referee.do(url, "switch", switch="paused")
    gamebook_group.player.do(url, "choose", choice="fight")
    assert gamebook_group.fight.state.round == 1


def test_a_founders_campaign_passes_to_a_co_referee(gamebook_group):
    appoint_referee(gamebook_group.campaign, gamebook_group.fellow.user)
    gamebook_group.referee.post("/accounts/", SURE)
    assert fresh(gamebook_group.ann).campaign.referee == gamebook_group.fellow.user


def test_but_not_to_an_inactive_one(gamebook_group):
    for visitor in (gamebook_group.player, gamebook_group.fellow):
        appoint_referee(gamebook_group.campaign, visitor.user)
    User.objects.filter(pk=gamebook_group.player.user.pk).update(is_active=False)
    gamebook_group.referee.post("/accounts/", SURE)
    assert fresh(gamebook_group.ann).campaign.referee == gamebook_group.fellow.user


def test_or_else_its_players_keep_their_characters(gamebook_group):
    gamebook_group.start_fight(**OGRE)
    gamebook_group.referee.post("/accounts/", SURE)
    assert fresh(gamebook_group.ann).campaign.is_solo
    assert "Choose a fight" in gamebook_group.player.read(
        f"/characters/{gamebook_group.ann.pk}/fight/"
    )
