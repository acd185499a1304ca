"""What a booklet has before its first section: how to read it, and the rules that it uses."""

from collections.abc import Iterable, Iterator
from html import escape

from haven.adventures.services.games import GAMES
from haven.adventures.services.tables import packaged_stock
from rules.engine.adventures import fights, steps
from rules.engine.adventures.book import Book
from rules.engine.codes import signed_pips
from rules.engine.descriptions import facts
from rules.engine.terms import Game, SystemName
from rules.engine.words import minus, span, times
from rules.services.handbook import Mark, handbook

HOW_TO_READ = (
    "You need a pencil, an eraser and some six-sided dice. Begin at section 1, and read no other "
    "until you are told to turn to it. Do what a section says from the top down, each time that "
    "you come to it. A sentence in italics that says to turn is obeyed at once; take any other way "
    "only once you have reached the end. Keep codewords and counters under Notes on your sheet. A "
    "counter starts at 0. Where the rules speak of a referee, you decide."
)
_ALWAYS = {Game.GAMEBOOK: ("G1", "G2", "G4"), Game.CRUSADERS: ("C1", "C2", "C4", "C16")}
_BY_STEP: dict[Game, dict[type, tuple[str, ...]]] = {
    Game.GAMEBOOK: {steps.Test: ("G9",), steps.Curse: ("G7",), steps.Fight: ("G12", "G31")},
    Game.CRUSADERS: {
        steps.Test: ("C17", "C18", "C19"),
        steps.Wait: ("C13",),
        steps.NewLevel: ("C20",),
    },
}
_BY_SYSTEM = {
    SystemName.STANDARD: ("G16", "G17", "G19"),
    SystemName.ALTERNATIVE: ("G20", "G21", "G22"),
    SystemName.HYBRID: ("G24", "G26", "G27", "G28", "G29"),
    SystemName.CRUSADERS: ("C21", "C22", "C23", "C25", "C26", "C27", "C28"),
}
_FOR_ABILITIES = ("G33", "C35", "C37", "C38")
_FOR_ALLIES = ("G32", "C40")


def rules_html(book: Book) -> str:
    """Well-formed HTML, which needs no database."""
    used, parts = set(_rules_used(book)), [_paragraph(HOW_TO_READ), _paragraph(_setting_out(book))]
    for _, section in handbook(book.head.game).sections():
        if used & set(section.rules):
            words = (
                f"{text}{'' if mark == Mark.GAME else '†'}"
                for mark, text in section.text
                if mark != Mark.OPTION
            )
            parts += [f"<h3>{escape(section.title)}</h3>", _paragraph(" ".join(words))]
            parts += [_results_table()] if "results" in section.charts else []
            parts += [_faith_table()] if "faith-levels" in section.charts else []
    if book.head.money or any(isinstance(step, steps.Shop) for step in book.every_step()):
        parts += ["<h3>Price list†</h3>", _price_list(book)]
    credit = f"{handbook(book.head.game).credit} † marks a ruling or a stand-in of Haven's."
    return "".join([*parts, f'<p class="rule">{escape(credit)}</p>'])


def _setting_out(book: Book) -> str:
    money = book.head.money
    purse = f"You have ¥{money} to spend from the price list." if money else "You have no money."
    return GAMES[book.head.game].setting_out.format(purse=purse, combat=book.head.combat.label)


def _rules_used(book: Book) -> Iterator[str]:
    head = book.head
    yield from _ALWAYS[head.game]
    for step in book.every_step():
        yield from _BY_STEP[head.game].get(type(step), ())
        if isinstance(step, steps.Fight):
            yield from _BY_SYSTEM[
                fights.set_up(step, (), head.combat).encounter.system_for(head.combat)
            ]
            yield from _FOR_ABILITIES * any(foe.abilities for foe in step.encounter.foes)
        elif isinstance(step, steps.Combat):
            yield from _BY_SYSTEM[step.system] if step.system else ()
            yield from _FOR_ALLIES * bool(step.allies)


def _results_table() -> str:
    rows = (
        (
            minus(each.result),
            *("K" if loss is None else loss for loss in (each.hero_loses, each.foe_loses)),
        )
        for each in packaged_stock().results
    )
    return _table(("Result", "You lose", "Foe loses"), rows)


def _faith_table() -> str:
    rows = (
        (
            minus(span(level.low, level.high)),
            level.name,
            "no use" if level.gift_modifier is None else signed_pips(level.gift_modifier),
            level.gift_uses,
            signed_pips(level.resistance_modifier),
        )
        for level in packaged_stock().faith_levels
    )
    return _table(("Faith", "Level", "Gifts", "A day", "Counter-rolls"), rows)


def _price_list(book: Book) -> str:
    rows = (
        (times(each.item.name, each.item.pack_of), each.price, facts(each.item))
        for each in book.goods
        if each.price is not None
    )
    return _table(("Thing", "¥", "Does"), rows)


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _table(head: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    def row(tag: str, cells: Iterable[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    body = "".join(row("td", cells) for cells in rows)
    return f"<table><thead>{row('th', head)}</thead><tbody>{body}</tbody></table>"
