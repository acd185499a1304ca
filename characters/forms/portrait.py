"""The forms that give a character a portrait, and take it away."""

from characters.pages.forms import ActionForm, PanelForm, VersionOf
from characters.services.journal import Author
from characters.services.portraits import set_portrait
from rules.widgets import PortraitField


class PortraitForm(PanelForm):
    action, title, button = "portrait", "A portrait", "Use this picture"
    hint = "Haven keeps a small square of it, and nothing of where or when it was taken."
    panel = "characters/panels/portrait.html"
    version_of = VersionOf.NOBODY
    costly = True

    file = PortraitField(label="A photograph or drawing")

    def perform(self, author: Author) -> None:
        set_portrait(self.character, author, self.cleaned_data["file"])


class RemovePortraitForm(ActionForm):
    action = "emblem"

    def perform(self, author: Author) -> None:
        set_portrait(self.character, author, None)
