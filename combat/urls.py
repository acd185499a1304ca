"""The routes for fights, their odds and printed encounters."""

from django.urls import path

from combat.views import arena, fight, odds, portraits, printing

app_name = "combat"
urlpatterns = [
    path("characters/<int:pk>/fight/", arena.set_up_fight, name="arena"),
    path("campaigns/<int:pk>/fight/", arena.set_up_party_fight, name="muster"),
    path("campaigns/<int:pk>/encounters.pdf", printing.encounters, name="encounters_pdf"),
    path("fights/<int:pk>/reinforce/", arena.reinforce, name="reinforce"),
    path("fights/<int:pk>/", fight.fight, name="fight"),
    path("fights/<int:pk>/log/", fight.log, name="log"),
    path("fights/<int:pk>/odds/", odds.in_fight, name="fight_odds"),
    path("fights/<int:pk>/foes/<slug:key>.jpg", portraits.in_fight, name="fight_portrait"),
    path("campaigns/<int:pk>/foes/<slug:key>.jpg", portraits.in_bestiary, name="foe_portrait"),
    path("characters/<int:pk>/odds/", odds.in_shop, name="shop_odds"),
    path("campaigns/<int:pk>/odds/", odds.of_encounters, name="encounters_odds"),
    path("campaigns/<int:pk>/odds/<int:encounter>/", odds.of_encounter, name="encounter_odds"),
    path("odds/", odds.for_authors, name="authors"),
]
