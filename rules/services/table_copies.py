"""Copies every table of one rulebook into an empty one."""

from collections import defaultdict
from typing import Any

from django.db import transaction

from rules.engine.errors import RuleError
from rules.models import Rulebook
from rules.services.catalogue import TABLES

NewIds = dict[Any, dict[int, int]]
"""For each model, the id of each row's copy."""


@transaction.atomic
def copy_tables(source: Rulebook, target: Rulebook) -> None:
    """The copies refer to one another as the rows do."""
    new_ids: NewIds = defaultdict(dict, {Rulebook: {source.pk: target.pk}})
    for table in TABLES:
        if table.game == source.game:
            rows = list(table.rows(source).prefetch_related(None))
            _copy_rows(table.model, rows, new_ids)
            for field in table.model._meta.many_to_many:
                links = field.remote_field.through
                own = {f"{field.m2m_field_name()}__in": list(new_ids[table.model])}
                _copy_rows(links, list(links.objects.filter(**own).order_by("pk")), new_ids)


def _copy_rows(model: Any, rows: list[Any], new_ids: NewIds) -> None:
    old_ids = [row.pk for row in rows]
    keys = [field for field in model._meta.concrete_fields if field.is_relation]
    for row in rows:
        row.pk = None
        for key in keys:
            if (old := getattr(row, key.attname)) is not None:
                if old not in new_ids[key.related_model]:
                    raise RuleError("The tables were changed just now by someone else. Try again.")
                setattr(row, key.attname, new_ids[key.related_model][old])
    model.objects.bulk_create(rows)
    new_ids[model] |= zip(old_ids, (row.pk for row in rows), strict=True)
