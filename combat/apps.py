from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"
    verbose_name = "Bestiary"

    def ready(self) -> None:
        from characters.services.undo import register_undo
        from combat.services.catalogue import BESTIARY
        from combat.services.refereeing import undo_step
        from rules.services.catalogue import TABLES

        register_undo("fight", undo_step)
        TABLES.extend(table for table in BESTIARY if table not in TABLES)
