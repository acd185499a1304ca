"""The routes of the library, of an author's pages and of a character's adventure."""

from django.urls import include, path

from haven.adventures.views import (
    adding,
    balancing,
    editing,
    library,
    publishing,
    reading,
    trials,
    versions,
)

app_name = "adventures"
# An adventure's text names its pictures as `pictures/KEY.jpg`, from whichever page shows it.
_for_readers = [
    path("", library.adventure, name="adventure"),
    path("start/", library.start, name="start"),
    path("difficulty/", library.difficulty, name="difficulty"),
    path("pictures/<slug:key>.jpg", library.adventure_picture, name="picture"),
]
_for_authors = [
    path("edit/", editing.edit, name="edit"),
    path("edit/preview/", editing.preview, name="preview"),
    path("edit/pictures/<slug:key>.jpg", editing.draft_picture),
    path("contents/", editing.contents, name="contents"),
    path("versions/", versions.index, name="versions"),
    path("versions/<int:version>/", versions.compare, name="version"),
    path("try/", trials.start, name="try"),
    path("map/", balancing.book_map, name="map"),
    path("odds/", balancing.odds, name="odds"),
    path("publish/", publishing.publish, name="publish"),
    path("export/", publishing.export, name="export"),
    path("replace/", adding.replace, name="replace"),
    path("delete/", library.delete, name="delete"),
    path("file/", library.file, name="file"),
]
urlpatterns = [
    path("adventures/", library.index, name="library"),
    path("adventures/add/", adding.add, name="add"),
    path("adventures/write/", adding.write, name="write"),
    path("adventures/<int:pk>/", include([*_for_readers, *_for_authors])),
    path("adventures/shared/<slug:link>/", include(_for_readers)),
    path("adventures/join/<slug:link>/", publishing.join, name="join"),
    path("characters/<int:pk>/adventure/", reading.read, name="read"),
    path("characters/<int:pk>/adventure/pictures/<slug:key>.jpg", reading.play_picture),
]
