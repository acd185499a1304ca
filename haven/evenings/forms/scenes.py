"""The forms by which a referee runs scenes, improvises, travels and ends an evening."""

from django import forms

from characters.forms.fields import ProseField, hidden_field, number_field
from characters.forms.rewriting import RewritingForm
from characters.pages.forms import PanelForm
from characters.services.journal import Author
from characters.services.party import queries
from haven.evenings.forms.base import MemberForm, id_field
from haven.evenings.services import adventures, cues, improvising, recaps, scenes, travel
from rules.engine.errors import RuleError
from rules.engine.travel import MAX_DAYS
from rules.models.log import RECAP_LENGTH
from rules.services.log import present_evening

LINE_LENGTH = 1000


class CueForm(MemberForm):
    """Its `cue` is a key, and for a handout to one player, `@` and the id of their seat."""

    action = "cue"

    scene = hidden_field()
    cue = hidden_field()

    def prepare(self) -> None:
        party = queries.playing_characters(self.campaign)
        self.fields["who"] = forms.ModelMultipleChoiceField(party, required=False)

    def perform(self, author: Author) -> str:
        data = self.cleaned_data
        key, _, seat = data["cue"].partition("@")
        to = next((each for each in self.campaign.members.all() if str(each.pk) == seat), None)
        if seat and to is None:
            raise RuleError("That player has left the table.")
        order = cues.Order(
            referee=self.member,
            author=author,
            ticked=data["who"],
            rules=self.posted("rule"),
            to=to,
            is_confirmed=self.is_confirmed,
        )
        report = cues.use_cue(data["scene"], key, order)
        self.next_url = order.next_url
        return report


class GoForm(MemberForm, PanelForm):
    action, title = "go", "Go to a scene"
    panel = "evenings/panels/scenes.html"

    to = hidden_field()

    def perform(self, author: Author) -> None:
        scene = scenes.scene_at(self.campaign, self.cleaned_data["to"])
        if scene is None:
            raise RuleError("That scene is missing from the adventure.")
        scenes.go_to(scene.adventure, author.user, scene.section.name)


class GoFromElsewhereForm(GoForm):
    def perform(self, author: Author) -> None:
        super().perform(author)
        self.next_url = f"{self.campaign.get_absolute_url()}#scene"


class FirstEveningForm(MemberForm):
    action = "first_evening"

    def perform(self, author: Author) -> None:
        adventures.begin_first_evening(self.campaign, author.user)
        self.next_url = f"{self.campaign.get_absolute_url()}#scene"


class ImproviseForm(MemberForm):
    action = "improvise"

    line = forms.CharField(
        max_length=LINE_LENGTH, error_messages={"required": "Type it first, then say what it is."}
    )
    kind = forms.ChoiceField(choices=[(name, name) for name in improvising.MAKERS])

    def perform(self, author: Author) -> str:
        data = self.cleaned_data
        return improvising.MAKERS[data["kind"]](self.campaign, author, data["line"])


class TravelForm(MemberForm, PanelForm):
    action, title, button = "travel", "Travel", "Set out"
    hint = "Each day, everyone eats a ration from their own pack, and sleeps. A centaur eats two."

    days = number_field("Days", 1, MAX_DAYS, initial=1)

    def perform(self, author: Author) -> str:
        return travel.travel(self.campaign, author, self.cleaned_data["days"])


class RecapForm(MemberForm, PanelForm):
    number = id_field()
    recap = ProseField(
        label="Previously",
        max_length=RECAP_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 12}),
    )


class EndEveningForm(RecapForm):
    action, title, button = "end", "End the evening", "End it"
    hint = (
        "Open calls are cleared. Players see this when they come back; it is drafted from the log."
    )

    def prepare(self) -> None:
        self.fields["number"].initial = lambda: present_evening(self.campaign)
        self.fields["recap"].initial = lambda: recaps.draft_recap(self.campaign)

    def perform(self, author: Author) -> str:
        data = self.cleaned_data
        recaps.end_evening(self.campaign, author, data["number"], data["recap"])
        return f"Evening {data['number']} is over."


class EditRecapForm(RewritingForm, RecapForm):
    action, title, button = "recap", "Edit the recap", "Save"
    text_field = "recap"

    def perform(self, author: Author) -> None:
        data = self.cleaned_data
        recaps.edit_recap(self.campaign, author.user, data["number"], data["recap"], data["seen"])

    def stored_text(self) -> str:
        evenings = self.campaign.evenings.all()
        return next((e.recap for e in evenings if str(e.number) == self.given("number")), "")
