"""What an author's pages and a booklet need to know of each game."""

from dataclasses import dataclass

from rules.engine.adventures.odds.heroes import MIDDLING_SCORES
from rules.engine.terms import Game, Score


@dataclass(frozen=True, kw_only=True)
class AuthorsGame:
    setting: str
    """What a new draft has after its title."""
    rolled_scores: dict[Score, int]
    """Those that the dice give a new character, each with a middling value."""
    example_hero: str
    middling: str
    setting_out: str
    """A booklet's words on making a character, with places for `purse` and `combat`."""
    sheet_parts: tuple[str, ...]
    """The parts of the blank sheet that an EPUB lists, before its `sheet_labels`."""
    sheet_labels: tuple[str, ...]


GAMES = {
    Game.GAMEBOOK: AuthorsGame(
        setting="",
        rolled_scores=dict(zip(Score, MIDDLING_SCORES, strict=True)),
        example_hero="Skill 10, Life 13, Damage 4",
        middling="A middling hero has 13 Life Points and 10 in the rest.",
        setting_out=(
            "Roll a hero as below. {purse} "
            "Fights use {combat} combat, unless you are told otherwise."
        ),
        sheet_parts=("scores", "fighting"),
        sheet_labels=("Meals",),
    ),
    Game.CRUSADERS: AuthorsGame(
        setting=f"\ngame: {Game.CRUSADERS}",
        rolled_scores={},
        example_hero="HP 20, Melee 4D, Damage 2D",
        middling="A middling character is a Human with 3D in everything, and no skills or gifts.",
        setting_out="Make a character in Haven, or copy one that you have onto the sheet. {purse}",
        sheet_parts=("facts", "attributes", "statistics"),
        sheet_labels=("Faith", "Skills", "Gifts"),
    ),
}
