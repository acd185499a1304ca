"""A party and an ally meet the starter dragon and sorcerer, each player on a phone."""

from playwright.sync_api import expect

from characters.models import CharacterGift
from tests.browser.actions import act, follow, sees, sign_in, tap, unfold, visit
from tests.group import Group


def test_a_charmed_character_is_freed_by_a_gift(open_phone, dice):
    group = Group("crusaders")
    CharacterGift.objects.create(character=group.bob, name="Faith", attribute="charisma")
    referee, ann, bob = pages = [open_phone() for _ in range(3)]
    for page, visitor in zip(pages, (group.referee, group.player, group.fellow), strict=True):
        sign_in(page, visitor.user)
        visit(page, group.url)
    follow(referee, "Start a fight")
    unfold(referee, "Take an ally along")
    referee.get_by_label("Ally", exact=True).select_option(label="Monk")
    tap(referee, "Take along")
    for foe in ("Dragon", "Sorcerer"):
        referee.get_by_label(f"How many: {foe}").fill("1")
    dice.extend([1, 6])
    tap(referee, "Take on the group")
    for phone in (ann, bob):
        tap(phone, "To the fight", "link")

    # Ann fails against the Sorcerer with 6. Then the Dragon's breath comes to 9.
    act(ann, "Resist Beguiling words: beat 10", "Resist", dice, 1, 2, 2, 2, 2, 2, 1, 1, 1)
    sees(referee, "Charmed · 3 turns")
    # Bob dodges it. The Monk does not, and 4D burn them for 7. Ann turns her knife on Bob.
    act(bob, "attacks with 9", "Dodge", dice, 4, 4, 3, 1, 2, 2, 1, 2, 2, 2, 1, 2, 2)
    sees(ann, "Dragon hits Monk for 7")
    act(bob, "Ann attacks with 7", "Dodge", dice, 4, 4, 3)
    act(ann, "beat 10", "Resist", dice, 1, 2, 2)
    sees(bob, "Charmed · 2 turns")

    unfold(bob, "Use a gift or a remedy")
    # Bob's Charisma makes 12 against 10.
    act(bob, "Bob: Pick a target", "Use Faith", dice, 4, 4, 3)
    for page in pages:
        sees(page, "Ann is no longer charmed")
        expect(page.get_by_text("Charmed ·")).to_have_count(0)
