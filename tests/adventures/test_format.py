"""Reading the text of an adventure."""

import pytest

from rules.engine.adventures import steps
from rules.engine.adventures.parsing import source
from rules.engine.codes import DieCode
from rules.engine.items import Armour, Bane, Gear, Restores, Slot, Supply, Weapon
from rules.engine.terms import Source, Statistic
from tests.adventures.helpers import FERRY, book_text, parsed


def html_of(text):
    section = parsed(book_text(text)).sections["1"]
    texts = (step.pieces for step in section.steps if isinstance(step, steps.Text))
    return "".join(str(piece) for pieces in texts for piece in pieces)


def test_the_header():
    book = parsed("""
        # The *Title*
        Game: Crusaders & Kings
        ERA: Future
        author: A. Nother
        money: ¥1,200
        start: #The Gate

        First words.

        Warning: this is prose.
        ## 1
        ### The Gate
    """)
    head = book.head
    assert (head.game, head.era, head.author, head.money) == (
        "crusaders",
        "future",
        "A. Nother",
        1200,
    )
    assert (head.start, head.blurb) == ("the-gate", "First words.")
    assert "Warning: this is prose." in book.introduction


@pytest.mark.parametrize(("headings", "start"), [("b 1 c", "1"), ("b 2 c", "b")])
def test_the_defaults(headings, start):
    head = parsed("# T\n" + "".join(f"## {each}\n" for each in headings.split())).head
    assert (head.game, head.combat, head.damage, head.money) == ("gamebook", "standard", 2, 100)
    assert (head.start, head.is_refereed) == (start, False)


def test_the_names_of_sections():
    book = parsed(
        "# T\n## Far  Bank\n### 12.\n## Cellar {#Down}\n##Ferryman's hut\n## Мост\n#### Sub"
    )
    assert list(book.sections) == ["far-bank", "12", "down", "ferrymans-hut", "мост"]


@pytest.mark.parametrize(
    "link",
    [
        "[words](#12)",
        "[words] (#12)",
        "[12]",
        "turn to 12",
        "TURN TO 12.",
        "Go to 12,",
        "return to 12",
        "by turning to 12",
        "going to section 12",
        "back to 12",
        "turn back to 12",
        "turn\nto\n12",
        "turn to **12**",
        "**turn to 12**",
        "turn to [12]",
        "- If you dare, turn to 12.",
        "1. [words](#12)",
        "> Turn to 12",
        "@go #12",
        "@answer x #12",
    ],
)
def test_every_form_of_link(link):
    book = parsed(f"# T\n## 1\n{link}\n## 12")
    assert (book.sections["1"].links, book.problems) == (["12"], ())


@pytest.mark.parametrize(
    "prose",
    [
        "Your Life Points return to 12 points.",
        "It goes back to 12%.",
        "Go to 12th Street.",
        "`turn to 12`",
        r"\[12]",
        "[a site](https://example.org/#12)",
        "<!-- turn to 12 -->",
        "```\n## 5\nturn to 12\n@gain ¥5\n```",
    ],
)
def test_what_is_no_link(prose):
    book = parsed(f"# T\n## 1\n{prose}\n## 12")
    assert (book.sections["1"].links, book.problems, len(book.sections)) == ([], (), 2)


