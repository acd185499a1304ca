"""Exact odds of fights with allies, drains, powers, several foes and an adventure's rules."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from rules.engine.adventures.odds.world import ENTER, Act
from tests.adventures.test_odds import BANDS, HERO, HIT, balance, exact

TOTALS = Counter(map(sum, product(range(1, 7), repeat=3)))
EEL = f"```fight; {BANDS}; ```"
RAT = "@fight Rat: Skill 10, Life Points 4, Damage 20; @if won @go #win"
WISP = "@fight Wisp: Skill 10, Life Points 9, Damage 1, drains 2 Psi"


def hits(lead):
    """The chance that three dice and `lead` beat three others."""
    pairs = product(TOTALS.items(), repeat=2)
    return sum(ways * more for (own, ways), (other, more) in pairs if own + lead > other) / 216**2


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        (f"@combat ends after 2 rounds; {EEL}; @if won @go #win", HIT**2),
        (f"@combat ends at 1 Life Point; {EEL}; @if unfinished @go #win", HIT),
        (f"@combat surprised, ends after 1 round; {RAT}; @if unfinished @go #lose", hits(-2)),
        # After a tie in the first round, the two are even.
        (f"@combat surprised; {RAT}", hits(-2) + (1 - hits(-2) - hits(2)) / 2),
        (f"@combat one at a time; {RAT.replace('Rat:', '2 Rats:')}", 1 / 4),
        (f"@combat ends after 1 round; {WISP}; @if unfinished and Psi = 9 @go #win", hits(0)),
        # It regains all that a hit takes, and cannot hurt.
        ("@fight Moss: Skill 9, Life Points 9, Damage 0, regains 4; @if unfinished @go #win", 1),
    ],
)
def test_fights_worked_by_hand(text, chance):
    assert exact(balance(f"1; {text}")) == pytest.approx((chance, chance), abs=1e-9)


GAMEBOOK, CRUSADERS = (HERO, "money: 0"), ("", "game: crusaders\nmoney: 100")
HOB = "@foe Hob: Skill 8, Life Points 5, Damage 2; @combat ally Hob"
PAGE = "@foe Page: Hit Points 4, Melee 3D, Dodge 2D, Damage 1D; @combat ally Page"
IMP = "Hit Points 4, Hand-to-Hand 4D, Dodge 2D, Damage 2D"


@pytest.mark.parametrize(
    ("setting", "text"),
    [
        (GAMEBOOK, f"{HOB}; @fight 2 Goblins"),
        (GAMEBOOK, f"{HOB}, Hybrid, ends at 3 Life Points; @fight Wraith"),
        (GAMEBOOK, "@lose 4 Life Points; @fight Troll"),
        (GAMEBOOK, "@fight Giant spider"),
        (CRUSADERS, f"@fight 2 Imps: {IMP}"),
        (CRUSADERS, "@lose 14 Hit Points; @combat surprised; @fight Adder"),
        (
            CRUSADERS,
            f"{PAGE}; @foe Imp: {IMP};Power: Fire (inborn), Aim 4D, Damage 1D, all, once; "
            "@fight Imp",
        ),
        (
            CRUSADERS,
            f"@foe Imp: {IMP};Power: Lull (demonic), resist mind 9, asleep for 1 turn, "
            "every 2 rounds; @fight Imp",
        ),
    ],
)
def test_what_a_fight_leaves_agrees_with_plays_of_every_round(setting, text):
    """The largest gap between the two spreads of life left is within what 1,500 plays allow."""

    def at_the_fight(**options):
        each = balance(f"1; {text}; @if defeated @go #lose; @go #win", *setting, **options)
        each.world.most_nodes = 10_000
        each.world.fights.allow(200_000)
        start = each.world.start(each.starters.draw(Random(0)))
        return each.world, each.world.draw(start, ENTER, Random(0))[0]

    def life(node):
        return node.sheet.scores[0] if node.sheet else 0

    world, node = at_the_fight()
    nodes, chances, _, life_lost = world.outcomes(node, Act("fight"))
    assert sum(chances) == pytest.approx(1, abs=1e-9)
    world, node = at_the_fight(plays_rounds=True)
    random = Random(1)
    played = [world.draw(node, Act("fight"), random) for _ in range(1500)]
    assert life_lost == pytest.approx(sum(lost for _, lost in played) / 1500, abs=0.45)
    for most in range(25):
        solved = sum(p for after, p in zip(nodes, chances, strict=True) if life(after) <= most)
        assert solved == pytest.approx(sum(life(n) <= most for n, _ in played) / 1500, abs=0.04)
