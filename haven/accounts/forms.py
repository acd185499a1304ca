"""The forms for signing up, signing in and deleting an account."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm

from haven.accounts.models import User
from haven.accounts.services import find_account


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


class DeletionForm(forms.Form):
    """Confirms deleting an account: by password or, for a guest, by typing “delete”."""

    sure = forms.CharField(label="Your password", strip=False, widget=forms.PasswordInput)

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user
        if user.is_guest:
            self.fields["sure"] = forms.CharField(label="Type “delete” to be sure")

    def clean_sure(self) -> None:
        typed = self.cleaned_data["sure"]
        if self.user.is_guest and typed.lower() != "delete":
            raise forms.ValidationError("That is not the word “delete”.")
        if not (self.user.is_guest or self.user.check_password(typed)):
            raise forms.ValidationError("That is not your password.")


class SignInForm(AuthenticationForm):
    """The sign-in form. It labels the username “Name”, as sign-up does, and ignores its case."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Name"
        self.error_messages = self.error_messages | {
            "invalid_login": "That name and password do not match. Capitals count in the password."
        }

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        account = find_account(name)
        return account.username if account else name
