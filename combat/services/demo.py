"""Adds a sample campaign of each game, with some play behind it, through the usual services."""

import secrets
from dataclasses import dataclass

from django.db import transaction

from characters.services import actions
from characters.services.creation.surprise import surprise_character
from characters.services.journal import Author
from characters.services.party import queries
from characters.services.party.secrets import add_private_note
from characters.services.sheets import build_sheet
from combat.models.fights import fighter_id
from combat.services import bestiary, fights
from haven.accounts.models import User
from rules.engine.fight.events import Outcome
from rules.engine.terms import Era, Game
from rules.models import Campaign
from rules.services.campaigns import create_group_campaign, join_campaign

PLAYERS = 2


@dataclass(frozen=True)
class Account:
    username: str
    password: str


@transaction.atomic
def add_demo() -> tuple[Account, list[Account]]:
    """Create the campaigns, and return the referee's account and the players'."""
    tag = secrets.token_hex(2)
    names = ["referee", *(f"player{number + 1}" for number in range(PLAYERS))]
    accounts = [Account(f"{name}-{tag}", secrets.token_urlsafe(12)) for name in names]
    referee, *players = (
        User.objects.create_user(a.username, password=a.password) for a in accounts
    )
    for campaign in (
        Campaign(name="The Pilgrims' Road", game=Game.CRUSADERS.value, era=Era.FANTASY.value),
        Campaign(name="The Sunken Stair", game=Game.GAMEBOOK.value),
    ):
        create_group_campaign(campaign, referee)
        for player in players:
            join_campaign(campaign, player, str(player))
            surprise_character(player, campaign.game, secrets.SystemRandom(), group=campaign)
        _play(campaign, Author(referee))
    return accounts[0], accounts[1:]


def _play(campaign: Campaign, author: Author) -> None:
    """Fight two of the weakest foe, stop before the fight can be lost, and give a reward."""
    characters, foes = list(queries.playing_characters(campaign)), bestiary.foes_for(campaign)
    if foes:
        first, encounter = characters[0], bestiary.encounter_of(campaign, [foes[0].spec()] * 2)
        fight = fights.start_fight(campaign, characters, author, encounter)
        if not fight.outcome and (life := build_sheet(first).life):
            fights.run_fight(fight, Author(author.user), fighter_id(first.pk), life * 2 // 3)
        if not fight.outcome:
            fights.leave_fight(fight, Author(author.user), Outcome.SPARED)
    for character in queries.playing_characters(campaign):
        actions.change_money(character, author, 15, "The miller's thanks")
    add_private_note(campaign, author, "The miller knows more than he says.")
