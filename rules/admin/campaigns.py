"""The admin pages for a campaign's name, house rules and referees."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from msgspec.structs import asdict, replace

from haven.accounts import limits
from haven.accounts.models import User
from haven.accounts.services import ensure_user, find_account
from rules.access import refereed_by
from rules.admin.merging import MergingModelForm
from rules.admin.scope import OwnRows
from rules.engine.options import Criticals
from rules.engine.terms import Era, Game
from rules.models import Campaign, Member, Race
from rules.models.fields import as_validation
from rules.services import campaigns
from rules.widgets import SuggestingInput

GAMEBOOK_RULES = ("combat_system", "gear_on_skill_checks", "hits_always_hurt")
CRUSADER_RULES = (
    "criticals",
    "initiative_each_round",
    "armour_with_parry",
    "defeat_is_death",
    "morale",
)


def switch(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class NewCampaignForm(forms.ModelForm[Campaign]):
    game = forms.ChoiceField(choices=Game.choices(), help_text="It cannot be changed later.")
    era = forms.ChoiceField(choices=Era.choices(), required=False, help_text="For C&K only.")

    def clean(self) -> None:
        data = self.cleaned_data
        data["era"] = (
            "" if data.get("game") == Game.GAMEBOOK else data.get("era") or Era.FANTASY.value
        )


class CampaignForm(MergingModelForm):
    gear_on_skill_checks = switch("Gear's Skill bonus counts on Skill checks too")
    hits_always_hurt = switch("A hit always does at least 1")
    criticals = forms.TypedChoiceField(
        choices=Criticals.choices(), coerce=Criticals, help_text="Rolls of all sixes or all ones."
    )
    initiative_each_round = switch("Roll initiative each round")
    armour_with_parry = switch("Armour Class counts with a parry")
    defeat_is_death = switch("At 0 Hit Points a fighter is dead, not just defeated")
    morale = switch("A foe at a third of its Hit Points may yield")
    new_referee = forms.CharField(
        label="Add a co-referee", required=False, help_text="The name that they sign in with."
    )
    dismissed = forms.ModelMultipleChoiceField(
        Member.objects.none(),
        label="Make these co-referees players",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    class Meta:
        widgets = {"races": forms.CheckboxSelectMultiple}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        campaign = self.instance
        fields: dict[str, Any] = self.fields
        self.initial.update(asdict(campaign.options))
        fields["dismissed"].queryset = co_referees(campaign)
        players = campaign.members.filter(is_referee=False, user__is_guest=False)
        fields["new_referee"].widget = SuggestingInput(
            players.values_list("user__username", flat=True)
        )
        other_games_rules = CRUSADER_RULES if campaign.is_gamebook else GAMEBOOK_RULES
        for name in other_games_rules:
            fields.pop(name, None)
        if not campaign.is_gamebook:
            fields["era"].required = True
            fields["races"].queryset = Race.objects.filter(
                rulebook=campaign.rulebook_id, retired=False
            )
            fields["races"].widget.can_add_related = False

    def clean_new_referee(self) -> User | None:
        name = self.cleaned_data["new_referee"]
        user = find_account(User.normalize_username(name)) if name else None
        if name and not (user and user.is_active):
            raise forms.ValidationError(f"No account is called “{name}”. They must sign up first.")
        if user:
            as_validation(lambda: campaigns.require_seat_for(self.instance, user))
        return user

    def settings(self) -> dict[str, Any]:
        data, options = self.cleaned_data, self.instance.options
        rules = {name: data[name] for name in asdict(options) if name in data}
        own = (field.name for field in Campaign._meta.concrete_fields)
        return {n: data[n] for n in own if n in self.changed_data} | {
            "options": replace(options, **rules)
        }


def co_referees(campaign: Campaign) -> QuerySet[Member]:
    return campaign.members.filter(is_referee=True).exclude(user=campaign.referee_id)


@admin.register(Campaign)
class CampaignAdmin(OwnRows):
    list_display = ("name", "game", "era")
    search_fields = ("name",)
    new_form = NewCampaignForm
    new_fields: tuple[str, ...] = ("name", "game", "era")

    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Never: it is closed from its party screen, which first returns the characters to solo."""
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        return refereed_by(request.user).order_by("-pk")

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        return super().get_form(
            request, obj, change, form=CampaignForm if obj else self.new_form, **kwargs
        )

    def get_fieldsets(self, request: HttpRequest, obj: Campaign | None = None) -> Any:
        if obj is None:
            return [(None, {"fields": self.new_fields})]
        world = () if obj.is_gamebook else ("era", "races")
        later = "Characters keep what they have, and a fight the rules that it began with."
        rules = GAMEBOOK_RULES if obj.is_gamebook else CRUSADER_RULES
        referees = ("new_referee", "dismissed") if co_referees(obj).exists() else ("new_referee",)
        return [
            (None, {"fields": ("name",)}),
            ("New characters", {"fields": (*world, "starting_money", "rerolls")}),
            ("House rules", {"fields": rules, "description": later}),
            ("At the table", {"fields": ("typed_dice", "hide_foes", "shows_odds", "shop_is_open")}),
            ("Referees", {"fields": referees}),
        ]

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        user = ensure_user(request)
        if not change:
            limits.COSTLY.spend(request)
            campaigns.create_group_campaign(obj, user)
            return
        campaigns.change_campaign(obj, user, **form.settings())
        form.cleaned_data["dismissed"].update(is_referee=False)
        if form.cleaned_data["new_referee"]:
            campaigns.appoint_referee(obj, form.cleaned_data["new_referee"])

    def response_post_save_add(self, request: HttpRequest, obj: Campaign) -> Any:
        return self.response_post_save_change(request, obj)

    def response_post_save_change(self, request: HttpRequest, obj: Campaign) -> Any:
        return redirect("admin:index")
