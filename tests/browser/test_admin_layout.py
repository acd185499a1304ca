"""Admin fits a phone, and a foe's form fits one desktop screen."""

import pytest
from django.contrib import admin
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.actions import fits_the_screen, sign_in, visit
from tests.factories import CampaignFactory

OVERFLOWS = "list => list.scrollWidth > list.clientWidth"


@pytest.mark.parametrize("game", ["crusaders", "gamebook"])
def test_every_list_fits_a_phone_and_a_foe_fits_a_desktop(phone, game):
    sign_in(phone, CampaignFactory(game=game).referee)
    metas = [model._meta for model in admin.site._registry if getattr(model, "GAME", "") == game]
    assert len(metas) >= 3
    for meta in metas:
        visit(phone, reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist"))
        assert fits_the_screen(phone), meta
        assert not phone.locator(".results").evaluate(OVERFLOWS), meta
    phone.set_viewport_size({"width": 1300, "height": 800})
    visit(phone, f"/admin/combat/{game}foe/add/")
    expect(phone.get_by_role("button", name="Save", exact=True)).to_be_in_viewport(ratio=1)
    expect(phone.locator("#id_retired")).to_be_in_viewport(ratio=1)
