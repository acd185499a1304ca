"""The base forms. Each does one thing, through a service."""

from abc import abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from enum import StrEnum
from typing import Any, ClassVar

from django import forms
from django.db import transaction
from django.http import QueryDict

from characters.models import Character
from characters.pages.context import PageContext
from characters.services.journal import Author, StaleError, member_action
from haven.accounts.models import User
from haven.accounts.services import choose_dice
from rules.engine.dice import Dice, RandomDice
from rules.engine.errors import RuleError, UnconfirmedError
from rules.engine.real_dice import DiceNeededError, RealDice
from rules.models import Member


class VersionOf(StrEnum):
    """Whose version a form carries. It is refused as out of date if that has changed since."""

    CHARACTER = "character"
    MEMBER = "member"
    """Only the member's own actions count, so other members cannot make the form out of date."""
    FIGHT = "fight"
    """A move is out of date only if its own prompt has changed. Changing a setting never is."""
    NOBODY = "nobody"
    """The form carries no version, because it is valid however old its page is."""


class ActionForm(forms.Form):
    """A form that calls one service. A subclass names its `action` and fills in `perform`."""

    action: ClassVar[str]
    """The name that identifies it among the forms that post to the same page."""

    version_of: ClassVar[VersionOf] = VersionOf.CHARACTER

    costly: ClassVar[bool] = False
    """Whether it counts against the limit on costly requests."""

    version = forms.IntegerField(
        widget=forms.HiddenInput,
        error_messages=dict.fromkeys(["required", "invalid"], str(StaleError())),
    )

    def __init__(self, page_context: PageContext, **kwargs: Any) -> None:
        super().__init__(auto_id=f"{self.action}-%s", label_suffix="", **kwargs)
        self.page_context = page_context
        self.campaign = page_context.campaign
        self.dice_needed: DiceNeededError | None = None
        self.doubt: UnconfirmedError | None = None
        self.next_url = ""
        self.report = ""
        self.on_success: Callable[[ActionForm], None] | None = None
        """Called within the transaction of the change."""
        if self.whose_version(page_context) == VersionOf.NOBODY:
            del self.fields["version"]
        self.prepare()

    @classmethod
    def whose_version(cls, page_context: PageContext) -> VersionOf:
        """Return `version_of`. A subclass overrides this if the answer depends on the page."""
        return cls.version_of

    @property
    def character(self) -> Character:
        assert self.page_context.character, f"{type(self).__name__} needs a character's page."
        return self.page_context.character

    @property
    def member(self) -> Member:
        assert self.page_context.member, f"{type(self).__name__} needs a member's page."
        return self.page_context.member

    @property
    def is_confirmed(self) -> bool:
        """Whether the player has confirmed the action, after being asked the `doubt`."""
        return "confirmed" in self.data

    def prepare(self) -> None:
        """Fit the fields to the page's context."""

    @abstractmethod
    def perform(self, author: Author) -> str | None:
        """Call the service, and return what to tell the player."""

    def attempt(self, user: User) -> bool:
        """Perform the action, or add the reason why not to the form's errors."""
        if not self.is_valid():
            return False
        author = Author(user, self.cleaned_data.get("version"), self._dice(user))
        try:
            with transaction.atomic(), self._check_member_version(author) as author:
                self.report = self.perform(author) or ""
                if self.on_success:
                    self.on_success(self)
        except RuleError as error:
            # The rows were rolled back, but not the objects in memory.
            for row in (self.campaign, self.page_context.character):
                if row:
                    row.refresh_from_db()
            self.refuse(error)
            return False
        return True

    def _check_member_version(self, author: Author) -> AbstractContextManager[Author]:
        """Check a member's version. The services check a character's or a fight's."""
        if self.whose_version(self.page_context) == VersionOf.MEMBER:
            return member_action(self.member, author)
        return nullcontext(author)

    def refuse(self, error: RuleError) -> None:
        """Keep an error, to be shown as a request for dice, a question or a refusal."""
        if isinstance(error, DiceNeededError):
            self.dice_needed = error
        elif isinstance(error, UnconfirmedError):
            self.doubt = error
        else:
            self.add_error(None, str(error))

    def _dice(self, user: User) -> Dice:
        """Return random dice, or dice that replay the faces that the player has typed in."""
        allowed = self.campaign.typed_dice or self.campaign.is_refereed_by(user)
        if not (user.rolls_own_dice and allowed):
            return RandomDice()
        # The last answer is the one being typed. `roll_rest` drops it and lets Haven roll.
        answers = self.posted("faces")
        roll_rest = "roll_rest" in self.data
        if roll_rest:
            answers = answers[:-1]
        return RealDice(answers, then_random=roll_rest, **self.dice_limits(user))

    def dice_limits(self, user: User) -> dict[str, Any]:
        """Return options for `RealDice` that limit which rolls the player is asked to make."""
        return {}

    def amend(self, **values: str) -> None:
        """Change what was posted, for when the form is shown again."""
        data: Any = self.data
        self.data = data = data.copy()
        for name, value in values.items():
            data[name] = value

    def posted(self, name: str) -> list[str]:
        return self.data.getlist(name) if isinstance(self.data, QueryDict) else []

    @property
    def resubmit_fields(self) -> list[tuple[str, str]]:
        """What was posted, to be sent once more with the next dice or a confirmation."""
        names = (name for name in self.data if name not in ("faces", "roll_rest"))
        return [(name, value) for name in names for value in self.posted(name)]

    @property
    def error_messages(self) -> list[str]:
        """Every error, each with the label of its field."""
        labels = {field.name: f"{field.label}: " for field in self.visible_fields()}
        return [
            f"{labels.get(name, '')}{error}"
            for name, errors in self.errors.items()
            for error in errors
        ]


class PanelForm(ActionForm):
    """A form that a page shows only when asked, by `?open=` and its action."""

    title: str
    button = "Apply"
    hint = ""
    destroys = False
    """Whether its button is marked as one that destroys something."""
    panel = "characters/panels/form.html"

    def given(self, name: str) -> str:
        """A value from the link that opened it, or from the form once posted."""
        # It is not validated yet, and PostgreSQL cannot look for a null character.
        return str((self.data if self.is_bound else self.initial).get(name, "")).replace("\0", "")


class OwnDiceForm(ActionForm):
    action = "dice"
    version_of = VersionOf.NOBODY

    own = forms.BooleanField(required=False)

    def perform(self, author: Author) -> str:
        choose_dice(author.user, own=self.cleaned_data["own"])
        return "Haven will ask for your dice." if self.cleaned_data["own"] else "Haven will roll."
