from typing import Any

from django.contrib.auth.forms import UserCreationForm

from haven.accounts.models import User


class AccountForm(UserCreationForm[User]):
    """Gives a guest, or a new visitor, a name and a password."""

    class Meta(UserCreationForm.Meta):
        model = User
        labels = {"username": "Name"}
        help_texts = {"username": "Letters, digits and . + - _ @, without spaces."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["username"] = ""
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""

    def save(self, commit: bool = True) -> User:
        self.instance.is_guest = False
        return super().save(commit)
