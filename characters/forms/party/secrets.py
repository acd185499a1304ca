"""The forms for a referee's secret rolls and private notes."""

from django import forms

from characters.forms.fields import CodeField, ProseField, reason_field
from characters.forms.rewriting import RewritingForm
from characters.models.records import NOTE_LENGTH
from characters.pages.forms import ActionForm, PanelForm, VersionOf
from characters.services.journal import Author
from characters.services.party import secrets
from haven.queries import row_id


class SecretRollForm(PanelForm):
    action, title, button = "secret", "Roll in secret", "Roll"
    version_of = VersionOf.MEMBER
    hint = "Only referees see it."

    code = CodeField(initial="2D", label="Dice")
    reason = reason_field()

    def perform(self, author: Author) -> str:
        secrets.roll_in_secret(
            self.campaign, author, self.cleaned_data["code"], self.cleaned_data["reason"]
        )
        return str(self.campaign.secrets.first())


class PrivateNoteForm(PanelForm):
    action, title, button = "note", "A private note", "Keep it"
    version_of = VersionOf.MEMBER

    text = ProseField(label="Only referees see it", max_length=NOTE_LENGTH)

    def perform(self, author: Author) -> None:
        secrets.add_private_note(self.campaign, author, self.cleaned_data["text"])


class EditPrivateNoteForm(RewritingForm, PrivateNoteForm):
    action, button = "rewrite", "Save"

    secret = forms.IntegerField(widget=forms.HiddenInput)

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        secrets.edit_private_note(self.campaign, author, data["secret"], data["text"], data["seen"])

    def stored_text(self) -> str:
        note = secrets.private_note(self.campaign, row_id(self.given("secret")))
        return note.text if note else ""


class RemoveSecretForm(ActionForm):
    action = "forget"
    version_of = VersionOf.MEMBER

    secret = forms.IntegerField(widget=forms.HiddenInput)

    def perform(self, author: Author) -> str:
        secrets.remove_secret(self.campaign, author, self.cleaned_data["secret"])
        return "Removed. You can bring it back under “Removed”."


class RestoreSecretForm(ActionForm):
    action = "recall"
    version_of = VersionOf.MEMBER

    secret = forms.IntegerField(widget=forms.HiddenInput)

    def perform(self, author: Author) -> None:
        secrets.restore_secret(self.campaign, author, self.cleaned_data["secret"])
