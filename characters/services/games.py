"""Finds the rules of a campaign's game."""

from characters.services.base_game import GameRules
from characters.services.crusaders.game import CrusadersRules
from characters.services.gamebook.game import GamebookRules
from rules.models import Campaign


def game_of(campaign: Campaign) -> GameRules:
    return GamebookRules() if campaign.is_gamebook else CrusadersRules()
