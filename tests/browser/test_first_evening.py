"""A new referee and two phones play the first evening, from signing up to the recap."""

import re

from playwright.sync_api import expect

from characters.models import CrusaderStats
from combat.models import Fight
from tests.browser.accessibility import check
from tests.browser.actions import (
    fits_the_screen,
    follow,
    open_tab,
    panel,
    sees,
    sign_in,
    slow_link,
    tap,
    unfold,
    visit,
)
from tests.browser.test_at_the_table import join
from tests.evenings.helpers import Table


def use(referee, words, button):
    """Tap the button of the cue that has these words, and wait for its tick."""
    cue = referee.locator(".cue:has([name=cue])", has_text=words).first
    with referee.expect_response(lambda reply: reply.request.method == "POST") as reply:
        cue.get_by_role("button", name=button).first.click()
    assert reply.value.status == 200
    expect(referee.locator(".busy")).to_have_count(0)


def end_fight(referee, ending):
    referee.wait_for_url("**/fights/**")
    unfold(referee, "End the fight early")
    tap(referee, ending)
    follow(referee, "After the fight")


def test_from_signing_up_to_the_recap(open_phone):
    referee = open_phone(viewport={"width": 1366, "height": 768})
    ann, bob = open_phone(), open_phone()
    visit(referee, "/")
    tap(referee, "Referee a campaign", "link")
    referee.get_by_label("Name").fill("keeper")
    for field in referee.get_by_label("Password").all():
        field.fill("a long password")
    referee.get_by_role("button", name="Save").click()
    referee.get_by_role("link", name="Name it").click()
    referee.get_by_label("Name").fill("Thursdays")
    referee.get_by_role("button", name="Save", exact=True).click()
    link = referee.locator("#invitation").input_value()
    follow(referee, "Done")
    for phone, name in ((ann, "Ann"), (bob, "Bob")):
        join(phone, link, name)
        tap(phone, "Surprise me")
        follow(phone, "Party")
    slow_link(bob, 300)
    expect(referee.locator(".ticks .chip")).to_have_count(2, timeout=15_000)
    boxes = [referee.locator(f"#{part}").bounding_box() for part in ("scene", "party", "log")]
    assert len({box["y"] for box in boxes}) == 1

    use(referee, "You came to Thornby", "Read aloud")
    use(referee, "Maud Ferrier", "Introduce")
    use(referee, "The abbot's letter", "Show to all")
    for phone in (ann, bob):
        sees(phone, "Look to your stream")
        assert fits_the_screen(phone)
    use(referee, "¥30", "To the stash")
    use(referee, "rations", "To the stash")
    follow(referee, "Stash")
    tap(referee, "Split it")
    referee.go_back()
    for phone in (ann, bob):
        follow(phone, "Stash")
        phone.get_by_label("How many: Day's rations").fill("7")
        tap(phone, "Take")
        follow(phone, "Party")
    use(referee, "Medicine", "Call it")
    for phone in (ann, bob):
        tap(phone, "Roll")
        follow(phone, "Party")
    expect(referee.locator(".told-roll")).to_have_count(2, timeout=15_000)

    tap(referee, "They set out")
    use(referee, "They travel", "Travel")
    sees(bob, "travels for 2 days")
    tap(referee, "They reach the ford")
    expect(referee.locator(".fight-cue")).to_contain_text(
        re.compile(r"\d%.* to win"), timeout=60_000
    )
    use(referee, "Gaunt wolf", "Start the fight")
    sees(bob, "A fight begins")
    end_fight(referee, "Foes spared")
    tap(referee, "Take captive")
    tap(referee, "They talk to the monk")
    use(referee, "A scrap in the mud", "Only Ann")
    sees(ann, "two shadows")
    ann.get_by_label("A message").fill("I keep it to myself")
    referee.get_by_label("A message").fill("Half typed")
    tap(ann, "Whisper")
    sees(referee, "I keep it to myself")
    expect(referee.get_by_label("A message")).to_have_value("Half typed")
    bob.reload()
    assert "two shadows" not in bob.content()
    assert "keep it" not in bob.content()

    tap(referee, "They follow the tracks")
    tap(referee, "Hild lets them in")
    tap(referee, "They climb to the spring")
    use(referee, "Call for a counter-roll", "Call it")
    sees(bob, "Roll against charm")
    tap(referee, "They accuse him")
    use(referee, "Lamp shadow", "Start the fight")
    end_fight(referee, "Foes spared")
    assert Fight.objects.latest("pk").state.fighter("foe0").abilities.powers
    use(referee, "Case of feverwort", "To the stash")
    tap(referee, "They must decide")
    tap(referee, "Half a flask each")
    use(referee, "3 Faith", "Apply")
    assert list(CrusaderStats.objects.values_list("faith", flat=True)) == [3, 3]

    follow(referee, "End the evening")
    recap = panel(referee).get_by_label("Previously")
    assert "You met Maud Ferrier." in recap.input_value()
    recap.fill(f"{recap.input_value()}\nAll twenty-four lived.")
    tap(referee, "End it")
    bob.reload()
    sees(bob, "All twenty-four lived.")
    assert "Roll against charm" not in bob.content()
    follow(bob, "People")
    sees(bob, "The village's midwife")
    open_tab(bob, "Handouts")
    sees(bob, "twelve flasks")


def test_the_pages_are_accessible_and_fit_a_phone(open_phone):
    table = Table("crusaders")
    for words in ("The wheel is", "Show the picture", "A floury miller", "¥31", "Brass key"):
        table.tap(words)
    table.tap("The bill", "Only Ann")
    table.tap("Start the fight")
    table.referee.do(table.fight.get_absolute_url(), "leave", outcome="spared")
    shared = [table.url + page for page in ("", "people/", "treasure/", "log/")]
    own = [f"{table.url}adventures/", f"{table.url}screen/", f"/fights/{table.fight.pk}/after/"]
    for visitor, urls in ((table.player, shared), (table.referee, shared + own)):
        phone = open_phone()
        sign_in(phone, visitor.user)
        assert check(phone, urls) == []
