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
from rules.engine.terms import Game
from rules.models import Rulebook
from rules.services.starters import load_table

# Each game's foes come first, and a table comes after those that it refers to.
BESTIARIES: dict[Game, dict[str, type[models.Model]]] = {
    Game.GAMEBOOK: {
        "gamebook-foes": GamebookFoe,
        "gamebook-encounters": GamebookEncounter,
        "gamebook-members": GamebookMember,
        "gamebook-bands": Band,
    },
    Game.CRUSADERS: {
        "crusaders-foes": CrusadersFoe,
        "crusaders-encounters": CrusadersEncounter,
        "crusaders-members": CrusadersMember,
    },
}


@transaction.atomic
def install_bestiary() -> None:
    for game, tables in BESTIARIES.items():
        if Rulebook.starter(game).first_install("bestiary"):
            for table, model in tables.items():
                load_table(table, model)
