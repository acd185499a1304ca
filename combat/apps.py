"""Registers fights with undo and redo, and the bestiary with a rulebook's tables."""

from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"
    verbose_name = "Bestiary"

    def ready(self) -> None:
        from characters.services.redo import register_redo
        from characters.services.undo import register_undo
        from combat.services.catalogue import BESTIARY
        from combat.services.redo import redo_step
        from combat.services.refereeing import undo_step
        from rules.services.catalogue import TABLES

        register_undo("fight", undo_step)
        register_redo("fight", redo_step)
        TABLES.extend(table for table in BESTIARY if table not in TABLES)
