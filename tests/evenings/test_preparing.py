"""A campaign's adventures, cast and handouts: where they come from, admin, and printing."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from haven.adventures.models import Adventure, Draft, Sharing
from haven.adventures.services.publishing import share
from haven.adventures.services.starters import FIRST_EVENING
from haven.evenings.models import CampaignAdventure, Handout, Person
from rules.models import Campaign
from rules.services.campaigns import appoint_referee
from tests.adventures.helpers import add_adventure
from tests.evenings.helpers import BOOK, NUMBERS, upload
from tests.factories import CampaignFactory, GamebookFoeFactory, UserFactory
from tests.group import signed_in_visitor
from tests.pages import field_value, select, text_of
from tests.paper import Paper
from tests.pictures import upload as picture


def import_into(campaign, referee, file):
    url = f"/adventures/add/?campaign={campaign.pk}"
    return text_of(referee.post(url, preview=field_value(referee.post(url, file=file), "preview")))


def edit_and_publish(table, *replacements):
    table.referee.do(f"{table.url}adventures/", "edit", adventure=table.adventure.pk)
    draft = Draft.objects.get(adventure__campaign=table.campaign)
    for old, new in replacements:
        draft.text = draft.text.replace(old, new)
    draft.save()
    assert "has changes" in table.referee.read(f"{table.url}adventures/")
    table.referee.post(f"/adventures/{draft.pk}/publish/", action="publish")


def test_an_import_brings_its_people_and_handouts_and_can_name_the_campaigns_foes(gamebook_group):
    group = gamebook_group
    GamebookFoeFactory(campaign=group.campaign, name="Mill rat")
    file = upload("gamebook", f"{BOOK}@fight 2 Mill rats\n")
    assert "The Long Road has The Mill" in import_into(group.campaign, group.referee, file)
    assert [str(each) for each in (Person.objects.get(), Handout.objects.get())] == [
        "Odo",
        "The bill",
    ]


def test_an_adventure_of_the_other_game_is_refused(gamebook_group):
    said = import_into(gamebook_group.campaign, gamebook_group.referee, upload("crusaders"))
    assert "is a campaign of Gamebook" in said
    assert not Adventure.objects.filter(owner=gamebook_group.referee.user).exists()


def test_only_a_referee_writes_for_a_campaign(gamebook_group):
    for page in ("add", "write"):
        url = f"/adventures/{page}/?campaign={gamebook_group.campaign.pk}"
        assert gamebook_group.player.get(url).status_code == 404


def test_a_new_one_starts_from_a_scene_that_can_be_published_and_run(crusaders_group):
    group = crusaders_group
    group.referee.post(f"/adventures/write/?campaign={group.campaign.pk}", title="Mine")
    draft = Draft.objects.get()
    assert "The innkeeper" in group.referee.read(
        f"/adventures/{draft.pk}/edit/?section=first-scene"
    )
    group.referee.post(f"/adventures/{draft.pk}/publish/", action="publish")
    own = CampaignAdventure.objects.get()
    said = group.referee.do(f"{group.url}adventures/", "go", to=f"{own.pk}:{own.scene}")
    assert "A line that starts like this" in said


def test_a_later_edition_changes_only_what_the_referee_has_not(heroes):
    heroes.tap("¥31")
    Person.objects.update(known="My own words.")
    edit_and_publish(heroes, ("floury", "dusty"), ("ten sacks", "nine sacks"), ("PROSE", "New."))
    assert Person.objects.get().known == "My own words."
    assert "nine sacks" in Handout.objects.get().text
    assert "done that once already" in heroes.tap("¥31")


def test_a_copy_in_another_campaign_is_its_own(heroes):
    other = CampaignFactory(referee=heroes.referee.user)
    url = f"{other.get_absolute_url()}adventures/"
    heroes.referee.do(url, "take", adventure=f"copy-{heroes.adventure.pk}")
    edit_and_publish(heroes, ("floury", "dusty"))
    assert [each.cast.get().known for each in (heroes.campaign, other)] == [
        "A dusty miller.",
        "A floury miller.",
    ]


def test_a_strangers_adventure_is_taken_only_by_its_link(gamebook_group):
    referee, url = gamebook_group.referee, f"{gamebook_group.url}adventures/"
    theirs = add_adventure(UserFactory(), "# The Ford\n\n## 1\nYou cross.\n\n@end win")
    # While it is private, its link is empty.
    for link in ("", "\0", "a-guess"):
        assert "valid choice" in referee.do(url, "take", adventure="link", link=link)
    share(theirs, Sharing.LINK)
    assert "has The Ford" in referee.do(url, "take", adventure="link", link=theirs.readers_link)
    assert CampaignAdventure.objects.get().title == "The Ford"


def test_a_co_referee_does_not_take_over_somebody_elses_draft(heroes):
    edit_and_publish(heroes, ("floury", "dusty"))
    appoint_referee(heroes.campaign, (other := signed_in_visitor()).user)
    said = other.do(f"{heroes.url}adventures/", "edit", adventure=heroes.adventure.pk)
    assert "make you a co-author" in said


def test_a_campaign_keeps_an_adventure_that_its_author_deletes(heroes):
    heroes.tap("Show the picture")
    heroes.referee.post(f"/adventures/{Adventure.objects.get(starter=None).pk}/delete/")
    assert "PROSE" in heroes.referee.read(heroes.url)
    heroes.referee.do(f"{heroes.url}adventures/", "remove", adventure=heroes.adventure.pk)
    (image,) = select(heroes.player.get(heroes.url), ".told img")
    assert heroes.player.get(image.attrs["src"]).status_code == 200


def test_a_book_for_one_reader_can_be_run_too(gamebook_group):
    group, bell = gamebook_group, Adventure.objects.get(starter="drowned-bell")
    group.referee.do(f"{group.url}adventures/", "take", adventure=bell.pk)
    own = CampaignAdventure.objects.get()
    for name, title in own.scenes[::6]:
        assert title in group.referee.do(f"{group.url}adventures/", "go", to=f"{own.pk}:{name}")


def test_a_refereed_adventure_is_never_offered_to_a_lone_reader(player):
    lamp = Adventure.objects.get(starter=FIRST_EVENING)
    assert "Blackmere" not in player.read("/adventures/")
    assert "Lucan" not in player.read(f"/adventures/{lamp.pk}/")
    said = text_of(player.post(f"/adventures/{lamp.pk}/start/", hero="surprise"))
    assert "not for a lone reader" in said


@pytest.mark.parametrize(("game", "count"), [("crusaders", 1), ("gamebook", 0)])
def test_a_new_campaign_is_offered_the_first_evening(player, game, count):
    url = "/admin/rules/campaign/add/"
    assert select(player.get(url), "[name=first_evening][checked]")
    said = text_of(player.post(url, name="Ours", game=game, first_evening="on"))
    assert CampaignAdventure.objects.count() == said.count("Players scan the code") == count


def test_a_person_needs_only_a_name_in_admin(table):
    url = f"/admin/evenings/person/add/?campaign={table.campaign.pk}"
    table.referee.post(url, name="Tam", wounds=0)
    assert "called Tam already" in text_of(table.referee.post(url, name="tam", wounds=0))
    change = f"/admin/evenings/person/{Person.objects.get(name='Tam').pk}/change/"
    assert "Tam has no" in text_of(
        table.referee.post(change, name="Tam", wounds=0, statistics="Damage 2")
    )
    numbers = NUMBERS[table.campaign.game]
    table.referee.post(change, name="Tam", wounds=2, statistics=numbers, upload=picture())
    tam = Person.objects.get(name="Tam")
    assert (tam.life, bool(tam.portrait)) == (7, True)
    assert select(table.referee.get(change), "[name=statistics]")[0].text().strip() == numbers


def test_a_handout_may_be_only_a_picture(heroes):
    heroes.referee.do(f"{heroes.url}people/", "handout", name="Map", file=picture())
    url = f"/admin/evenings/handout/add/?campaign={heroes.campaign.pk}"
    heroes.referee.post(
        url, name="Plan", upload=picture(), holders=heroes.seat_of(heroes.player).pk
    )
    assert Handout.objects.get(name="Map").picture == Handout.objects.get(name="Plan").picture != ""
    assert [
        each.attrs["alt"]
        for each in select(heroes.player.get(f"{heroes.url}people/"), "#handouts img")
    ] == ["Plan"]


def test_the_scenes_print_as_a_booklet_and_each_handout_as_a_page(crusaders):
    table = crusaders
    booklet = Paper(table.referee.get(f"{table.url}adventures/{table.adventure.pk}.pdf")).text
    for words in (
        "For the referee alone",
        "SECRET",
        "COMMENT",
        "Handout: The bill",
        "Treasure: ¥31",
    ):
        assert words in booklet
    table.improvise("handout", "A note: #panic() *now*")
    assert Paper(table.referee.get(f"{table.url}handouts.pdf?paper=letter")).pages == [
        "The bill HANDOUT: ten sacks, unpaid.",
        "A note #panic() now",
    ]


def test_the_demo_shows_the_first_evening_half_played(db):
    accounts = json.loads(call_command("demo", "--json", stdout=StringIO()))
    campaign = Campaign.objects.get(
        referee__username=accounts["referee"]["username"], game="crusaders"
    )
    assert campaign.adventures.get().scene == "blackmere"
    kinds = set(campaign.log.values_list("kind", flat=True))
    assert kinds >= {
        "passage",
        "picture",
        "person",
        "handout",
        "roll",
        "fight",
        "travel",
        "message",
    }
