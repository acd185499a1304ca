"""Copying a C&K character's numbers from a paper sheet."""

from dataclasses import dataclass

from msgspec.structs import replace

from characters.models import Character
from characters.services.creation import drafts, gifts
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.journal import Author
from rules.engine.creation import Gift
from rules.engine.errors import RuleError


@dataclass(frozen=True)
class PaperSheet:
    numbers: dict[str, int]
    wounds: int
    level: int
    faith: int
    money: int
    gifts: list[Gift]


def copy_paper_sheet(character: Character, author: Author, paper: PaperSheet) -> None:
    """Save a paper sheet's numbers on a draft character.

    Whatever differs from Haven's tables is kept as an adjustment, so that it can be shown.
    """
    with drafts.draft_change(character, author) as change:
        stats = character.crusader
        if not stats.from_paper:
            raise RuleError(f"{character} is not being copied from paper.")
        if paper.wounds > paper.numbers["hit_points"]:
            raise RuleError("More Hit Points are lost than there were.")
        build = replace(CrusaderSheet(character).build, level=paper.level, adjustments={})
        adjustments = build.adjusted_to(paper.numbers) | {
            "picks": stats.adjustments.get("picks", 0)
        }
        change.update(
            stats,
            level=paper.level,
            faith=paper.faith,
            wounds=paper.wounds,
            adjustments=adjustments,
        )
        change.update(character, money=paper.money)
        for gift in character.gifts.all():
            change.delete(gift)
        for chosen in paper.gifts:
            gifts.add_gift(change, chosen)
        change.summary = "Typed in the scores from paper."
