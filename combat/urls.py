from django.urls import path

from combat.views import arena, fight

app_name = "combat"
urlpatterns = [
    path("characters/<int:pk>/fight/", arena.arena, name="arena"),
    path("fights/<int:pk>/", fight.fight, name="fight"),
    path("fights/<int:pk>/log/", fight.log, name="log"),
]
