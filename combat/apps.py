from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from characters.services.undo import register_undo
        from combat.services.fights import undo_step

        register_undo("fight", undo_step)
        post_migrate.connect(_install_bestiary, sender=self)


def _install_bestiary(**kwargs: Any) -> None:
    from combat.services.starters import install_bestiary
    from rules.services.starters import fully_migrated

    if fully_migrated():
        install_bestiary()
