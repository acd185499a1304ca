"""The forms for messages, the cast, handouts and shared notes."""

from django import forms

from characters.forms.fields import ProseField, hidden_field, name_field
from characters.pages.forms import ActionForm, PanelForm, VersionOf
from characters.services.journal import Author
from combat.services.balancing import party_of
from haven.evenings.forms.base import (
    GONE,
    MemberForm,
    PictureField,
    hidden_row_field,
    id_field,
    row_field,
)
from haven.evenings.models import Role
from haven.evenings.models.cast import NOTE_LENGTH
from haven.evenings.services import cast, fights, handouts, notes, telling, visibility
from rules.engine.adventures.parsing.scenes import MAX_TEXT
from rules.engine.errors import RuleError

MESSAGE_LENGTH = 500


class MessageForm(ActionForm):
    action = "say"
    version_of = VersionOf.NOBODY

    text = forms.CharField(
        label="Message", max_length=MESSAGE_LENGTH, error_messages={"required": "Type it first."}
    )

    def prepare(self) -> None:
        self.fields["to"] = row_field(self.campaign.members.all(), required=False)

    def perform(self, author: Author) -> None:
        telling.send_message(self.member, self.cleaned_data["text"], self.cleaned_data["to"])


class PersonForm(MemberForm):
    def prepare(self) -> None:
        self.fields["person"] = hidden_row_field(self.campaign.cast.all())


class IntroduceForm(PersonForm):
    action = "introduce"

    def perform(self, author: Author) -> None:
        cast.introduce(self.cleaned_data["person"], author.user)


class RoleForm(PersonForm):
    action = "role"

    role = forms.ChoiceField(choices=Role.choices, required=False)

    def perform(self, author: Author) -> str:
        person, role = self.cleaned_data["person"], self.cleaned_data["role"]
        cast.change_person(person, author.user, role=role)
        if role != Role.ALLY:
            return ""
        if person.foe is None:
            return f"{person} has no statistics, and so stays out of fights."
        return f"{person} joins every fight{'' if person.is_met else ', once introduced'}."


class HealPersonForm(PersonForm):
    action = "heal"

    def perform(self, author: Author) -> None:
        cast.change_person(self.cleaned_data["person"], author.user, wounds=0)


class FightPersonForm(PersonForm):
    action = "fight_person"

    def perform(self, author: Author) -> None:
        party = [sheet.character for sheet in party_of(self.campaign)]
        self.next_url = fights.fight_person(
            self.cleaned_data["person"], author, party
        ).get_absolute_url()


class NewHandoutForm(MemberForm, PanelForm):
    action, title, button = "handout", "A new handout", "Keep it ready"
    panel = "evenings/panels/handout.html"
    costly = True

    name = name_field(label="Title")
    text = ProseField(max_length=MAX_TEXT, required=False)
    file = PictureField(label="A picture", required=False)

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        if not (data["text"] or data["file"]):
            raise RuleError("Give it some text or a picture.")
        handouts.add_handout(self.campaign, author.user, data["name"], data["text"], data["file"])


class ShowHandoutForm(MemberForm):
    action = "show"

    def prepare(self) -> None:
        self.fields["handout"] = hidden_row_field(visibility.handouts_for(self.member))
        self.fields["to"] = row_field(self.campaign.members.all(), required=False)

    def perform(self, author: Author) -> None:
        handouts.show_handout(self.cleaned_data["handout"], self.member, self.cleaned_data["to"])


class SharedNoteForm(ActionForm):
    """Its `subject` is a card's address, or blank."""

    action = "shared_note"
    version_of = VersionOf.NOBODY

    subject = hidden_field(required=False)
    text = forms.CharField(label="Note", max_length=NOTE_LENGTH)

    def perform(self, author: Author) -> None:
        address, about = self.cleaned_data["subject"], None
        if address and not (about := visibility.row_at(self.member, address)):
            raise RuleError(GONE)
        notes.add_note(self.member, self.cleaned_data["text"], about)


class RemoveNoteForm(ActionForm):
    action = "remove_note"
    version_of = VersionOf.NOBODY

    note = id_field()
    removed = forms.BooleanField(required=False)

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        notes.set_removed(self.member, data["note"], removed=data["removed"])
