"""The routes of characters, party screens, invitations and the handbook."""

from django.urls import include, path

from characters.views import files, handbook, joining, live, printing, roster, sheet, table, wizard

app_name = "characters"

rules = [
    path("", handbook.contents, name="rules"),
    path("blank.pdf", printing.blank, name="blank_pdf"),
    path("reference.pdf", printing.reference, name="reference_pdf"),
    path("<slug:slug>/", handbook.chapter, name="chapter"),
]

urlpatterns = [
    path("characters/new/", roster.new, name="new"),
    path("characters/import/", files.import_character, name="import"),
    path("characters/<int:pk>/", sheet.sheet, name="sheet"),
    path("characters/<int:pk>/export/", files.export_character, name="export"),
    path("characters/<int:pk>/journal/", sheet.journal, name="journal"),
    path("characters/<int:pk>/make/<slug:slug>/", wizard.make, name="make"),
    path("characters/<int:pk>/portrait/<slug:key>.jpg", files.portrait, name="portrait"),
    path("characters/<int:pk>/restore/", roster.restore, name="restore"),
    path("characters/<int:pk>/sheet.pdf", printing.sheet, name="pdf"),
    path("characters/<int:pk>/shop/", sheet.shop, name="shop"),
    path("characters/<int:pk>/skills/", sheet.skills, name="skills"),
    path("campaigns/<int:pk>/", table.table, name="table"),
    path("campaigns/<int:pk>/pulse/", live.poll, name="pulse"),
    path("campaigns/<int:pk>/events/", live.events, name="events"),
    path("campaigns/<int:pk>/party.pdf", printing.whole_party, name="party_pdf"),
    path("campaigns/<int:pk>/rules/", include(rules)),
    path("rules/", handbook.games, name="games"),
    path("rules/<slug:game>/", include(rules)),
    path("join/<slug:invitation>/", joining.join, name="join"),
]
