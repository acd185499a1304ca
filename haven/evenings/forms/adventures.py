"""The forms that add a campaign's adventures, open them for writing and remove them."""

from django import forms

from characters.forms.fields import hidden_field
from characters.pages.forms import PanelForm
from characters.services.journal import Author
from haven.accounts.models import User
from haven.adventures.models import Adventure, Edition
from haven.evenings.forms.base import MemberForm, hidden_row_field
from haven.evenings.services import adventures
from rules.engine.words import counted
from rules.models import Campaign


def editions_on_offer(campaign: Campaign, referee: User) -> dict[str, tuple[str, str, Edition]]:
    """By a choice's value: its group, its words and its edition."""
    found = {}
    for each in adventures.in_library(campaign, referee):
        head = each.published.head
        about = counted(head.sections, "scene") if head.is_refereed else "written for one reader"
        found[str(each.pk)] = ("The library", f"{each} ({about})", each.published)
    for own in adventures.in_other_campaigns(campaign, referee):
        found[f"copy-{own.pk}"] = (f"A copy from {own.campaign}", own.title, own.edition)
    return found


class TakeAdventureForm(MemberForm, PanelForm):
    action, title, button = "take", "Take an adventure", "Add it"
    hint = "The campaign gets its own copy, with the people and handouts in it."
    costly = True

    adventure = forms.ChoiceField()
    link = hidden_field(required=False)

    def prepare(self) -> None:
        self.offered = editions_on_offer(self.campaign, self.member.user)
        if link := self.given("link"):
            shared = Adventure.objects.filter(readers_link=link, owner__is_active=True)
            if (found := shared.first()) and found.edition:
                self.offered = {"link": ("By link", str(found), found.edition)}
        groups: dict[str, list[tuple[str, str]]] = {}
        for value, (group, words, _) in self.offered.items():
            groups.setdefault(group, []).append((value, words))
        self.fields["adventure"] = forms.ChoiceField(choices=list(groups.items()))

    def perform(self, author: Author) -> str:
        *_, edition = self.offered[self.cleaned_data["adventure"]]
        return (
            f"{self.campaign} has {adventures.add_adventure(self.campaign, author.user, edition)}."
        )


class OwnAdventureForm(MemberForm):
    def prepare(self) -> None:
        self.fields["adventure"] = hidden_row_field(self.campaign.adventures.all())


class EditAdventureForm(OwnAdventureForm):
    action, costly = "edit", True

    def perform(self, author: Author) -> None:
        draft = adventures.draft_for(self.cleaned_data["adventure"], author.user)
        self.next_url = draft.get_absolute_url()


class RemoveAdventureForm(OwnAdventureForm, PanelForm):
    action, title, button = "remove", "Remove the adventure", "Remove it"
    hint = "Its people and handouts stay, and so do the log and any draft of it that you have."
    destroys = True

    def perform(self, author: Author) -> str:
        own = self.cleaned_data["adventure"]
        adventures.remove_adventure(own, author.user)
        return f"Removed {own}."
