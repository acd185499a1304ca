"""How often the blind reader and the best one win."""

import json
from random import Random

import pytest

from haven.adventures.services.tables import packaged_stock
from rules.engine.adventures.odds import balance as balancing
from rules.engine.adventures.odds import words
from rules.engine.adventures.odds.balance import Balance
from rules.engine.errors import RuleError
from tests.adventures.helpers import FERRY, Reader, hero_with, parsed
from tests.haven.server import haven

HERO = "Skill 10, Life Points 13, Psi 11, Strength 10, Damage 4"
ENDS = "\n## Win\n@end win\n## Lose\n@end lose"
# Of 216 rolls of three dice, 81 are under 10 and 27 are 10.
SKILL_TEST = 81 / (216 - 27)


def balance(text, hero=HERO, header="money: 0", **options):
    """The balance of a book whose sections are separated by `//`, and its lines by `; `."""
    text = f"# T\n{header}\n## " + text.replace("//", "\n## ").replace("; ", "\n") + ENDS
    return Balance(parsed(text), packaged_stock(), hero, **options)


def exact(each):
    blind, best = each.blind(), each.best()
    assert (blind.exact, best.exact) == (True, True)
    return blind.win, best.win


@pytest.mark.parametrize(
    ("hero", "expected"),
    [
        (HERO, (0.573548, 0.720331)),
        (f"{HERO}, Money 7", (0.656025, 0.825799)),
        (f"{HERO.replace('Psi 11', 'Psi 4')}, Money 7", (0.617507, 0.765509)),
    ],
)
def test_the_worked_examples(hero, expected):
    found = exact(Balance(parsed(FERRY), packaged_stock(), hero))
    assert found == pytest.approx(expected, abs=5e-7)


@pytest.mark.parametrize(
    ("text", "blind", "best"),
    [
        ("1; [a](#win) [b](#lose) [c](#lose)", 1 / 3, 1),
        ("1; [a](#1) [b](#win) [c](#lose)", 1 / 2, 1),
        ("1; [a](#1)", 0, 0),
        ("1; @test Skill; @if passed @go #win; @go #lose", SKILL_TEST, SKILL_TEST),
        ("1; @roll 1D; @if rolled 6 @go #win; @if rolled 1-2 @go #lose; @go #1", 1 / 3, 1 / 3),
        ("1; @answer 42 #win; [a](#lose)", 0, 1),
        ("1; @offer Key; - [a](#win) @if has Key", 1, 1),
        ("1; @offer Idol; - [a](#2)//2; @if has Idol @go #lose; @go #win", 0, 1),
        ("1; @gain ¥4; @offer Key for ¥4; - [a](#win) @if has Key", 0, 1),
        ("1; @gain ¥4; @shop; - [a](#win) @if has Rope", 0, 1),
        ("1; @note N +1; - [a](#1); - [b](#win) @if N >= 3; - [c](#lose)", 1 / 8, 1),
        ("1; @lose 1D+9 Life Points; [a](#win)", 1 / 2, 1 / 2),
        ("1; @gain Meal; @lose 11 Life Points; [2]//2; @lose 3 Life Points; [a](#win)", 1, 1),
        ("1; @gain 2 Meals; @lose 11 Life Points; [2]//2; @lose 4 Life Points; [a](#win)", 0, 0),
        ("1; @gain Meal; @lose 1 Life Point; [2]//2; - [a](#win) @if has Meal", 1, 1),
        ("1; @curse 9 Skill: Hex; [2]//2; @cure Hex; - [a](#win) @if Skill = 10", 1, 1),
    ],
)
def test_small_books_worked_by_hand(text, blind, best):
    assert exact(balance(text)) == pytest.approx((blind, best), abs=1e-9)


BANDS = "Eel: Life Points 5; 2-6: you lose 20; 7-12: weapon damage"
HIT = 21 / 36


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        (f"1; ```fight; {BANDS}; ```; [a](#win)", HIT**2),
        (f"1; @gain Axe; @item Axe: damage 5; ```fight; {BANDS}; ```; [a](#win)", HIT),
        (f"1; @lose all weapons; ```fight; {BANDS}; ```; [a](#win)", HIT**5),
        (f"1; {BANDS}; ; If you win, [go on](#win).", HIT**2),
    ],
)
def test_a_fight_is_fought_with_the_best_weapon_also_from_a_stat_block_in_prose(text, chance):
    assert exact(balance(text)) == pytest.approx((chance, chance))


