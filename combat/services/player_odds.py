"""The odds that a player sees: in a fight, and in the shop."""

from copy import copy
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from msgspec.structs import replace

from characters.services.sheets import Sheet
from combat.models import Step
from combat.services import bestiary
from combat.services.fights import unrolled_fight_maker
from combat.services.loaded_fight import LoadedFight, fighter_from
from combat.services.odds_runner import OddsRunner, WhenBusy
from haven.accounts.models import User
from haven.queries import compiled_once
from rules.engine.fight import driver
from rules.engine.fight.choices import Action, Choice, Prompt
from rules.engine.fight.events import Outcome
from rules.engine.fight.fighter import Side
from rules.engine.fight.state import FightState
from rules.engine.items import Item, Owned, Supply, wearing
from rules.engine.odds.chain import USUAL
from rules.engine.odds.result import Odds
from rules.engine.odds.slices import OddsQuestion
from rules.models import Campaign, Rulebook
from rules.services import tables

MOST_CHOICES = 9
STEPS_CHARTED = 60
QUIVER = 20
CHARTED_WITHIN = 0.05


@dataclass(frozen=True)
class OptionOdds:
    key: str
    label: str
    odds: Odds | None


def may_see_odds(campaign: Campaign, user: Any) -> bool:
    return (campaign.shows_odds and not campaign.hide_foes) or campaign.is_refereed_by(user)


def in_fight(
    loaded: LoadedFight, actor: str, runner: OddsRunner
) -> tuple[Odds | None, list[OptionOdds]]:
    """The odds from here, and after each thing that the actor could do."""
    state = loaded.state
    prompt = driver.prompt_for(state, actor)
    choices = _choices(state, prompt) if prompt else {}
    # Asked apart, because the whole table shares the first question.
    (now,) = runner.ask([OddsQuestion(state, best_play=True)], WhenBusy.ROUGHLY)
    others = [OddsQuestion(state, choice) for choice in choices.values() if choice]
    is_party = len(state.standing(Side.HEROES)) > 1
    answers = runner.ask(others, WhenBusy.WAIT if is_party else WhenBusy.ROUGHLY)
    if now and now.margin < CHARTED_WITHIN and not now.too_large:
        _store_chance(loaded, now.win)
    return now, [
        OptionOdds(*name, answers.pop(0) if choice else now) for name, choice in choices.items()
    ]


def chance_history(loaded: LoadedFight) -> list[float]:
    """The chance to win at each move whose odds somebody has looked at."""
    fight = loaded.fight
    ending = {Outcome.WON.value: [1.0], Outcome.LOST.value: [0.0]}.get(fight.outcome, [])
    return [*reversed([chance or 0.0 for chance in _chances(fight.pk)]), *ending]


@compiled_once
def _chances(fight: int) -> QuerySet[Step, float | None]:
    steps = Step.objects.filter(fight=fight).exclude(chance=None)
    return steps.reverse().values_list("chance", flat=True)[:STEPS_CHARTED]


def _store_chance(loaded: LoadedFight, chance: float) -> None:
    """Store the chance on the latest step, unless the fight has moved on meanwhile."""
    fight = loaded.fight
    for pk, known in _latest_chance(fight.pk, fight.version):
        if known != chance:
            fight.steps.filter(pk=pk, fight__version=fight.version).update(chance=chance)


@compiled_once
def _latest_chance(fight: int, version: int) -> QuerySet[Step, tuple[int, float | None]]:
    steps = Step.objects.filter(fight=fight, fight__version=version)
    return steps.reverse().values_list("pk", "chance")[:1]


def _choices(state: FightState[Any], prompt: Prompt) -> dict[tuple[str, str], Choice | None]:
    """The choices worth comparing, by key and label.

    The usual choice is given as None, because its odds are the fight's own.
    """
    usual = prompt.complete(state.suggest(prompt, USUAL))
    choices = {(each.value, each.label): replace(usual, action=each) for each in prompt.actions}
    if usual.action in (Action.FIGHT, Action.ATTACK) and len(state.standing(Side.HEROES)) == 1:
        for field, picks, verb in (
            ("weapon", prompt.weapons, "Use"),
            ("target", prompt.targets, "Turn on"),
        ):
            for pick in picks:
                if not pick.barred and pick.key != getattr(usual, field):
                    choices[pick.key, f"{verb} {pick.name}"] = replace(usual, **{field: pick.key})
    legal = [(name, c) for name, c in choices.items() if driver.allows(state, c)][:MOST_CHOICES]
    return {name: None if choice == usual else choice for name, choice in legal}


def bestiary_for(campaign: Campaign, user: User | Any) -> Campaign:
    """The campaign whose foes the user may try gear against.

    What a referee has prepared is never sent to players, so they get the starter foes.
    """
    if campaign.is_refereed_by(user):
        return campaign
    starter = copy(campaign)
    starter.rulebook = Rulebook.starter(campaign.game)
    return starter


def in_shop(
    sheet: Sheet, source: Campaign, foe: Any, runner: OddsRunner
) -> tuple[FightState[Any], Odds | None, list[OptionOdds]]:
    """The character's odds against one foe, unhurt and alone.

    Returns the fight, the odds with their present kit, and the odds with each weapon or piece of
    armour on sale.
    """
    campaign = sheet.character.campaign
    encounter = bestiary.encounter_of(source, [foe.spec()])
    make_fight = unrolled_fight_maker(campaign)
    wares = [
        (row, item)
        for row in tables.items_for_sale(campaign)
        if (item := row.spec()).slot and item.usable
    ]
    items = [None, *(item for _, item in wares)]
    states = [make_fight([_fighter_with(sheet, item)], encounter) for item in items]
    now, *answers = runner.ask([OddsQuestion(state) for state in states])
    options = [
        OptionOdds(row.code, row.name, odds) for (row, _), odds in zip(wares, answers, strict=True)
    ]
    return states[0], now, sorted(options, key=lambda each: -each.odds.win if each.odds else 1)


def _fighter_with(sheet: Sheet, item: Item | None) -> Any:
    trial: Any = copy(sheet)
    if item:
        kit = list(wearing(sheet.kit, item))
        if ammunition := getattr(item, "ammunition", ""):
            kit.append(Owned("quiver", Supply(name=ammunition), QUIVER))
        trial.build = replace(sheet.build, kit=tuple(kit))
    return replace(fighter_from(trial), life=sheet.max_life)
