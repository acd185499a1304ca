from django.db import models, transaction

from combat.models import (
    Band,
    CrusadersEncounter,
    CrusadersFoe,
    CrusadersMember,
    GamebookEncounter,
    GamebookFoe,
    GamebookMember,
)
from rules.services.starters import load_table

# Each game's foes come first, and a table comes after those that it refers to.
BESTIARIES: list[dict[str, type[models.Model]]] = [
    {
        "gamebook-foes": GamebookFoe,
        "gamebook-encounters": GamebookEncounter,
        "gamebook-members": GamebookMember,
        "gamebook-bands": Band,
    },
    {
        "crusaders-foes": CrusadersFoe,
        "crusaders-encounters": CrusadersEncounter,
        "crusaders-members": CrusadersMember,
    },
]


@transaction.atomic
def install_bestiary() -> None:
    """Fill a game's bestiary if it is empty."""
    for tables in BESTIARIES:
        if not any(model._default_manager.exists() for model in tables.values()):
            for table, model in tables.items():
                load_table(table, model)
