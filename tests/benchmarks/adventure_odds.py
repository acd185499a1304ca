"""The blind reader's odds against playing every round; and checking ten times the sections."""

import resource
from functools import partial
from random import Random
from statistics import median
from time import process_time
from timeit import repeat

from haven.adventures.services.tables import packaged_stock
from rules.engine.adventures.checks.warnings import checked
from rules.engine.adventures.odds.balance import Balance
from tests.adventures.helpers import parsed
from tests.benchmarks.adventures import long_book
from tests.benchmarks.timing import report

HERO = "Skill 11, Life Points 16, Psi 11, Strength 11, Damage 4, Armour 1"
SECTIONS = 400


def gamebook(most_skill):
    """A tenth of the sections have a fight, a tenth a test and a tenth a rest; some give a key."""
    random, text = Random(1), "# Four hundred\n"
    for name in range(1, SECTIONS):
        skill, life = random.randint(6, most_skill), random.randint(6, 12)
        events = {
            0: f"@fight Foe: Skill {skill}, Life Points {life}",
            3: "@test Skill\n@if failed @lose 2 Life Points",
            6: "@gain 3 Life Points",
            8: f"@gain Key {name // 50}",
        }
        one, other, far = (min(SECTIONS, name + random.randint(1, most)) for most in (4, 6, 12))
        text += (
            f"## {name}\nWords.\n{events.get(name % 10, '')}\n\n- [a](#{one})\n- [b](#{other})\n"
            f"- [c](#{far}) @if has Key {name // 50}\n"
        )
        if name % 25 == 0:
            text += f"- [back](#{name - 10})\n"
    return parsed(f"{text}## {SECTIONS}\n@end win")


def timed_blind(book, **options):
    start = process_time()
    chance = Balance(book, packaged_stock(), HERO, **options).blind()
    return chance, process_time() - start


def seconds_to_check(book):
    return median(repeat(partial(checked, book), "gc.enable()", process_time, repeat=5, number=1))


def run():
    # The nearer a chance is to a half, the more plays it takes to estimate it.
    for kind, book in (("an easy", gamebook(10)), ("a hard", gamebook(13))):
        solved, seconds = timed_blind(book)
        played, slow = timed_blind(book, plays_rounds=True)
        report(f"The blind figure, {kind} book, against every round", slow / seconds, "at least 20")
        print(f"  {solved.win:.4f} in {seconds:.1f} s (exact: {solved.exact})")
        print(f"  against {played.win:.4f} from {played.tally.plays} plays")
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"The whole process by then: {megabytes:.0f} MB (under 200)")
    small, large = (parsed(long_book(sections)) for sections in (500, 5000))
    ratio = seconds_to_check(large) / seconds_to_check(small)
    report("Checking 5,000 sections against 500", ratio, "about 10")