def test_html_is_text_and_nothing_comes_from_another_site():
    html = html_of(
        "<script>x</script> <img src=x onerror=y> ![a](https://example.org/a.png) "
        '[b](javascript:alert(1)) [c](https://example.org "t") <https://example.org>'
    )
    assert "&lt;script&gt;" in html
    assert html.count("<") == len(["<p>", "</p>"])


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "  \n").replace(".  \n", ".\n"),
        lambda text: text.replace("- [", "* ["),
        lambda text: text.replace("\n@", "\n  @"),
        lambda text: text.replace("@gain", "@Gains").replace("@if", "@IF"),
        lambda text: text.replace("Skill -2", "Skill −2").replace("2-4", "2–4"),
        lambda text: text.replace("@lose 3 Life", "@lose\N{NO-BREAK SPACE}3\N{NO-BREAK SPACE}Life"),
    ],
)
def test_a_text_as_people_save_it_reads_the_same(change):
    assert parsed(change(FERRY)).sections == parsed(FERRY).sections


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("@gian ¥5", "no directive @gian. Did you mean @gain?"),
        ("@gain", "Say what"),
        ("@lose Life Points", "Give a number for Life Points"),
        ("@gain 1 Faith", "not Faith"),
        ("@gain all money", "Give a number"),
        ("@gain -2 Skill", "a gain or a loss"),
        ("@gain Sword +1", "Define it with @item"),
        ("@gain Key. You open the door", "put its name in quotes"),
        ("@shop Moon", "Moon has no price"),
        ("@item Axe: sharp", "“sharp” is no value"),
        ("@item Axe: weapon", "give its damage"),
        ("@foe Eel: Skill 7", "Eel has no Life Points"),
        ("@fight Bandti", "Did you mean Bandit?"),
        ("@fight 21 Bandits", "the most is 20"),
        ("@fight Eel: Life Points 6", "Eel has no Skill"),
        ("@fight Orc: Hit Points 9, Melee 3D, Damage 1D", "foe for Crusaders & Kings"),
        ("@combat sideways", "no rule of a fight"),
        ("@test Skill 12", "rolls under their own score"),
        ("@resist charm 12", "no counter-rolls"),
        ("@roll 2D20", "no 20-sided dice"),
        ("@curse 2 Skill", "Write a curse like this"),
        ("@wait soon", "Give a time"),
        ("@answer 42", "Write an answer like this"),
        ("@end", "@end win or @end lose"),
        ("@if sunny @gain ¥1", "“sunny” is not a condition"),
        ("@if rolled 6-2 @gain ¥1", "runs backwards"),
        ("@if has Key You open it.", "Put a colon"),
        ("@if noted ALARM >= 2 @gain ¥1", "“>= 2” is left over"),
        ("@if has Key, Rope @gain ¥1", "“Rope” is left over"),
        ("@if passed, and has Key: Yes.", "is left over"),
        ("@if rolled 2 through 6 @gain ¥1", "is left over"),
        ("- [On](#last) (@if has Key)", "is left over"),
        ("[On](#last) @iff has Key", "Did you mean @if?"),
        ("@if Meals >= 2 @gain ¥1", "has 2 Meals"),
        ("@if has Meals >= 2 @gain ¥1", "After “has”"),
        ("@if has more than 2 Meals @gain ¥1", "After “has”"),
        ("@lose 2 Life Points if failed", "put its name in quotes"),
        ("@note ALARM += 1", "Write a codeword like"),
        ("@note RAVEN and WOLF", "Write a codeword like"),
        ("@forget ALARM -1", "Write a codeword like"),
        ("@fight Rat: Skill 5, Life Points 4, escape after 2 rounds", "goes in @combat"),
        ("@fight Rat (Skill 5, Life Points 4) x3", "before its numbers"),
        ("@offer Rope, ¥4", "Rope for ¥4"),
        ("@offer Rope for 2 Meals", "Rope for ¥4"),
        ("@offer Sword or Axe", "Rope for ¥4"),
        ("@test Skill or Strength", "Write a test like this"),
        ("@else @gain ¥1", "no @if on the line before"),
        ("@gain ¥1 @if passed", "guards nothing"),
        ("@if passed", "nothing below it"),
        ("You slip. @lose 2 Skill", "starts its own line"),
        ("[On](last)", "has a # before its name"),
        ("<!-- never closed", "never closed"),
        ("```fight", "never closed"),
    ],
)
def test_an_error_names_its_line_and_its_cause(line, cause):
    (problem,) = parsed(f"# T\n\n## 1\n<!-- a\ncomment -->\nText.\n\n{line}\n## Last").problems
    assert (problem.kind, problem.line) == ("syntax", 8)
    assert cause in problem.message


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("## 1", 1, "must open with its title"),
        ("# T\nWords.", 1, "There is no section"),
        ("# T\ngame: chess\n## 1", 2, "gamebook or crusaders"),
        ("# T\ngmae: crusaders\n## 1", 2, "Did you mean game?"),
        ("# T\nmoney: lots\n## 1", 2, "whole number"),
        ("# T\nstart: 2\n## 1", 2, "no section “2” to start at"),
        ("# T\n\n@gain ¥5\n## 1", 3, "before the first section"),
    ],
)
def test_errors_in_the_opening(text, line, cause):
    (problem,) = parsed(text).problems
    assert (problem.line, cause in problem.message) == (line, True)


