from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        post_migrate.connect(_install_bestiary, sender=self)


def _install_bestiary(**kwargs: Any) -> None:
    from combat.services.starters import install_bestiary
    from rules.services.starters import fully_migrated

    if fully_migrated():
        install_bestiary()
