"""The services that Haven no longer uses, each a thin call to its successor."""

from characters.models import Character, CrusaderStats
from characters.services.journal import Author
from characters.services.sheet_parts import all_parts, bookmarked_parts
from characters.services.transfer.exporting import export_file
from combat.models import Fight
from combat.services import odds_pool
from combat.services.odds_runner import OddsRunner, store_odds
from combat.services.refereeing import set_referee_plays_foes
from rules.engine.odds.result import Odds
from rules.engine.odds.slices import OddsQuestion, work_slice
from rules.services.catalogue import Table
from rules.services.spreadsheets import Grid, read_file
from rules.services.table_files import Line, read_table


def read_grids(data: bytes) -> list[Grid]:
    """Use `read_file`, which also returns notes."""
    return read_file(data)[0]


def read_lines(table: Table, data: bytes) -> list[Line]:
    """Use `read_table`, which also returns notes."""
    return read_table(table, data)[0]


def play_foes(fight: Fight, author: Author, *, himself: bool) -> None:
    """Use `set_referee_plays_foes`."""
    set_referee_plays_foes(fight, author, plays=himself)


class Reckoner(OddsRunner):
    """Use `OddsRunner`. This works in the caller's process, so a script needs no main guard."""

    def _work(
        self, questions: dict[str, OddsQuestion], known: dict[str, Odds], wanted: object
    ) -> dict[str, Odds]:
        if self.charge is not None:
            self.charge()
        return store_odds(work_slice(questions, known, odds_pool.SLICE_SECONDS))


# These no longer do anything.
WORTH_KEEPING_SECONDS, GIVE_WAY_SECONDS = 0.03, 0.002

# These are now read from the registry of a sheet's parts.
PARTS = {part.name: part.model for part in all_parts()}
BOOKMARKED_PARTS = tuple(part.name for part in bookmarked_parts())
HERO_PARTS = tuple(part.name for part in all_parts() if part.only_with is not CrusaderStats)


def export_text(character: Character) -> str:
    """Use `export_file`."""
    return export_file(character).text
