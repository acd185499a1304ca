"""A referee and two phones, each in a browser of its own."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from characters.models import Character
from tests.browser.actions import (
    act,
    follow,
    open_tab,
    sees,
    sign_in,
    tap,
    unfold,
    visit,
)
from tests.group import Group


def join(phone, link, name):
    phone.goto(link)
    phone.get_by_label("Your name").fill(name)
    tap(phone, "Join")


def make_a_farmer(phone, name):
    """A middle-aged hobbit: 19 Hit Points, 3D+2 in every statistic, and bare hands."""
    tap(phone, "Make a character")
    for choice in ("Farmer", "Hobbit", "Middle-aged"):
        phone.get_by_role("radio", name=choice, exact=True).check()
    phone.get_by_label("Name", exact=True).fill(name)
    tap(phone, "Next: Skills")
    phone.get_by_role("radiogroup", name="Swimming").get_by_label("Rank 1").check()
    tap(phone, "Next: Gifts")
    tap(phone, "Roll for gifts")
    follow(phone, "Details")
    tap(phone, "Finish")


def test_from_an_empty_site_to_the_end_of_an_ambush(open_phone, dice):
    referee, ann, bob = (
        open_phone(viewport={"width": 1200, "height": 800}),
        open_phone(),
        open_phone(),
    )
    visit(referee, "/")
    tap(referee, "Referee a campaign", "link")
    referee.get_by_label("Name").fill("keeper")
    for field in referee.get_by_label("Password").all():
        field.fill("a long password")
    referee.get_by_role("button", name="Save").click()
    referee.get_by_role("link", name="Name it").click()
    referee.get_by_label("Name").fill("The Ford")
    referee.get_by_label("Start with an evening").uncheck()
    referee.get_by_role("button", name="Save", exact=True).click()
    referee.get_by_role("link", name="Invite players").click()
    link = referee.locator("#invitation").input_value()
    referee.context.grant_permissions(["clipboard-read"])
    referee.get_by_role("button", name="Copy").click()
    assert referee.evaluate("navigator.clipboard.readText()") == link
    follow(referee, "Done")
    for phone, name in ((ann, "Ann"), (bob, "Bob")):
        join(phone, link, f"{name}'s player")
        make_a_farmer(phone, name)
    follow(ann, "Fight")
    expect(referee.get_by_text("19 of 19")).to_have_count(2, timeout=15_000)

    follow(referee, "Start a fight")
    unfold(referee, "Fill in a foe")
    typed = referee.locator("#typed")
    foe = {
        "Foe's name": "Thug",
        "Hit Points": "12",
        "Attack dice": "2D",
        "Damage": "1D",
        "Run/Flee": "2D",
    }
    for label, value in foe.items():
        typed.get_by_label(label).first.fill(value)
    typed.get_by_label("Who is surprised?").select_option("heroes")
    # The Thug goes first: 7 hits the surprised Ann for 2, and at −1D, 3 hits her for 1.
    dice.extend([1, 6, 3, 4, 2, 3, 1])
    tap(referee, "Fight this foe")
    tap(bob, "To the fight", "link")
    sees(bob, "Waiting for Ann")

    act(ann, "Ann: Your move", "End turn", dice)
    # A charge of 9 does 1/2D [4] and Run/Flee [1,1,2] + 2: 8 in all.
    act(bob, "Bob: Your move", "Charge", dice, 3, 4, 4, 1, 1, 2)
    sees(ann, "Bob hits Thug for 8")
    act(bob, "Attack again", "End turn", dice, 2, 3)
    # Ann parries 5 with 11, and her counter of 7 does 1.
    act(ann, "Thug attacks with 5", "Parry", dice, 2, 3, 4, 2, 3, 1)
    sees(bob, "Ann hits Thug for 1")
    act(ann, "Ann: Your move", "End turn", dice)
    act(bob, "Bob: Your move", "End turn", dice, 2, 4)
    act(ann, "Thug attacks with 6", "Flee", dice, 2, 3, 4)
    sees(referee, "Ann gets clear")
    # The Thug's chase of 3 against 13 fails, and Ann is away.
    act(bob, "Bob: Your move", "End turn", dice, 1, 2, 3, 4, 4)
    act(bob, "Bob: Your move", "Attack", dice, 2, 3, 4, 6)
    for page in (referee, ann, bob):
        sees(page, "Victory")
    assert [each.crusader.wounds for each in Character.objects.order_by("pk")] == [3, 0]


@pytest.fixture
def party(open_phone):
    group, pages = Group("gamebook"), []
    for visitor in (group.referee, group.player, group.fellow):
        pages.append(open_phone())
        sign_in(pages[-1], visitor.user)
    return group, *pages


def test_a_standard_party_fight(party, dice):
    group, referee, ann, bob = party
    url = group.start_fight(name="Ogre", count=2, skill=10, life_points=4, damage=3)
    for page in (referee, ann, bob):
        visit(page, url)
    bob.get_by_role("radio", name="Ogre 2").check()
    act(ann, "Pick a target", "Roll the round", dice, 6, 6, 5)
    sees(bob, "Ann is ready")
    expect(bob.get_by_role("radio", name="Ogre 2")).to_be_checked()
    ann.context.set_offline(True)
    sees(ann, "No connection")
    act(bob, "Pick a target", "Roll the round", dice, 6, 6, 5, 1, 1, 2, 1, 1, 2)
    ann.context.set_offline(False)
    act(ann, "You hit Ogre 1", "Plain blow", dice)
    sees(referee, "Ann hits Ogre 1 for 4")
    act(referee, "Bob: You hit Ogre 2", "Plain blow", dice)
    for page in (ann, bob):
        sees(page, "Victory")


def test_what_is_being_typed_survives_anothers_action(party):
    group, _, ann, _ = party
    visit(ann, group.ann.get_absolute_url())
    ann.get_by_label("Section").fill("27")
    group.referee.do(group.url, "money", who=group.everyone, amount=5)
    sees(ann, "¥65")
    expect(ann.get_by_label("Section")).to_be_focused()
    expect(ann.get_by_label("Section")).to_have_value("27")
    open_tab(ann, "Notes")
    follow(ann, "Add a note")
    ann.get_by_label("What you have learned").fill("The key is under")
    group.referee.do(group.url, "money", who=group.everyone, amount=5)
    sees(ann, "¥70")
    ann.keyboard.type(" the mat")
    tap(ann, "Save", exact=True)
    sees(ann, "The key is under the mat")


def test_a_call_reaches_a_phone_in_the_shop(party, dice):
    group, _, ann, _ = party
    visit(ann, f"{group.ann.get_absolute_url()}shop/")
    rope = ann.get_by_role("button", name="Buy Rope")
    rope.scroll_into_view_if_needed()
    place = rope.bounding_box()["y"]
    group.referee.do(group.url, "call", who=group.ann.pk, subject="Psi")
    expect(ann.get_by_role("button", name="Roll Psi")).to_be_in_viewport(timeout=15_000)
    assert rope.bounding_box()["y"] == pytest.approx(place, abs=2)
    dice.extend([1, 2, 3])
    tap(ann, "Roll Psi")
    sees(ann, "6 against 11, a success")


def test_a_guest_on_a_new_phone_gets_their_seat_back(open_phone):
    group, referee, old, new = Group("gamebook"), open_phone(), open_phone(), open_phone()
    link = urljoin(old.url, f"/join/{group.campaign.invitation}/")
    join(old, link, "Cleo")
    tap(old, "Surprise me")
    sign_in(referee, group.referee.user)
    visit(referee, group.url)
    new.goto(link)
    unfold(new, "I have played here")
    tap(new, "I am Cleo")
    tap(referee, "Confirm Cleo")
    new.get_by_role("link", name="Your sheet").click()
    sees(new, "played by Cleo")
