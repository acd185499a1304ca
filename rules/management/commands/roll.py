"""The `haven roll` command."""

import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from rules.engine.codes import parse_code
from rules.engine.dice import GivenDice, RandomDice, Roll, parse_faces
from rules.engine.errors import DiceError


class Command(BaseCommand):
    help = "Roll a die code, such as 3D+2, 2d6+6, 1/2D, 1D(1-4) or percentile dice."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("code")
        parser.add_argument("--dice", help="the faces that you rolled yourself, such as 3,5")
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, code: str, dice: str | None, **options: Any) -> str:
        try:
            roll = _roll(code, dice)
        except DiceError as error:
            raise CommandError(error) from error
        if options["json"]:
            return json.dumps({"code": str(roll.code), "dice": roll.faces, "total": roll.total})
        return f"{roll.code}: {' '.join(f'[{face}]' for face in roll.faces)} = {roll.total}"


def _roll(text: str, faces: str | None) -> Roll:
    code = parse_code(text)
    if faces is None:
        return RandomDice().roll(code)
    dice = GivenDice(parse_faces(faces))
    roll = dice.roll(code)
    dice.require_all_used()
    return roll
