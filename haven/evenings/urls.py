"""The routes of a group's story. Its scene is on the party screen."""

from django.urls import include, path

from haven.evenings.views import fights, log, preparing, table

app_name = "evenings"
_of_campaign = [
    path("adventures/", preparing.index, name="adventures"),
    path("adventures/<int:adventure>.pdf", preparing.scenes_pdf, name="scenes_pdf"),
    path("handouts.pdf", preparing.handouts_pdf, name="handouts_pdf"),
    path("log/", log.log, name="log"),
    path("log.txt", log.export, name="log_file"),
    path("people/", table.people, name="people"),
    # An adventure's introduction names its pictures so, from the party screen.
    path("pictures/<slug:key>.jpg", table.picture, name="picture"),
    path("scene/odds/", fights.odds, name="odds"),
    path("screen/", table.screen, name="screen"),
    path("treasure/", table.treasure, name="treasure"),
]
urlpatterns = [
    path("campaigns/<int:pk>/", include(_of_campaign)),
    path("fights/<int:pk>/after/", fights.after_fight, name="after_fight"),
]
