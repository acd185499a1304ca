"""The `odds` command, which gives one hero's odds against a file of stat blocks."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from msgspec.structs import replace

from combat.management.commands.foes import read_file
from rules.engine.encounters import GamebookEncounter
from rules.engine.errors import RuleError
from rules.engine.fight import start
from rules.engine.fight.registry import get_system
from rules.engine.fight.state import FightState
from rules.engine.odds.forecast import WORK, Forecast
from rules.engine.odds.result import Odds
from rules.engine.options import Criticals, Options
from rules.engine.stat_blocks.hero import read_hero
from rules.engine.stat_blocks.reading import Reading, label_of
from rules.engine.terms import SystemName
from rules.engine.words import listed
from rules.services.starters import packaged_results

COMMAND_WORK = 50 * WORK


class Command(BaseCommand):
    help = "Give one hero's odds against the foes in a text file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--hero",
            required=True,
            help='such as "Skill 11, Life Points 14, Strength 13, Damage 4"',
        )
        parser.add_argument("--system", choices=[system.value for system in SystemName])
        parser.add_argument(
            "--criticals", choices=[each.value for each in Criticals], default="automatic"
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, file: Path, hero: str, system: str | None, **options: Any) -> str:
        reading = read_file(file)
        try:
            state = _set_up_fight(reading, hero, system, Criticals(options["criticals"]))
        except RuleError as error:
            raise CommandError(error) from error
        notes = list(reading.notes)
        if system not in (None, state.system):
            notes.append("These foes have no bands, so they are fought in Standard.")
        odds = Forecast(state, COMMAND_WORK).odds(best_play=True)
        if odds.too_large:
            raise CommandError("That fight has too many dice to work out.")
        if options["json"]:
            return json.dumps(
                _as_data(odds, state.system) | {"foes": reading.names, "notes": notes}
            )
        return "\n".join(
            [f"Against {listed(reading.names)}", *_in_words(odds, state.system), *notes]
        )


def _set_up_fight(
    reading: Reading, hero: str, asked: str | None, criticals: Criticals
) -> FightState[Any]:
    system = SystemName(asked or reading.own_system or SystemName.STANDARD)
    encounter = reading.encounter()
    if reading.game != get_system(system).game:
        raise RuleError(f"Those are {reading.game.label} foes, and the games never meet.")
    if isinstance(encounter, GamebookEncounter):
        encounter = replace(encounter, system=system)
        system = encounter.system_for(system)
    elif lacking := reading.lacks(system):
        place, need = lacking[0]
        raise RuleError(f"{reading.names[place]} has no {label_of(need)}.")
    try:
        fighter = read_hero(hero, system)
    except RuleError as error:
        raise RuleError(f"--hero: {error}") from error
    options = Options(criticals=criticals)
    return start.unrolled_fight([fighter], encounter, system, packaged_results(), options)


def _as_data(odds: Odds, system: SystemName) -> dict[str, Any]:
    names = ("win", "lose", "stalemate", "exact", "interval", "runs", "rounds", "life_left")
    extra = {
        "win_best_play": odds.best_play,
        "system": system.value,
        "tactics": get_system(system).odds_tactics,
    }
    return {name: getattr(odds, name) for name in names} | extra


def _in_words(odds: Odds, system: SystemName) -> list[str]:
    low, high = odds.interval
    how = f"an estimate from {odds.runs:,} fights, {low:.1%} to {high:.1%} with 95% confidence"
    places = 4 if odds.exact else 1
    figures = {
        "Win": odds.win,
        "Win with best play": odds.best_play,
        "Lose": odds.lose,
        "Stalemate": odds.stalemate or None,
    }
    return [
        f"{system.label} combat, {'exact' if odds.exact else how}",
        *(f"{name}: {value:.{places}%}" for name, value in figures.items() if value is not None),
        f"Rounds: {odds.rounds:.1f} on average",
        get_system(system).odds_tactics,
    ]
