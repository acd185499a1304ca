"""Shows, on a race's or a profession's page, what a new character of it would come to."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.loader import render_to_string

from rules.admin.base import NamedRowAdmin, campaign_of, stat_block
from rules.engine.crusader import Crusader
from rules.engine.terms import Attribute
from rules.models import Age, Profession, Race
from rules.models.rulebook import on_offer

MOST_SHOWN = 30


class OutcomesAdmin(NamedRowAdmin):
    readonly_fields = (*NamedRowAdmin.readonly_fields, "characters")

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        first, last = ("name", "eras"), ("retired", "unmarked_values")
        table_one = (*map(str, Attribute), "hit_points")
        placed = {*first, *table_one, *last, "characters"}
        rest = [name for name in self.get_fields(request, obj) if name not in placed]
        outcomes = [("A new character comes to", {"fields": ["characters"]})] if obj else []
        return [stat_block(None, first, table_one, rest, last), *outcomes]

    @admin.display(description="Characters")
    def characters(self, row: Race | Profession) -> str:
        """A table with a line for each profession of a race, or each race of a profession."""
        # A refused form has put its own values on the row.
        row = type(row).objects.get(pk=row.pk)
        ages = on_offer(Age.objects.all(), row.rulebook_id, "")
        # The age that changes least shows the row's own numbers best.
        age = min(ages, key=lambda each: sum(map(abs, each.pips.values())), default=None)
        if age is None:
            return "No age is on offer, so no character can be made."
        lines = [
            (name, Crusader(race=race.spec(), profession=profession.spec(), age=age.spec()))
            for name, race, profession in _pairings(row)[:MOST_SHOWN]
        ]
        return render_to_string("admin/outcomes.html", {"age": age, "lines": lines})


def _pairings(row: Race | Profession) -> list[tuple[str, Race, Profession]]:
    """Each race and profession that include the row, under the name of the other one."""
    where = row.rulebook_id, campaign_of(row.rulebook).era
    if isinstance(row, Race):
        return [(each.name, row, each) for each in on_offer(Profession.objects.all(), *where)]
    races = Race.objects.select_related("language").prefetch_related("traits")
    return [(each.name, each, row) for each in on_offer(races, *where)]
