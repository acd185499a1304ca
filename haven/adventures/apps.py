"""Registers plays as parts of a sheet, and installs the starter adventures after `migrate`."""

from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class AdventuresConfig(AppConfig):
    name = "haven.adventures"

    def ready(self) -> None:
        from characters.services.sheet_parts import SheetPart, register_part
        from characters.services.stories import register_stories
        from haven.adventures.models import Play, Visit
        from haven.adventures.services.stories import find_story

        register_part(SheetPart("plays", Play, bookmarked=True))
        register_part(SheetPart("visits", Visit, bookmarked=True))
        register_stories(find_story)
        post_migrate.connect(_install_starters, sender=self)


def _install_starters(**kwargs: Any) -> None:
    from haven.adventures.services.starters import install_starters
    from rules.apps import pending_migrations

    if not pending_migrations():
        install_starters()
