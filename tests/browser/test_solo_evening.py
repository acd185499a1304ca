from playwright.sync_api import expect

from tests.browser.actions import fits_the_screen, follow, from_menu, sees, tap, unfold, visit


def throw(phone, *rolls):
    for faces in rolls:
        phone.locator("#faces").fill(faces)
        tap(phone, "Use these")


def test_a_solo_evening(phone, open_phone, dice):
    visit(phone, "/")
    tap(phone, "Roll a hero")
    tap(phone, "I roll my own dice", "switch")
    phone.get_by_label("Your hero's name").fill("Źdźbło Иван 李")
    tap(phone, "Roll the dice")
    throw(phone, "33", "344", "444", "334")
    follow(phone, "Next: Shop")
    for item in ("Sword", "Meal"):
        tap(phone, f"Buy {item}")
    tap(phone, "Finish")

    tap(phone, "Test Psi")
    throw(phone, "344")
    tap(phone, "Roll again")
    throw(phone, "123")
    sees(phone, "6 against 10, a success")

    follow(phone, "Fight")
    phone.get_by_label("as the book prints it").fill("It leaps. CELLAR HOUND SKILL 7 STAMINA 4")
    tap(phone, "Fight them")
    phone.get_by_label("CELLAR HOUND: Damage").fill("3")
    tap(phone, "Fight them")
    for _ in range(2):
        tap(phone, "Roll the round")
        throw(phone, "112", "665")
    sees(phone, "You: 6 of 12")
    tap(phone, "Undo")
    sees(phone, "You: 9 of 12")
    tap(phone, "Roll the round")
    throw(phone, "665", "112")
    tap(phone, "Plain blow")
    follow(phone, "Back to the sheet")

    tap(phone, "Eat a meal")
    tap(phone, "Rest 4 hours")
    expect(phone.locator("#score-psi")).to_contain_text("11 of 11")
    phone.get_by_label("Section", exact=True).fill("111")
    tap(phone, "Turn to")
    tap(phone, "Bookmark", exact=True)
    follow(phone, "Lose or gain points")
    phone.get_by_role("spinbutton", name="Points").fill("20")
    assert fits_the_screen(phone)
    tap(phone, "Lose", exact=True)
    sees(phone, "Dead")
    tap(phone, "Return to Section 111")
    expect(phone.locator("#score-life")).to_contain_text("11 of 12")

    unfold(phone, "More")
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Export").click()
    assert download.value.suggested_filename == "Źdźbło Иван 李.json"
    friend = open_phone()
    visit(friend, "/characters/import/")
    friend.get_by_label("Character file").set_input_files(download.value.path())
    tap(friend, "Import")
    from_menu(friend, "Journal")
    sees(friend, "Returned to the bookmark: Section 111")
