"""The form that rolls a C&K character's spiritual gifts."""

from characters.pages.forms import ActionForm
from characters.services.creation import gifts
from characters.services.journal import Author


class RollGiftsForm(ActionForm):
    action = "gifts"

    def perform(self, author: Author) -> None:
        gifts.roll_gifts(self.character, author)
