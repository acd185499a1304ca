import re

from playwright.sync_api import expect

from tests.browser.actions import (
    fits_the_screen,
    follow,
    panel,
    printed,
    sees,
    sign_in,
    tap,
    unfold,
    visit,
)
from tests.factories import UserFactory


def enter_bandit(referee):
    sign_in(referee, UserFactory(is_staff=True, is_superuser=True))
    visit(referee, "/admin/combat/crusadersfoe/add/")
    bandit = {"name": "Road bandit", "hit_points": "16", "armour_class": "2", "melee": "3D+2"}
    for name, value in (bandit | {"dodge": "3D", "weapon": "Axe", "damage": "1D+2"}).items():
        referee.locator(f"#id_{name}").fill(value)
    referee.get_by_role("button", name="Save", exact=True).click()
    sees(referee, "was added successfully")


def make_the_farmer(phone, dice):
    visit(phone, "/")
    tap(phone, "Make a character")
    tap(phone, "Next: Who")
    for choice in ("Farmer", "Hobbit", "Middle-aged"):
        phone.get_by_role("radio", name=choice).check()
    expect(phone.locator("#preview")).to_contain_text("HP 19")
    phone.get_by_label("Name", exact=True).fill("Odo Furrow")
    tap(phone, "Next: Skills")
    for skill in ("Swords", "Farming"):
        phone.get_by_role("radiogroup", name=skill).get_by_label("Rank 1").check()
    expect(phone.locator("#preview")).to_contain_text("Profession 2")
    tap(phone, "Next: Gifts")
    dice.append(25)
    tap(phone, "Roll for gifts")
    phone.reload()
    sees(phone, "Healing")
    follow(phone, "Next: Shop")
    for item in ("Day's rations", "Plain clothes", "Leather armour", "Short sword"):
        tap(phone, f"Buy {item}")
    expect(phone.locator("#balance")).to_have_text("¥61")
    assert fits_the_screen(phone)
    follow(phone, "Next: Details")
    phone.get_by_label("History").fill("He left the plough.")
    tap(phone, "Finish")


def test_a_hobbit_farmer_is_made_shops_fights_and_prints(open_phone, dice):
    enter_bandit(open_phone())
    phone = open_phone()
    make_the_farmer(phone, dice)
    tap(phone, "Dexterity", "link")
    expect(panel(phone)).to_contain_text("Middle-aged −1")
    follow(phone, "Cancel")

    follow(phone, "Fight")
    dice.extend([1, 6, 5, 5, 4])
    tap(phone, "Fight Road bandit")
    dice.extend([1, 2, 3, 2, 1, 2])  # Odo is hit for 4, and a second attack comes.
    tap(phone, "Dodge")
    dice.extend([4, 5, 6, 5, 6, 1, 2, 3, 3, 4])  # Odo parries, and counters for 8.
    tap(phone, "Parry")
    sees(phone, "Odo Furrow hits Road bandit for 8")
    dice.extend([4, 5, 6, 1, 2, 3, 3, 4])
    tap(phone, "Attack")
    sees(phone, "Victory")

    follow(phone, "Back to the sheet")
    for paper in ("A4", "Letter"):
        pages = printed(phone, paper)
        text = " ".join(" ".join(page.extract_text().split()) for page in pages)
        assert len(pages) <= 2
        for shown in ("Odo Furrow", "15 of 19", "Short sword", "Healing", "He left the plough."):
            assert shown in text
        assert "Put away" not in text


def fight(phone, dice, foe, *rounds):
    tap(phone, f"Fight {foe}", exact=True)
    for button, *faces in rounds:
        dice.extend(faces)
        tap(phone, button)
        assert fits_the_screen(phone)
    sees(phone, "Victory")


def test_a_rolled_hero_shops_and_fights_in_all_three_systems(phone, dice):
    visit(phone, "/")
    tap(phone, "Roll a hero")
    phone.get_by_label("Your hero's name").fill("Aldric")
    dice.extend([6, 5, 3, 3, 3, 4, 4, 4, 4, 4, 4])
    tap(phone, "Roll the dice")
    expect(phone.locator(".landing .die")).to_have_count(11)
    follow(phone, "Next: Shop")
    for item in ("Sword", "Shield", "Leather armour"):
        tap(phone, f"Buy {item}")
    tap(phone, "Finish")
    unfold(phone, "Skill")
    expect(phone.locator(".tile[open]")).to_contain_text(re.compile(r"14.*12.*Shield\D*1", re.S))
    follow(phone, "Fight")

    roll = "Roll the round"
    fight(phone, dice, "Goblin", (roll, 3, 3, 3, 3, 3, 3), ("Strength check", 1, 2, 3))
    follow(phone, "Another fight")
    fight(phone, dice, "The Orc", (roll, 1, 2), *[(roll, 4, 4)] * 4)
    follow(phone, "Another fight")
    fight(phone, dice, "The Huntsman and his dog", (roll, 1, 2), *[(roll, 5, 5)] * 5)
    follow(phone, "Another fight")
    fight(phone, dice, "The Huntsman and two dogs", (roll, 4, 5), (roll, 6, 5))
    expect(phone.locator(".results th.lit")).to_have_text("15")
    follow(phone, "Back to the sheet")
    sees(phone, "10 of 17")
    assert len(printed(phone)) == 1
