"""What another tab or device does to this one's session."""

from playwright.sync_api import expect

from haven.accounts.models import User
from tests.browser.actions import follow, open_tab, sees, tap, visit


def test_a_tap_works_after_signing_up_in_another_tab(phone):
    visit(phone, "/")
    tap(phone, "Surprise me")
    other = phone.context.new_page()
    other.goto(phone.url)
    visit(other, "/accounts/sign-up/")
    other.get_by_label("Name").fill("dora")
    for field in other.get_by_label("Password").all():
        field.fill("a long password")
    tap(other, "Save")
    tap(phone, "Lose 1 Psi")
    sees(phone, "Lost 1 Psi")


def test_a_new_password_asks_for_a_sign_in_and_keeps_the_typing(phone, hero):
    open_tab(phone, "Notes")
    follow(phone, "Add a note")
    phone.get_by_label("What you have learned").fill("North at the well")
    user = User.objects.get()
    user.set_password("another long one")
    user.save()
    tap(phone, "Save", exact=True)
    sees(phone, "You have been signed out")
    phone.get_by_label("Name").fill(user.username)
    phone.get_by_label("Password").fill("another long one")
    tap(phone, "Sign in")
    expect(phone.get_by_label("What you have learned")).to_have_value("North at the well")
