"""The forms that bring players and characters into a group campaign, and take them out."""

from secrets import SystemRandom
from typing import Any

from django import forms
from django.urls import reverse

from characters.forms.fields import name_field
from characters.models import Character
from characters.pages.forms import ActionForm, PanelForm, VersionOf
from characters.services import roster
from characters.services.creation.surprise import surprise_character
from characters.services.journal import Author
from characters.services.party import claims, queries, seating
from characters.services.party.queries import solo_characters
from rules.engine.words import folded
from rules.models import Campaign, Member
from rules.models.campaign import new_invitation
from rules.services.campaigns import change_campaign


class JoinForm(forms.Form):
    name = name_field(label="Your name", help_text="Yours, not your character's.")


class ClaimForm(forms.Form):
    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.campaign, self.seats = campaign, claims.claimable_seats(campaign)
        gone = {"invalid_choice": "That seat is no longer at this table."}
        self.fields["seat"] = forms.ModelChoiceField(self.seats, error_messages=gone)

    @property
    def lines(self) -> list[tuple[Member, list[Character]]]:
        """Each seat that can be claimed, with its characters."""
        everyone = list(queries.all_characters(self.campaign))
        return [
            (seat, [each for each in everyone if each.owner_id == seat.user_id])
            for seat in self.seats
        ]


class AnswerClaimForm(ActionForm):
    action = "admit"
    version_of = VersionOf.MEMBER
    claim = forms.IntegerField(widget=forms.HiddenInput)
    decline = forms.BooleanField(required=False)

    def perform(self, author: Author) -> str:
        pk, confirmed = self.cleaned_data["claim"], not self.cleaned_data["decline"]
        member = claims.answer_claim(self.campaign, author, pk, confirmed=confirmed)
        return f"{member} is back at the table." if confirmed else f"{member} keeps the seat."


class MakeHereForm(ActionForm):
    action, costly = "make", True
    version_of = VersionOf.MEMBER

    surprise = forms.BooleanField(required=False)

    def perform(self, author: Author) -> None:
        user, group = author.user, self.campaign
        if self.cleaned_data["surprise"]:
            character = surprise_character(user, group.game, SystemRandom(), group=group)
        else:
            draft = roster.find_untouched_draft(user, group.game, group)
            character = draft or roster.start_character(user, group.game, group=group)
        self.next_url = character.get_absolute_url()


class BringForm(PanelForm):
    action, title, button = "bring", "Bring a character", "Bring this one"
    version_of = VersionOf.MEMBER
    hint = "The character keeps all that they have, and plays once the referee approves."

    def prepare(self) -> None:
        self.own = solo_characters(self.member.user_id, self.campaign.game)
        self.fields["who"] = forms.ModelChoiceField(self.own, empty_label=None, label="Character")

    def perform(self, author: Author) -> None:
        seating.bring_character(self.cleaned_data["who"], author, self.campaign)


class ApproveForm(ActionForm):
    action = "approve"
    version_of = VersionOf.MEMBER

    decline = forms.BooleanField(required=False)

    def prepare(self) -> None:
        self.fields["who"] = forms.ModelChoiceField(queries.all_characters(self.campaign))

    def perform(self, author: Author) -> None:
        character = self.cleaned_data["who"]
        if self.cleaned_data["decline"]:
            seating.return_to_solo_play(character, author)
        else:
            seating.approve_character(character, author)


class InviteForm(PanelForm):
    action, title, button = "invite", "Invite players", "Replace the invitation"
    version_of = VersionOf.MEMBER
    panel = "characters/panels/invite.html"

    def perform(self, author: Author) -> str:
        change_campaign(self.campaign, author.user, invitation=new_invitation())
        self.next_url = f"{self.campaign.get_absolute_url()}?open=invite"
        return "The old link no longer works. Those who have joined stay."


class HandOverForm(PanelForm):
    action, title, button = "hand", "Hand a character over", "Hand over"
    version_of = VersionOf.MEMBER
    hint = "A player on a new device needs only the invitation, and “I have played here”."

    def prepare(self) -> None:
        self.fields["who"] = forms.ModelChoiceField(
            queries.all_characters(self.campaign), label="Character"
        )
        self.fields["to"] = MemberField(self.campaign.members.reverse())

    def perform(self, author: Author) -> str:
        data = self.cleaned_data
        seating.hand_over(data["who"], author, data["to"])
        return f"{data['who']} now belongs to {data['to']}."


class MemberField(forms.ModelChoiceField[Any]):
    def label_from_instance(self, obj: Any) -> str:
        """Add the time of joining, because a player who joins again has two seats of one name."""
        return f"{obj} (joined {obj.joined_at:%d %b, %H:%M} UTC)"


class AwayForm(ActionForm):
    action = "away"
    version_of = VersionOf.NOBODY

    is_away = forms.BooleanField(required=False)

    def prepare(self) -> None:
        self.fields["seat"] = forms.ModelChoiceField(self.campaign.members.all())

    def perform(self, author: Author) -> str:
        seat, is_away = self.cleaned_data["seat"], self.cleaned_data["is_away"]
        seating.set_away(seat, author, is_away=is_away)
        return f"{seat} is {'away until further notice' if is_away else 'back'}."


class RemoveMemberForm(PanelForm):
    action, title, button = "remove", "Remove a player", "Remove"
    destroys = True
    version_of = VersionOf.MEMBER
    hint = (
        "They keep their characters, in solo play. Replace the invitation to stop them rejoining."
    )

    def prepare(self) -> None:
        self.fields["player"] = MemberField(
            self.campaign.members.exclude(user=self.campaign.referee_id)
        )

    def perform(self, author: Author) -> str:
        member = self.cleaned_data["player"]
        seating.remove_member(member, author)
        self.next_url = reverse("home") if member.user_id == author.user.pk else ""
        return f"{member} has left the table."


class LeaveTableForm(PanelForm):
    action, title, button = "leave", "Leave this campaign", "Leave"
    destroys = True
    version_of = VersionOf.MEMBER
    hint = "You keep your characters, in solo play."

    def perform(self, author: Author) -> str:
        seating.remove_member(self.member, author)
        self.next_url = reverse("home")
        return f"You have left {self.campaign}."


class CloseForm(PanelForm):
    action, title, button = "close", "Close this campaign", "Close it for good"
    destroys = True
    version_of = VersionOf.MEMBER
    hint = "Its tables, foes, fights and notes are deleted. Everyone keeps their characters."

    name = name_field(label="Type its name to be sure")

    def clean_name(self) -> None:
        if folded(self.cleaned_data["name"]) != folded(self.campaign.name):
            raise forms.ValidationError(f"Its name is “{self.campaign}”.")

    def perform(self, author: Author) -> str:
        seating.close_campaign(self.campaign, author)
        self.next_url = reverse("home")
        return f"{self.campaign} is closed."
