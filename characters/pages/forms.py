"""The base forms. Each does one thing, through a service."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import Any, ClassVar

from django import forms
from django.db import transaction
from django.http import QueryDict

from characters.models import Character
from characters.services.journal import Author, StaleError, member_action
from haven.accounts.models import User
from haven.accounts.services import choose_dice
from rules.engine.dice import Dice, RandomDice
from rules.engine.errors import RuleError, UnconfirmedError
from rules.engine.real_dice import DiceNeededError, RealDice
from rules.models import Campaign


class ActionForm(forms.Form):
    action: ClassVar[str]
    """Tells it from the other forms that post to the same page."""

    costly: ClassVar[bool] = False
    """Whether it counts against the limit on costly requests."""

    version = forms.IntegerField(
        widget=forms.HiddenInput,
        error_messages=dict.fromkeys(["required", "invalid"], str(StaleError())),
    )

    def __init__(self, scene: Mapping[str, Any], **kwargs: Any) -> None:
        super().__init__(auto_id=f"{self.action}-%s", label_suffix="", **kwargs)
        self.scene = scene
        """What the page is about: a `campaign`, and a `character` or a `member`, and the like."""
        self.campaign: Campaign = scene["campaign"]
        self.dice_needed: DiceNeededError | None = None
        self.doubt: UnconfirmedError | None = None
        self.next_url = ""
        self.report = ""
        self.on_success: Callable[[ActionForm], None] = lambda form: None
        """Called within the transaction of the change."""
        self.prepare()

    @property
    def character(self) -> Character:
        character: Character = self.scene["character"]
        return character

    @property
    def is_confirmed(self) -> bool:
        """Whether it is posted in answer to its `doubt`."""
        return "confirmed" in self.data

    def prepare(self) -> None:
        """Fit the fields to the scene."""

    @abstractmethod
    def perform(self, author: Author) -> str | None:
        """Call the service. What it returns is told to the player."""

    def attempt(self, user: User) -> bool:
        """Perform the action, or add the reason why not to the form's errors."""
        if not self.is_valid():
            return False
        author = Author(user, self.cleaned_data.get("version"), self._dice(user))
        member = self.scene.get("member")
        try:
            with (
                transaction.atomic(),
                member_action(member, author) if member else nullcontext(author) as author,
            ):
                self.report = self.perform(author) or ""
                self.on_success(self)
        except RuleError as error:
            # The rows were rolled back, but not the objects in memory.
            for row in (self.campaign, self.scene.get("character")):
                if row:
                    row.refresh_from_db()
            self.refuse(error)
            return False
        return True

    def refuse(self, error: RuleError) -> None:
        if isinstance(error, DiceNeededError):
            self.dice_needed = error
        elif isinstance(error, UnconfirmedError):
            self.doubt = error
        else:
            self.add_error(None, str(error))

    def _dice(self, user: User) -> Dice:
        """The last of the `faces` is the answer being typed, which `roll_rest` gives up on."""
        allowed = self.campaign.typed_dice or self.campaign.is_refereed_by(user)
        if not (user.rolls_own_dice and allowed):
            return RandomDice()
        answers, gives_up = self.posted("faces"), "roll_rest" in self.data
        return RealDice(
            answers[:-1] if gives_up else answers, then_random=gives_up, **self.dice_limits(user)
        )

    def dice_limits(self, user: User) -> dict[str, Any]:
        """Which of the rolls are not his to throw."""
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
    panel = "characters/panels/form.html"

    def given(self, name: str) -> str:
        """A value from the link that opened it, or from the form once posted."""
        return str((self.data if self.is_bound else self.initial).get(name, ""))


class OwnDiceForm(ActionForm):
    action = "dice"

    own = forms.BooleanField(required=False)

    def perform(self, author: Author) -> str:
        choose_dice(author.user, own=self.cleaned_data["own"])
        return "Haven will ask for your dice." if self.cleaned_data["own"] else "Haven will roll."
