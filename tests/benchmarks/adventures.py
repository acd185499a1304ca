"""Turning to a section, in a long book and one ten times as long; and reading such books."""

import tracemalloc
from functools import partial
from random import Random

from rules.engine.adventures.parsing.parser import read_book
from tests.adventures.helpers import add_adventure, crusader_with, hero_with
from tests.benchmarks.pages import Player, measure
from tests.benchmarks.site import AS_HTMX, as_posted, server_on_one_core
from tests.benchmarks.timing import median_seconds, report
from tests.characters.helpers import fresh

PROSE = "The passage bends, and the *draught* that meets you smells of old rain. " * 4
FIRST_CHOICE = 7
"""The index of a section's first choice, after its paragraphs and directives."""


def long_book(sections, game="gamebook"):
    """Each section has prose, a guarded gain, a counter, and three choices of which one is shut."""
    random, text = Random(1), f"# Long\ngame: {game}\n"
    for name in range(1, sections + 1):
        one, other = (random.randint(1, sections) for _ in range(2))
        text += (
            f"## {name}\n{PROSE}\n\n{PROSE}\n\n@if not has ¥900 @gain ¥1\n@note STEPS +1\n"
            f"@if STEPS > 9000 You are tired.\n\n- [Go on](#{name % sections + 1})\n"
            f"- [Unlock the door](#{one}) @if has Brass key\n- [Go back](#{other})\n"
        )
    return text


def turn(player, character):
    form = as_posted({"action": "step", "step": FIRST_CHOICE, "version": fresh(character).version})
    url = f"{character.get_absolute_url()}adventure/"
    return lambda: player.browser.post(url, form, headers=AS_HTMX)


def turning(url, make, sections):
    player = Player(url)
    character = make(owner=player.user, gear=["Backpack"])
    adventure = add_adventure(player.user, long_book(sections, character.campaign.game))
    player.browser.post(f"{adventure.get_absolute_url()}start/", {"hero": character.pk})
    return measure(player, partial(turn, player), character)


def run():
    with server_on_one_core() as server:
        for game, make in (("Gamebook", hero_with), ("C&K", crusader_with)):
            (usual, size), (longer, _) = (turning(server.url, make, n) for n in (500, 5000))
            report(f"{game}: turning to a section, against the bare page", usual, "at most 4")
            report("  in a book ten times as long", longer / usual, "at most 1.2")
            print(f"  Its fragment: {size / 1000:.1f} kB")
    small, large = long_book(500), long_book(5000)
    seconds = median_seconds(partial(read_book, large), 1)
    ratio = seconds / median_seconds(partial(read_book, small), 3)
    report(f"Reading 5,000 sections ({seconds:.1f} s) against 500", ratio, "about 10")
    tracemalloc.start()
    read_book(large)
    print(f"  {len(large):,} characters take {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
    tracemalloc.stop()
