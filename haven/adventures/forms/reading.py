"""The forms on an adventure's page."""

from dataclasses import dataclass

from django import forms

from characters.forms.bookmarks import BookmarkForm
from characters.pages.context import PageContext
from characters.pages.forms import ActionForm
from characters.services.journal import Author
from combat.models import Fight
from haven.adventures.services import reading, starting
from haven.adventures.services.loaded_play import LoadedPlay


@dataclass(frozen=True, kw_only=True)
class PlayContext(PageContext):
    loaded: LoadedPlay


class PlayForm(ActionForm):
    page_context: PlayContext

    @property
    def loaded(self) -> LoadedPlay:
        return self.page_context.loaded


class BeginForm(PlayForm):
    action = "begin"

    def perform(self, author: Author) -> None:
        reading.begin(self.loaded, author)


class StepForm(PlayForm):
    """A choice, an offer or a suggestion. It is sent by its index, which names no section."""

    action = "step"

    step = forms.IntegerField(label="The choice")

    def perform(self, author: Author) -> str:
        result = reading.use_step(self.loaded, author, self.cleaned_data["step"])
        if isinstance(result, Fight):
            self.next_url = result.get_absolute_url()
            return ""
        return result


class GoOnForm(PlayForm):
    action = "go_on"

    def perform(self, author: Author) -> None:
        reading.go_on(self.loaded, author)


class RollForm(PlayForm):
    action = "roll"

    stand_in = forms.CharField(required=False)

    def perform(self, author: Author) -> None:
        reading.roll(self.loaded, author, self.cleaned_data["stand_in"])


class AcceptTieForm(PlayForm):
    action = "accept_tie"

    def perform(self, author: Author) -> None:
        reading.accept_tie(self.loaded, author)


class FightForm(PlayForm):
    action = "fight"

    def perform(self, author: Author) -> None:
        if fight := reading.fight(self.loaded, author):
            self.next_url = fight.get_absolute_url()


class ReadOnForm(PlayForm):
    action = "read_on"

    def perform(self, author: Author) -> None:
        reading.read_on(self.loaded, author)


class AnswerForm(PlayForm):
    action = "reply"

    answer = forms.CharField(label="Your answer", max_length=200)

    def perform(self, author: Author) -> None:
        reading.answer(self.loaded, author, self.cleaned_data["answer"])


class TurnToForm(PlayForm):
    action = "turn_to"

    number = forms.CharField(label="Section", max_length=80)

    def perform(self, author: Author) -> None:
        reading.turn_to(self.loaded, author, self.cleaned_data["number"])


class PageBookmarkForm(BookmarkForm):
    """Says that it is done, since this page does not show the journal's latest entry."""

    def perform(self, author: Author) -> str:
        super().perform(author)
        return "Saved a bookmark."


class TryAgainForm(PlayForm):
    action = "try_again"

    def perform(self, author: Author) -> None:
        reading.try_again(self.loaded, author)


class GiveUpForm(PlayForm):
    action = "give_up"

    def perform(self, author: Author) -> str:
        self.next_url = self.character.get_absolute_url()
        return starting.give_up(self.character, author)


PLAY_FORMS = (
    AcceptTieForm,
    AnswerForm,
    BeginForm,
    FightForm,
    GiveUpForm,
    GoOnForm,
    PageBookmarkForm,
    ReadOnForm,
    RollForm,
    StepForm,
    TryAgainForm,
    TurnToForm,
)
