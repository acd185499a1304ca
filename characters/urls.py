from django.urls import path

from characters.views import roster, sheet, wizard

app_name = "characters"
urlpatterns = [
    path("new/", roster.new, name="new"),
    path("<int:pk>/", sheet.sheet, name="sheet"),
    path("<int:pk>/make/<slug:slug>/", wizard.make, name="make"),
    path("<int:pk>/restore/", roster.restore, name="restore"),
    path("<int:pk>/shop/", sheet.shop, name="shop"),
    path("<int:pk>/skills/", sheet.skills, name="skills"),
]