def test_every_hero_that_the_dice_can_make():
    """Life Points are over 13 for 15 rolls of 36, and Skill is over 10 for half."""
    found = exact(balance("1; - [a](#win) @if Life Points > 13 and Skill > 10", hero=""))
    assert found == pytest.approx((15 / 72, 15 / 72))


def test_a_hero_with_no_numbers_goes_shopping_with_the_adventures_money():
    text = "1; - [a](#win) @if has a weapon and has 3 Meals"
    assert exact(balance(text, "middling", "money: 100")) == pytest.approx((1, 1))
    assert exact(balance(text, "middling")) == (0, 0)


def test_a_crusader():
    """Three dice beat 10 half of the time. With Faith's die, four beat 4 but for one roll."""
    text = "1; @test Climbing 10; @if failed @go #lose; @gain 10 Faith; @resist charm 4; "
    found = exact(balance(f"{text}@if passed @go #win; @go #lose", "", "game: crusaders"))
    assert found == pytest.approx((1295 / 2592, 1295 / 2592))


def test_a_crusader_may_be_given_as_numbers():
    hero = "HP 24, AC 2, Melee 3D+1, Dodge 3D, Parry 3D, Damage 2D, Proficiency 1, Money 5"
    text = "1; @lose 20 Hit Points; - [a](#win) @if has ¥5 and Hit Points = 4"
    assert exact(balance(text, hero, "game: crusaders")) == (1, 1)


def test_a_fight_with_too_many_states_is_simulated(monkeypatch):
    """Only two hits in the two rounds win."""
    monkeypatch.setattr(balancing, "MOST_BLIND_STATES", 20)
    text = f"1; @combat ends after 2 rounds; ```fight; {BANDS}; ```; @if won @go #win"
    each = balance(text)
    blind, best = each.blind(), each.best()
    assert (blind.exact, best.exact) == (False, True)
    assert blind.win == pytest.approx(HIT**2, abs=0.015)
    assert blind.interval[1] - blind.interval[0] <= 0.02


def test_past_the_limit_the_best_way_is_learned_and_labelled(monkeypatch):
    monkeypatch.setattr(balancing, "MOST_STATES", 10)
    best = Balance(parsed(FERRY), packaged_stock(), HERO).best()
    assert 0.69 < best.win < 0.735
    assert (
        f"wins at least {best.interval[0]:.1%} of"
        in words.in_words("The best reader", best, is_best=True)[0]
    )


def test_what_no_later_section_asks_about_is_forgotten():
    """Each of 30 sections may note a codeword that only the next one reads: 2 ** 30 in all."""
    text = "//".join(
        f"{n}; @if noted W{n - 1} @gain ¥1; - [a](#{n + 1}) @note W{n}; - [b](#{n + 1})"
        for n in range(1, 31)
    )
    each = balance(f"{text}//31; @go #win")
    assert exact(each) == (1, 1)
    assert len(each.world.nodes) < 200


def test_where_readers_end_and_what_costs_them():
    each = Balance(parsed(FERRY), packaged_stock(), HERO)
    blind, best = words.as_data(each.blind()), words.as_data(each.best())
    ends = {(end["section"], end["fate"]) for end in blind["ends"]}
    assert ends == {("40", "won"), ("weir", "lost"), ("far-bank", "fell")}
    assert next(iter(blind["life_lost"])) == "far-bank"
    assert (blind["reached"]["landing"], blind["reached"]["hut"]) == (
        1,
        pytest.approx(0.5, abs=0.04),
    )
    assert best["route"] == ["landing", "hut", "landing", "skiff", "far-bank", "40"]


