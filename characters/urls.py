from django.urls import path

from characters.views import files, roster, sheet, wizard

app_name = "characters"
urlpatterns = [
    path("new/", roster.new, name="new"),
    path("import/", files.import_character, name="import"),
    path("<int:pk>/", sheet.sheet, name="sheet"),
    path("<int:pk>/export/", files.export_character, name="export"),
    path("<int:pk>/journal/", sheet.journal, name="journal"),
    path("<int:pk>/make/<slug:slug>/", wizard.make, name="make"),
    path("<int:pk>/restore/", roster.restore, name="restore"),
    path("<int:pk>/shop/", sheet.shop, name="shop"),
    path("<int:pk>/skills/", sheet.skills, name="skills"),
]