def test_dead_links_and_duplicates():
    book = parsed("# T\n## 1\nOne line,\nthen [a way](#celar).\n## Cellar\n## cellar")
    found = [(each.kind, each.section, each.line) for each in book.problems]
    assert found == [("dead-link", "1", 4), ("duplicate", "cellar", 6)]
    assert "Did you mean #cellar?" in book.problems[0].message


@pytest.mark.parametrize(
    ("game", "line", "item"),
    [
        (
            "gamebook",
            "X: armour, Skill +1, reduction 2, 1 off in Alternative",
            Gear(
                name="X",
                slot=Slot.BODY,
                standard_skill=1,
                hybrid_skill=1,
                reduction=2,
                alternative_reduction=1,
            ),
        ),
        (
            "gamebook",
            "X: damage 3; Skill +2 against Trolls",
            Gear(name="X", slot=Slot.WEAPON, damage=3, bane=Bane("Troll", 2)),
        ),
        ("gamebook", "X: restores all Psi", Gear(name="X", restores=Restores.PSI)),
        ("gamebook", "X: meal", Gear(name="X", restores=Restores.MEAL, amount=2)),
        (
            "crusaders",
            "X: weapon, aim, damage 2D+1, skill Bows, two-handed, 3 lb",
            Weapon(
                name="X",
                attack=Statistic.AIM,
                damage=DieCode(2, 1),
                skill="Bows",
                hands=2,
                weight=3,
            ),
        ),
        ("crusaders", "X: shield, AC 2", Armour(name="X", slot=Slot.SHIELD, armour_class=2)),
        (
            "crusaders",
            "X: heals 1D, divine",
            Supply(name="X", heals=DieCode(1), source=Source.DIVINE),
        ),
    ],
)
def test_the_fields_of_a_thing(game, line, item):
    book = parsed(book_text(f"@gain X\n@item {line}", f"game: {game}"))
    assert book.sections["1"].steps[0].amount.item == item


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x" * (source.MAX_CHARACTERS + 1), "at most 4,000,000"),
        ("# T\n" + "".join(f"## {n}\n" for n in range(5001)), "at most 5,000 sections"),
        ("# T\n## 1\n" + "word " * 10_001, "at most 50,000 characters"),
        ("[" * (source.MAX_MARKS + 1), "line ends and marks"),
        ("# T\n## 1\n" + "@eat\n" * 1001, "too many"),
    ],
    ids=["characters", "sections", "one section", "marks", "steps"],
)
def test_the_limits(text, cause):
    (problem,) = parsed(text).problems
    assert cause in problem.message


def test_a_book_of_the_most_sections_is_read():
    book = parsed("# T\n" + "".join(f"## {n}\n" for n in range(5000)))
    assert (len(book.sections), book.problems) == (5000, ())


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("@test Skill at -2", "@test Skill -2"),
        ("@test Psi check", "@test Psi"),
        ("@lose everything", "@lose all things"),
        ("@if your Skill is < 9 @eat", "@if Skill < 9 @eat"),
        ("@if has any Meal @eat", "@if has Meal @eat"),
        ("@if rolled 2—6 @eat", "@if rolled 2-6 @eat"),
        ("@if rolled 4, 2 goblins appear.", "@if rolled 4: 2 goblins appear."),
        ("- **[On](#last)**@if has Key", "- **[On](#last)** @if has Key"),
        (
            "@fight Rat: Skill 5, Life Points 4 and Bat: Skill 3, Life Points 2",
            "```fight\nRat: Skill 5, Life Points 4\nBat: Skill 3, Life Points 2\n```",
        ),
    ],
)
def test_a_natural_phrasing_reads_as_the_plain_one(typed, clean):
    one, other = parsed(book_text(typed)), parsed(book_text(clean))
    assert (one.sections["1"], one.problems) == (other.sections["1"], ())


def test_a_setting_below_a_byline_counts_and_prose_with_a_colon_does_not():
    book = parsed("# T\nA tale.\nmoney: 0\n\nDamage: when you are hit, it hurts.\n## 1")
    assert (book.head.money, book.problems, "money" in book.introduction) == (0, (), False)


def test_a_codeword_that_is_never_noted_is_pointed_out():
    book = parsed(book_text("@note ALARM +1\n@if alarm > 1 and roll >= 7 @eat"))
    assert book.notes == ("Line 6: No @note sets ROLL.",)
