"""Admin for encounters. Each is edited on one page, and checked as a whole before it is saved."""

from typing import Any

from django.contrib import admin
from django.forms import BaseInlineFormSet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from combat.admin.pasting import PastingAdmin
from combat.models import (
    Band,
    CrusadersEncounter,
    CrusadersMember,
    GamebookEncounter,
    GamebookMember,
    SpecialResult,
)
from combat.pages import odds_runner_for
from combat.services import balancing, bestiary
from combat.templatetags.odds import chance
from rules.admin.scope import PartInline, open_rulebook
from rules.engine.encounters import check_size
from rules.engine.errors import RuleError
from rules.engine.terms import SystemName
from rules.models import Campaign
from rules.models.fields import as_validation


class Rows(BaseInlineFormSet[Any, Any, Any]):
    """An inline formset whose rows can be checked together."""

    def kept(self) -> list[Any] | None:
        """The rows as they would be saved, or None if one of them has errors of its own."""
        if any(self.errors):
            return None
        filled = (form for form in self.forms if form.instance.pk or form.has_changed())
        return [form.instance for form in filled if not form.cleaned_data.get("DELETE")]


class MemberRows(Rows):
    def clean(self) -> None:
        super().clean()
        if (members := self.kept()) is not None:
            as_validation(lambda: check_size(sum(member.count for member in members)))
            # Inlines are checked in order and share their parent, so the bands find these here.
            self.instance.checked_members = members


class BandRows(Rows):
    def clean(self) -> None:
        super().clean()
        members, bands = getattr(self.instance, "checked_members", None), self.kept()
        if members and bands is not None:
            as_validation(lambda: _check(self.instance, members, bands))


def _check(encounter: GamebookEncounter, members: list[GamebookMember], bands: list[Band]) -> None:
    spec = encounter.spec_with(members, bands)
    if spec.system == SystemName.ALTERNATIVE and not bands:
        raise RuleError("Alternative combat needs bands that cover 2 to 12.")
    spec.check(spec.system or (SystemName.ALTERNATIVE if bands else SystemName.HYBRID))


class MemberInline(PartInline):
    formset = MemberRows
    fields = ("foe", "count", "name")
    extra = 1


class CrusadersMemberInline(MemberInline):
    model = CrusadersMember


class GamebookMemberInline(MemberInline):
    model = GamebookMember
    verbose_name_plural = "Foes (in Hybrid they fall in this order)"


class BandInline(PartInline):
    model = Band
    formset = BandRows
    extra = 2
    verbose_name_plural = "Bands of the 2d6 roll (Alternative only): each stage covers 2 to 12"


class SpecialResultInline(PartInline):
    model = SpecialResult
    verbose_name_plural = "Special results (Hybrid only)"


class EncounterAdmin(PastingAdmin):
    """Lists encounters, each with the odds that the campaign's party has against it."""

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing: Any = super().get_changelist_instance(request)
        campaign = Campaign.objects.filter(
            rulebook=open_rulebook(request, self.game), rulebook__is_starter=False
        ).first()
        if campaign:
            rows = [row for row in listing.result_list if not row.retired]
            answers = balancing.against_party(
                campaign, balancing.party_of(campaign), rows, odds_runner_for(request)
            )
            for row, (_, odds) in answers.items():
                row.odds = (campaign, odds)
            listing.systems = dict.fromkeys(system for system, _ in answers.values())
        return listing

    def reasons_not_offered(self, campaign: Campaign, rows: list[Any]) -> dict[Any, str]:
        """Map each encounter that players cannot start to the reason.

        One that lacks what its system needs is still listed for them, with the reason in place of
        its start button.
        """
        offered = {row.pk: row for row in bestiary.encounters_for(campaign)}
        reasons = {
            row: bestiary.why_unfightable(offered[row.pk], campaign.combat_system)
            if row.pk in offered
            else f"Its foes are not of the {campaign.era} era."
            for row in rows
        }
        return {row: reason for row, reason in reasons.items() if reason}

    @admin.display(description="The party's chance")
    def odds(self, row: Any) -> str:
        if not hasattr(row, "odds"):
            return "–"
        campaign, odds = row.odds
        url = reverse("combat:encounter_odds", args=[campaign.pk, row.pk])
        words = chance(odds).replace("…", "Work it out")
        return format_html('<a href="{}">{}</a>', url, words)


@admin.register(GamebookEncounter)
class GamebookEncounterAdmin(EncounterAdmin):
    list_display = ("odds", "system")
    inlines = (GamebookMemberInline, BandInline, SpecialResultInline)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        form.instance.rename_in_bands()


@admin.register(CrusadersEncounter)
class CrusadersEncounterAdmin(EncounterAdmin):
    list_display = ("odds", "surprised")
    inlines = (CrusadersMemberInline,)
