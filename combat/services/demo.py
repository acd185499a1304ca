"""Sample characters with some play behind them, made through the same services as any."""

import secrets
from dataclasses import dataclass

from django.db import transaction

from characters.models import Character
from characters.services.journal import Author
from characters.services.sheets import build_sheet
from characters.services.surprise import surprise_character
from combat.services import bestiary, fights
from haven.accounts.models import User
from rules.engine.fight.events import Outcome
from rules.engine.terms import Era, Game

PLAYERS = 2


@dataclass(frozen=True)
class Account:
    username: str
    password: str


@transaction.atomic
def add_demo() -> tuple[Account, list[Account]]:
    """Returns the referee's account and the players'."""
    tag, random = secrets.token_hex(2), secrets.SystemRandom()
    referee = Account(f"referee-{tag}", secrets.token_urlsafe(12))
    User.objects.create_superuser(referee.username, password=referee.password)
    players = [Account(f"player{n + 1}-{tag}", secrets.token_urlsafe(12)) for n in range(PLAYERS)]
    for player in players:
        user = User.objects.create_user(player.username, password=player.password)
        for game in Game:
            _skirmish(surprise_character(user, game, random, era=Era.FANTASY))
    return referee, players


def _skirmish(character: Character) -> None:
    """A fight with the weakest foe, left before it can be lost."""
    foes = bestiary.foes_for(character.campaign)
    if not foes:
        return
    author = Author(character.owner)
    encounter = bestiary.encounter_of(character.campaign, [foes[0].spec()])
    participant = fights.start_fight(character, author, encounter).participants.get()
    if not participant.fight.outcome:
        fights.run_fight(participant, author, build_sheet(character).life * 2 // 3)
    if not participant.fight.outcome:
        fights.leave_fight(participant, author, Outcome.SPARED)