@pytest.mark.parametrize(
    ("text", "hero", "cause"),
    [
        ("# T\n## 1\nThe end.", "", "@end win first"),
        (FERRY, "Life Points 13", "no Skill"),
        (FERRY, "HP 20, Melee 3D, Damage 1D", "Crusaders & Kings numbers"),
        (FERRY, f"{HERO}, Gold 9", "left unread"),
    ],
)
def test_what_gets_no_odds(text, hero, cause):
    with pytest.raises(RuleError, match=cause):
        Balance(parsed(text), packaged_stock(), hero)


def test_effects_that_are_only_prose_are_said_not_to_count():
    assert balance("1; Lose 20 Life Points, and [go on](#win).").notes == [balancing.ONLY_FIGHTS]


SURE = [
    *("@lose 3 Life Points", "@gain 2 Life Points", "@lose 2 Psi", "@gain all Psi", "@eat"),
    *("@gain Meal", "@gain Healing potion", "@wait 20 hours", "@rest 2 hours", "@gain ¥3"),
    *("@lose ¥2", "@curse 3 Skill: Hex", "@curse 12 Psi: Dread", "@cure Hex", "@cure Dread"),
    *("@gain 1 initial Strength", "@gain Key", "@lose Key", "@note A +1", "@forget A"),
]
BY_CHANCE = ["@test Psi", "@test Skill", "@lose 1/2D Life Points", "@fight Goblin", "@offer Shield"]
GUARDS = ["", "", "@once ", "@if failed ", "@if A > 1 ", "@if has Key ", "@if not visited #2 "]


@pytest.mark.parametrize("seed", range(2))
def test_the_odds_agree_with_plays_of_every_round_that_forget_nothing(seed):
    random = Random(seed)

    def section(name):
        lines = (
            random.choice(GUARDS)
            + random.choice(SURE[:4] + SURE[5:10] + SURE[16:18] + BY_CHANCE * 2)
            for _ in range(2)
        )
        ways = [f"- [a](#{random.randint(1, 4)})", f"- [b](#{name % 4 + 1}) @lose 2 Life Points"]
        needs = random.choice(["Life Points > 6", "Psi < 11", "has ¥3 or not has Key"])
        return "; ".join([str(name), *lines, *ways, f"- [c](#win) @if {needs} and visited #3"])

    text = "//".join(section(name).replace("@gain", "@once @gain") for name in range(1, 5))
    solved, played = balance(text).blind(), balance(text, plays_rounds=True).blind()
    assert solved.exact
    assert 0.05 < solved.win < 0.95
    assert solved.win == pytest.approx(played.win, abs=0.018)


@pytest.mark.parametrize("seed", range(5))
def test_the_odds_keep_a_sheet_as_the_site_does(db, seed):
    random = Random(seed)
    lines = "\n".join(["@gain 40 initial Life Points", *(random.choice(SURE) for _ in range(40))])
    reader = Reader.of_section(lines, hero_with())
    hero, money = reader.hero, reader.character.money
    same = (
        f"Life Points = {hero.life} and Psi = {hero.psi} and Strength = {hero.strength} "
        f"and Skill = {hero.skill} and money = {money} "
        f"and not has {reader.pack.get('Meal', 0) + 1} Meals"
    )
    assert exact(balance(f"1\n{lines}\n@if {same} @end win\n@end lose")) == (1, 1)


@pytest.mark.parametrize(("food", "wins"), [("Day's rations", 1), ("Day's fodder", 0)])
def test_a_human_in_the_odds_eats_no_fodder(food, wins):
    text = f"1; @gain {food}; @eat; @if has {food} @end lose; @end win"
    assert exact(balance(text, hero="", header="game: crusaders\nmoney: 0")) == (wins, wins)


def test_the_command(tmp_path):
    (tmp_path / "ferry.md").write_text(FERRY, "utf-8")
    result = haven(tmp_path, "adventure", "odds", tmp_path / "ferry.md", "--hero", HERO, "--json")
    best = json.loads(result.stdout)["best"]
    assert (round(best["win"], 6), best["exact"]) == (0.720331, True)
    assert best["interval"] == [best["win"]] * 2
    refused = haven(tmp_path, "adventure", "odds", tmp_path / "none.md")
    assert (refused.returncode, "Cannot read" in refused.stderr) == (1, True)
