from django.urls import path

from combat.views import arena, fight, printing

app_name = "combat"
urlpatterns = [
    path("characters/<int:pk>/fight/", arena.arena, name="arena"),
    path("campaigns/<int:pk>/fight/", arena.muster, name="muster"),
    path("campaigns/<int:pk>/encounters.pdf", printing.encounters, name="encounters_pdf"),
    path("fights/<int:pk>/reinforce/", arena.reinforce, name="reinforce"),
    path("fights/<int:pk>/", fight.fight, name="fight"),
    path("fights/<int:pk>/log/", fight.log, name="log"),
]
