"""The routes of the library and of a character's adventure."""

from django.urls import path

from haven.adventures.views import library, reading

app_name = "adventures"
# An adventure's text names its pictures as `pictures/KEY.jpg`, from whichever page shows it.
urlpatterns = [
    path("adventures/", library.index, name="library"),
    path("adventures/add/", library.add, name="add"),
    path("adventures/<int:pk>/", library.adventure, name="adventure"),
    path("adventures/<int:pk>/start/", library.start, name="start"),
    path("adventures/<int:pk>/replace/", library.replace, name="replace"),
    path("adventures/<int:pk>/delete/", library.delete, name="delete"),
    path("adventures/<int:pk>/file/", library.file, name="file"),
    path("adventures/<int:pk>/pictures/<slug:key>.jpg", library.adventure_picture, name="picture"),
    path("characters/<int:pk>/adventure/", reading.read, name="read"),
    path("characters/<int:pk>/adventure/pictures/<slug:key>.jpg", reading.play_picture),
]
