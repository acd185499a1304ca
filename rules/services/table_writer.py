"""Writes a file's lines into a table: all of them, or none."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F

from rules.engine.errors import RuleError
from rules.models import Rulebook
from rules.services import table_plan
from rules.services.catalogue import Table
from rules.services.table_files import Line


def write_lines(
    table: Table, rulebook: Rulebook, lines: Sequence[Line], *, whole: bool, preview: bool = False
) -> table_plan.Report:
    """Write the lines into a table, and report what changed. With `preview`, only report.

    With `whole`, rows that the lines leave out are retired, or deleted if they cannot be. In a
    table of child rows, the lines for a race or an encounter replace all the rows that it had.
    """
    plan = table_plan.TablePlan(table, rulebook)
    for line in lines:
        plan.add_line(line)
    plan.remove_rest(whole=whole)
    if preview and not table.is_checked_whole:
        return plan.report
    with transaction.atomic():
        _lock_unchanged(plan)
        _save(plan)
        table.after_writing(rulebook)
        if all(line.origins is None for line in lines):
            table.check_whole(rulebook)
        transaction.set_rollback(preview)
    return plan.report


def _lock_unchanged(plan: table_plan.TablePlan) -> None:
    """Keep other imports out, and make sure that the table has the rows that were planned for."""
    Rulebook.objects.filter(pk=plan.rulebook.pk).update(name=F("name"))
    ids = plan.table.rows(plan.rulebook).prefetch_related(None).values_list("pk", flat=True)
    if set(ids) != plan.ids_seen:
        raise RuleError("The table was changed just now by someone else. Try again.")


def _save(plan: table_plan.TablePlan) -> None:
    rows = plan.table.model.objects
    fields = [field.name for field in rows.model._meta.concrete_fields if not field.primary_key]
    rows.filter(pk__in=[row.pk for row in plan.to_delete]).delete()
    # Many times quicker than `bulk_update`, which builds an expression for each value.
    rows.bulk_create(
        plan.to_update, update_conflicts=True, unique_fields=["pk"], update_fields=fields
    )
    rows.bulk_create(plan.to_add)
    for row, name, linked in plan.to_link:
        getattr(row, name).set(linked)
