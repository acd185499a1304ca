"""The admin pages for people and handouts."""

from typing import Any

from django import forms
from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html

from characters.forms.fields import ProseField
from characters.templatetags.faces import emblem, portrait_html
from combat.services.portraits import store_portrait
from haven.evenings.admin.base import PreparedAdmin
from haven.evenings.forms.base import PictureField
from haven.evenings.models import Handout, Person
from haven.evenings.services import cast, prepared
from haven.evenings.services.pictures import store_picture
from rules.admin.merging import MergingModelForm
from rules.admin.uploads import PictureUploadMixin
from rules.engine.adventures.parsing.scenes import read_statistics
from rules.engine.stat_blocks.writing import stat_block
from rules.engine.terms import Game
from rules.engine.words import folded
from rules.models import Campaign
from rules.models.fields import as_validation
from rules.widgets import PortraitField

EXAMPLES = {
    Game.GAMEBOOK: "Skill 8, Life Points 9, Damage 2",
    Game.CRUSADERS: "Hit Points 14, Melee 3D, Dodge 2D+1, Damage 1D+1",
}


class PreparedForm(PictureUploadMixin, MergingModelForm):
    campaign: Campaign
    removal_field = "remove_picture"

    remove_picture = forms.BooleanField(label="Remove the picture", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.campaign = self.campaign
        if not self.instance.pk:
            self.fields["remove_picture"].widget = forms.HiddenInput()
        for field in self.fields.values():
            if isinstance(field.widget, forms.Textarea):
                field.widget.attrs["rows"] = 4

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = type(self.instance).objects.filter(campaign=self.campaign)
        if folded(name) != folded(self.instance.name):
            as_validation(lambda: prepared.require_room(others.exclude(pk=self.instance.pk), name))
        return name


class PersonForm(PreparedForm):
    upload = PortraitField(label="A portrait", required=False)
    statistics = ProseField(required=False, help_text="Only if they may fight. Abilities go below.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        foe = self.instance.foe
        self.initial["statistics"] = stat_block(foe) if foe else ""
        self.fields["statistics"].widget.attrs["placeholder"] = EXAMPLES[Game(self.campaign.game)]

    def clean_statistics(self) -> str:
        text: str = self.cleaned_data["statistics"]
        if "statistics" in self.changed_data:
            name, reader = self.cleaned_data.get("name", "It"), cast.foe_reader(self.campaign)
            foe = as_validation(lambda: read_statistics(name, text, reader)) if text else None
            self.instance.foe = foe
        return text

    def save(self, commit: bool = True) -> Any:
        if jpeg := self.cleaned_data["upload"]:
            self.instance.portrait = store_portrait(self.campaign.rulebook, jpeg)
        elif self.cleaned_data["remove_picture"]:
            self.instance.portrait = ""
        return super().save(commit)


class HandoutForm(PreparedForm):
    upload = PictureField(label="A picture", required=False)

    class Meta:
        widgets = {"holders": forms.CheckboxSelectMultiple}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        holders: Any = self.fields["holders"]
        holders.queryset, holders.help_text = self.campaign.members.filter(is_referee=False), ""

    def save(self, commit: bool = True) -> Any:
        if jpeg := self.cleaned_data["upload"]:
            self.instance.picture = store_picture(self.campaign, jpeg)
        elif self.cleaned_data["remove_picture"]:
            self.instance.picture = ""
        return super().save(commit)


@admin.register(Person)
class PersonAdmin(PreparedAdmin):
    form = PersonForm
    fields = (
        *("face", "name", "known", "secret", "role", "is_met"),
        *("upload", "remove_picture", "statistics", "wounds"),
    )
    readonly_fields = ("face",)
    list_display = ("name", "role", "is_met", "wounds")
    search_fields = ("name",)

    def face(self, person: Person) -> str:
        if not person.portrait:
            return emblem(person.name)
        return portrait_html(
            reverse("evenings:picture", args=[person.campaign_id, person.portrait])
        )


@admin.register(Handout)
class HandoutAdmin(PreparedAdmin):
    form = HandoutForm
    fields = (
        "name",
        "text",
        "present_picture",
        "upload",
        "remove_picture",
        "is_for_all",
        "holders",
    )
    readonly_fields = ("present_picture",)
    list_display = ("name", "is_for_all")
    search_fields = ("name",)

    def present_picture(self, handout: Handout) -> str:
        if not handout.picture:
            return "None"
        url = reverse("evenings:picture", args=[handout.campaign_id, handout.picture])
        return format_html('<img src="{}" alt="" width="240">', url)
