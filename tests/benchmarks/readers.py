"""Ten times the text should take about ten times as long."""

import json
from contextlib import suppress
from functools import partial

from characters.services.transfer.exporting import export_character
from characters.services.transfer.importing import import_character
from rules.engine.stat_blocks.errors import StatBlockError
from rules.engine.stat_blocks.reader import read_stat_blocks
from tests.benchmarks.timing import median_seconds, report
from tests.factories import HeroFactory, UserFactory

FOE = "\nRat: Skill 3, Life Points 2\n"
FILLERS = {
    "prose": "You run for your life, lose 2 Stamina and turn to 40.\n",
    "labels without numbers": "Skill ",
    "separators": "Skill -.-:( ",
    "digits": "9",
    "bands": "Score 2 to 3: lose 1\n",
}


def read(text):
    with suppress(StatBlockError):
        read_stat_blocks(text)


def run():
    for kind, filler in FILLERS.items():
        small, large = (FOE + filler * (size // len(filler)) for size in (9_000, 90_000))
        ratio = median_seconds(partial(read, large)) / median_seconds(partial(read, small))
        report(f"90,000 against 9,000 characters of {kind}", ratio, "about 10")
    user = UserFactory()
    file = export_character(HeroFactory(owner=user, gear=["Sword"]))
    small, large = (
        partial(
            import_character, user, json.dumps(file | {"journal": file["journal"] * n}).encode()
        )
        for n in (300, 3000)
    )
    ratio = median_seconds(large, 3) / median_seconds(small, 3)
    report("An import of 9,000 against 900 journal entries", ratio, "about 10")
