"""Makes a passage, a person, a handout or treasure from one typed line."""

import re

from characters.services.journal import Author
from haven.adventures.services.tables import tables_for
from haven.evenings.services import cast, handouts, stash, telling
from rules.engine.adventures.book import Head
from rules.engine.adventures.parsing.foes import STAT
from rules.engine.adventures.parsing.names import as_name, tidied
from rules.engine.adventures.parsing.scenes import split_statistics
from rules.engine.adventures.parsing.things import Things
from rules.engine.adventures.printing.scenes import note_html
from rules.engine.errors import RuleError
from rules.engine.story_line import GAIN
from rules.engine.terms import Game
from rules.models import Campaign

SECRET_MARK = re.compile(r"(?i)(?<!http:)(?<!https:)//")
_DEFINED = re.compile(r'[^:"“]+:.+')


def passage(campaign: Campaign, author: Author, line: str) -> str:
    if SECRET_MARK.search(line):
        raise RuleError("All of a passage is read aloud. Take out the // and what follows it.")
    telling.read_aloud(campaign, author.user, note_html(line))
    return ""


def person(campaign: Campaign, author: Author, line: str) -> str:
    """The line is `Name: what the players know // a secret // statistics`, or a part of that."""
    public, *private = SECRET_MARK.split(line)
    typed, _, known = public.partition(":")
    name, reader = as_name(typed), cast.foe_reader(campaign)
    if STAT.search(public):
        raise RuleError("Put their numbers after //, where players do not see them.")
    secret, foe = split_statistics(name, "\n".join(private), reader)
    cast.add_person(campaign, author.user, name, known=known.strip(), secret=secret, foe=foe)
    return f"{name} is under People. The players have not met them yet."


def handout(campaign: Campaign, author: Author, line: str) -> str:
    """The line is `Title: its text`."""
    title, _, text = line.partition(":")
    if not text.strip() or SECRET_MARK.search(line):
        raise RuleError("Write a handout like this, with no secret part: A note: Come at dusk.")
    made = handouts.add_handout(campaign, author.user, as_name(title), text.strip())
    return f"{made} is ready to be shown."


def treasure(campaign: Campaign, author: Author, line: str) -> str:
    """The line is a list as for `@gain`, or one thing as for `@item`."""
    if SECRET_MARK.search(line):
        raise RuleError("Everyone sees all of the stash. Keep a secret in a private note.")
    game, line = Game(campaign.game), tidied(line)
    things = Things(game, tables_for(campaign)(Head(game=game)).goods)
    if _DEFINED.fullmatch(line):
        things.define(line)
        line = f'"{as_name(line.partition(":")[0])}"'
    return stash.add_treasure(campaign, author, things.read(line, GAIN))


MAKERS = {each.__name__: each for each in (passage, person, handout, treasure)}
