"""Admin for the foes of both games."""

from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from characters.templatetags.faces import emblem, portrait_html
from combat.admin.pasting import PastingAdmin
from combat.models import CrusadersEncounter, CrusadersFoe, GamebookEncounter, GamebookFoe
from combat.services.portraits import find_portraits, store_portrait
from rules.admin.base import RowForm, stat_block
from rules.admin.uploads import PictureUploadMixin
from rules.engine.terms import Game
from rules.services.pictures import data_url
from rules.widgets import PortraitField

HINTS = {
    "skill": "A new hero has about 11.",
    "life_points": "A new hero has about 13.",
    "hit_points": "A bandit has 16.",
    "armour_class": "Added to every defence.",
    "proficiency": "Added to its attack and damage.",
}


EXAMPLES = {
    Game.GAMEBOOK: "Drains 1 Psi\nGives Poisoned\nRegains 1",
    Game.CRUSADERS: "Power: Fiery breath (inborn), Aim 6D, Damage 4D, all, every 3 rounds\n"
    "Power: Dread (demonic), resist mind 12, afraid 3 turns, once\nRegains 2, never yields",
}


class AbilitiesField(forms.CharField):
    """Shows each of a foe's abilities on a line of its own."""

    def prepare_value(self, value: Any) -> str:
        return str(value or "").replace("; ", "\n")

    def to_python(self, value: Any) -> str:
        lines = str(value or "").replace("\r", "").replace(",\n", ", ").split("\n")
        return super().to_python("; ".join(filter(None, map(str.strip, lines)))) or ""


class FoeForm(PictureUploadMixin, RowForm):
    removal_field = "remove_portrait"

    abilities = AbilitiesField(required=False, widget=forms.Textarea({"rows": 3}))
    upload = PortraitField(label="A portrait", required=False)
    remove_portrait = forms.BooleanField(label="Remove the portrait", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if field := self.fields.get("abilities"):
            field.widget.attrs["placeholder"] = EXAMPLES[self.instance.GAME]
        for name, hint in HINTS.items():
            if field := self.fields.get(name):
                field.help_text = format_html("{} {}", hint, field.help_text)


class FoeAdmin(PastingAdmin):
    form = FoeForm
    readonly_fields = (*PastingAdmin.readonly_fields, "face", "in_words")
    starting_values: ClassVar[dict[str, Any]]
    """What a new foe's form holds: a fair match for a new character."""

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return self.starting_values | super().get_changeform_initial_data(request)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        picture: tuple[str, ...] = ("face", "name", "upload") if obj else ("name", "upload")
        if obj and obj.portrait:
            picture += ("remove_portrait",)
        return (stat_block(None, picture), *super().get_fieldsets(request, obj))

    @admin.display(description="Face")
    def face(self, foe: GamebookFoe | CrusadersFoe) -> str:
        portrait = find_portraits(foe.rulebook_id, [foe.portrait]).get(foe.portrait)
        return portrait_html(data_url(portrait)) if portrait else emblem(foe.name, is_foe=True)

    @admin.display(description="As saved, in plain words")
    def in_words(self, foe: GamebookFoe | CrusadersFoe) -> str:
        # A refused form has put its own text on the row.
        saved = type(foe).objects.filter(pk=foe.pk).first() if foe.pk else None
        words = saved.own_abilities.in_words if saved else ()
        return format_html_join("", "<div>{}</div>", zip(words)) or "It has no abilities."

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if upload := form.cleaned_data["upload"]:
            obj.portrait = store_portrait(obj.rulebook, upload)
        elif form.cleaned_data["remove_portrait"]:
            obj.portrait = ""
        elif "_saveasnew" in request.POST and request.resolver_match:
            original = self.get_object(request, request.resolver_match.kwargs.get("object_id", ""))
            obj.portrait = original.portrait if original else ""
        super().save_model(request, obj, form, change)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Name the encounters that block a deletion.

        Django would list the rows that tie the foe to them, which show only the foe's own name.
        """
        *rest, protected = super().get_deleted_objects(objs, request)
        if protected:
            protected = [
                format_html(
                    'The encounter <a href="{}">{}</a>',
                    reverse(f"admin:combat_{each._meta.model_name}_change", args=[each.pk]),
                    each,
                )
                for each in self.encounters_with(objs)
            ]
        return *rest, protected

    def encounters_with(self, foes: Any) -> list[Any]:
        model: Any = GamebookEncounter if self.model is GamebookFoe else CrusadersEncounter
        return list(model.objects.filter(members__foe__in=foes).distinct())

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """Save, and warn if the foe now lacks something that one of its encounters needs."""
        super().save_related(request, form, formsets, change)
        for encounter in self.encounters_with([form.instance]):
            pages: Any = self.admin_site.get_model_admin(type(encounter))
            pages.warn_if_not_offered(request, encounter)


@admin.register(GamebookFoe)
class GamebookFoeAdmin(FoeAdmin):
    list_display = ("skill", "life_points", "damage", "reduction")
    starting_values = {"skill": 9, "life_points": 8, "damage": 3}
    fieldsets = (
        stat_block("In a fight", ("skill", "life_points", "damage", "reduction", "strength")),
        stat_block(None, ("abilities", "in_words")),
        stat_block(None, ("retired", "unmarked_values")),
    )


@admin.register(CrusadersFoe)
class CrusadersFoeAdmin(FoeAdmin):
    list_display = ("hit_points", "armour_class", "attack_dice", "damage")
    starting_values = {
        "hit_points": 14,
        "melee": "3D",
        "dodge": "3D",
        "run": "3D",
        "damage": "1D+1",
    }
    fieldsets = (
        stat_block(
            "Statistics",
            (
                *("hit_points", "armour_class", "aim", "melee", "hand_to_hand"),
                *("dodge", "parry", "run", "perception"),
            ),
            description="In dice: 2D is weak, 3D+1 able and 5D deadly. "
            "A blank one is an action that it cannot take.",
        ),
        stat_block("Weapon", ("weapon", "attack", "damage", "proficiency", "iron", "natural")),
        stat_block(
            None,
            ("abilities", "in_words"),
            ("power", "source", "eras", "retired", "unmarked_values"),
        ),
    )
