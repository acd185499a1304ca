"""Crusaders & Kings combat (C4, C21-C30, C33, C35-C41)."""

from typing import get_args

from rules.engine.fight.registry import CombatSystem
from rules.engine.systems.crusaders.events import CrusaderEvent
from rules.engine.systems.crusaders.fight import CrusadersFight
from rules.engine.terms import Game

SYSTEM = CombatSystem(
    game=Game.CRUSADERS,
    state=CrusadersFight,
    events=get_args(CrusaderEvent),
    foe_needs=("melee", "damage"),
    has_targets=True,
    has_surprise=True,
    foes_choose=True,
    odds_chain="rules.engine.odds.crusaders_party:PartyChain",
    odds_tactics="Fighters keep their weapon and target, attack until they miss, and parry when "
    "they may and it is as good as dodging. Nobody charges, flees, heals or uses a gift.",
)
