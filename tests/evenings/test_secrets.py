"""No unshown scene, secret, whisper or handout reaches anyone whom it is not for."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from haven.adventures.models import EditionPicture
from haven.evenings.models import Handout, Person
from haven.evenings.services import adventures
from tests.adventures.helpers import add_adventure
from tests.crawler import crawl
from tests.evenings.helpers import BOOK, book_file
from tests.evenings.test_preparing import edit_and_publish
from tests.pages import select

NEVER = (
    "PLOT",
    "PROSE",
    "COMMENT",
    "SECRET",
    "UNREAD",
    "SCENE",
    "FLOUR",
    "Life Points 9",
    "Hit Points 9",
)


def everything_sent_to(visitor, table):
    """Every page that links lead to, each search and export, and their own data."""
    extra = ("screen/", "log.txt", "log/?q=a", "log/?evening=1", "log.txt?q=e", "events/", "pulse/")
    starts = ["/", table.url, *(table.url + each for each in extra)]
    sent = [
        reply.content.decode(errors="ignore")
        for url, reply in crawl(
            visitor.client, *starts, within=("/campaigns/", "/characters/", "/fights/")
        )
    ]
    with ZipFile(BytesIO(visitor.get("/accounts/export/").content)) as archive:
        sent += [archive.read(name).decode(errors="ignore") for name in archive.namelist()]
    return "".join(sent)


def pictures_open_to(visitor, table):
    keys = dict(
        EditionPicture.objects.filter(edition=table.adventure.edition).values_list("path", "key")
    )
    keys["face"] = Person.objects.get().portrait
    urls = {name: f"{table.url}pictures/{key}.jpg" for name, key in keys.items()}
    return {name for name, url in urls.items() if visitor.get(url).status_code == 200}


def test_each_player_is_sent_only_what_is_theirs(table):
    table.tap("The wheel is")
    table.tap("FLOUR")
    table.tap("The bill", "Only Ann")
    table.go("loft")
    table.tap("They lose")
    people, bill = f"{table.url}people/", Handout.objects.get()
    table.player.do(people, "shared_note", subject=f"handout-{bill.pk}", text="NOTED")
    table.player.do(table.url, "say", text="UPWARD", to=table.seat_of(table.referee).pk)
    table.referee.do(table.url, "say", text="DOWNWARD", to=table.seat_of(table.player).pk)
    for_ann = ("HANDOUT", "The bill", "NOTED", "UPWARD", "DOWNWARD")
    ann, bob = (everything_sent_to(each, table) for each in (table.player, table.fellow))
    assert [words for words in (*NEVER, "floury", *for_ann) if words in ann] == list(for_ann)
    assert [words for words in (*NEVER, "floury", *for_ann) if words in bob] == []
    assert "The wheel is" in bob
    for words in ("whisper", "upward", "unpaid", "loft"):
        assert not select(table.fellow.get(f"{table.url}log/?q={words}"), ".told")
        assert select(table.referee.get(f"{table.url}log/?q={words}"), ".told")


def test_a_picture_opens_once_it_is_shown(heroes):
    assert pictures_open_to(heroes.referee, heroes) == {"wheel.jpg", "odo.jpg", "bill.jpg", "face"}
    assert pictures_open_to(heroes.player, heroes) == set()
    heroes.tap("The bill", "Only Ann")
    heroes.tap("Show the picture")
    heroes.tap("A floury miller")
    assert pictures_open_to(heroes.player, heroes) == {"wheel.jpg", "bill.jpg", "face"}
    assert pictures_open_to(heroes.fellow, heroes) == {"wheel.jpg", "face"}


def test_meeting_somebody_tells_only_what_may_be_known(table):
    table.tap("A floury miller")
    said = table.player.read(f"{table.url}people/")
    assert "A floury miller" in said
    assert [words for words in NEVER if words in said] == []


def test_the_shared_screen_shows_a_referee_only_what_all_may_see(table):
    table.set(hide_foes=True)
    table.tap("Show the picture")
    table.tap("The wheel is")
    table.tap("The bill", "Only Ann")
    table.player.do(table.url, "say", text="UPWARD", to=table.seat_of(table.referee).pk)
    page = table.referee.get(f"{table.url}screen/")
    assert b"The wheel is" in page.content
    assert len(select(page, ".stage > img")) == 1
    assert [w for w in (*NEVER, "HANDOUT", "UPWARD") if w.encode() in page.content] == []
    table.tap("Start the fight")
    (foe,) = select(table.referee.get(f"{table.url}screen/"), "#fight li")
    assert foe.text().split() == ["Odounhurt"]


def test_the_recap_and_the_players_export_have_nothing_private(heroes):
    heroes.tap("The bill", "Only Ann")
    heroes.tap("The wheel is")
    (draft,) = select(heroes.referee.get(f"{heroes.url}?open=end"), "textarea")
    assert draft.text().strip() == "The wheel is still. A door stands open."
    assert b"HANDOUT" in heroes.referee.get(f"{heroes.url}log.txt").content
    assert b"HANDOUT" not in heroes.referee.get(f"{heroes.url}log.txt?public=yes").content


def test_a_holder_may_show_a_handout_to_all_and_nobody_else_may(heroes):
    heroes.tap("The bill", "Only Ann")
    url, bill = f"{heroes.url}people/", Handout.objects.get().pk
    form = {"action": "show", "version": 0, "handout": bill}
    assert heroes.fellow.post(url, form).status_code == 422
    note = {"action": "shared_note", "subject": f"handout-{bill}", "text": "Mine"}
    assert heroes.fellow.post(url, note).status_code == 422
    heroes.player.do(url, "show", handout=bill)
    assert "HANDOUT" in heroes.fellow.read(url)


def test_players_cannot_whisper_to_each_other(heroes):
    said = heroes.player.do(heroes.url, "say", text="Psst", to=heroes.seat_of(heroes.fellow).pk)
    assert "to or from the referee" in said


@pytest.mark.parametrize(
    ("page", "action"),
    [
        *(("", each) for each in ("cue", "go", "improvise", "travel", "end", "take_item", "shop")),
        *(("people/", each) for each in ("introduce", "role", "heal", "handout")),
        *(("treasure/", each) for each in ("split", "discard", "improvise")),
        ("log/", "recap"),
    ],
)
def test_a_player_has_none_of_the_referees_forms(heroes, page, action):
    assert heroes.player.post(heroes.url + page, action=action, version=0).status_code == 400


def test_a_name_that_is_used_again_shows_nothing_new(heroes):
    """Another adventure, a later edition and an improvised line each reuse the names."""
    heroes.tap("The bill")
    heroes.tap("A floury miller")
    other = BOOK.replace("ten sacks", "UNREAD").replace("floury", "UNREAD")
    edition = add_adventure(heroes.referee.user, book_file("gamebook", other)).edition
    adventures.add_adventure(heroes.campaign, heroes.referee.user, edition)
    edit_and_publish(heroes, ("ten sacks", "UNREAD"), ("floury", "UNREAD"))
    said = heroes.player.read(f"{heroes.url}people/")
    assert "ten sacks" in said
    assert "UNREAD" not in said
    assert (Handout.objects.count(), Person.objects.count()) == (2, 2)
    assert "ten sacks" in select(heroes.referee.get(heroes.url), ".handout-cue")[0].text()


def test_a_scenes_handout_is_not_an_improvised_one_of_its_name(heroes):
    Handout.objects.all().delete()
    heroes.improvise("handout", "The bill: UNREAD")
    heroes.tap("ten sacks")
    assert "UNREAD" not in heroes.player.read(f"{heroes.url}people/")
