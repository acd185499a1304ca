"""Reads a text from start to end. It never guesses a number, and never drops a foe silently."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rules.engine.encounters import MAX_FOES, Band, GamebookEncounter, Stage, numbered
from rules.engine.errors import RuleError
from rules.engine.stat_blocks.bands import band_end, line_end, read_band, unread_in_band
from rules.engine.stat_blocks.blocks import IN_DICE, Block
from rules.engine.stat_blocks.names import is_filler, name_before
from rules.engine.stat_blocks.page import Page, StatBlockError
from rules.engine.stat_blocks.reading import ReadFoe, Reading
from rules.engine.stat_blocks.tokens import NUMBER_WORDS, TOKEN, field_of
from rules.engine.terms import Game, SystemName
from rules.engine.words import shortened

MAX_NOTES = 10
_COUNTED = re.compile(
    rf"\A(?:[0-9]+[x×]?|{'|'.join(NUMBER_WORDS)}) \w|(?:\bx|×) ?[0-9]", re.IGNORECASE
)
_PLAIN_LIFE = re.compile(r"life.*|lp", re.IGNORECASE | re.DOTALL)


@dataclass
class BandText:
    opening: re.Match[str]
    effects: list[re.Match[str]] = field(default_factory=list)
    limit: int = 0


@dataclass
class Section:
    """Some foes, and the bands that follow them."""

    blocks: list[Block] = field(default_factory=list)
    bands: list[BandText] = field(default_factory=list)


def read_stat_blocks(text: str, notes: Iterable[str] = ()) -> Reading:
    """`notes` are about the file that the text came from, and go before the reader's own."""
    reader = _Reader(Page(text))
    reader.notes.update(dict.fromkeys(notes))
    return reader.read()


class _Reader:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.sections = [Section()]
        self.notes: dict[str, None] = {}
        self.read_up_to = 0

    def read(self) -> Reading:
        for token in TOKEN.finditer(self.page.text):
            self._take(token)
        blocks = self.sections[0].blocks
        if not blocks:
            raise StatBlockError(
                "No foe was found. Write one like “Goblin: Skill 6, Life Points 6”."
            )
        foes, group_skills = self._foes(blocks)
        stages = tuple(self._stages(foes))
        reading = Reading(
            game=blocks[0].game,
            foes=tuple(foes),
            stages=stages,
            group_skills=group_skills,
            notes=tuple(self.notes),
        )
        if stages:
            self._check_bands(reading)
        return reading

    def _take(self, token: re.Match[str]) -> None:
        section = self.sections[-1]
        if token["stat"] and not self._is_prose(token):
            self._take_stat(token)
        elif token["band"] and section.blocks:
            self._close_band(token.start())
            section.bands.append(BandText(token, limit=len(self.page.text)))
        elif (token["loss"] or token["weapon"]) and section.bands:
            section.bands[-1].effects.append(token)
        else:
            return self._pass_over(token)
        self.read_up_to = token.end()
        return None

    def _is_prose(self, token: re.Match[str]) -> bool:
        """“Run 3 miles” or “save your life, 2 guards say” gives no foe a number."""
        if field_of(token["label"]) in IN_DICE and "d" not in token["value"].lower():
            return not self._follows_a_stat(token)
        asks = token["value"] == "?" and not token["link"]
        return (
            asks or ("," in token["link"] and token["link"].strip() != ",") or self._counts(token)
        )

    def _counts(self, token: re.Match[str]) -> bool:
        after = self.page.text[token.end() : token.end() + 12]
        return "," in token["link"] and bool(re.match(r" [a-z]{3}", after))

    def _follows_a_stat(self, token: re.Match[str]) -> bool:
        section = self.sections[-1]
        if not section.blocks or section.bands or token.start() - self.read_up_to > 200:
            return False
        return is_filler(self.page.text[self.read_up_to : token.start()])

    def _take_stat(self, token: re.Match[str]) -> None:
        key, label = field_of(token["label"]), " ".join(token["label"].split())
        if not self._follows_a_stat(token) or key in self.sections[-1].blocks[-1].tokens:
            self._open_block(token)
        block = self.sections[-1].blocks[-1]
        block.tokens[key] = token
        if key == "life_points" and not _PLAIN_LIFE.fullmatch(label):
            self._note(f"{label.capitalize()} is read as Life Points.")

    def _open_block(self, token: re.Match[str]) -> None:
        start, name = name_before(self.page, self.read_up_to, token.start())
        if self.sections[-1].bands:
            self._close_band(start)
            self.sections.append(Section())
        if len(self.sections[-1].blocks) == MAX_FOES:
            raise self.page.fault(token.start(), f"a fight holds at most {MAX_FOES} foes.")
        if not name:
            self._note(f"Line {self.page.line_at(token.start())} gives no name, so it is “Foe”.")
        self.sections[-1].blocks.append(Block(self.page, name or "Foe", token.start()))

    def _close_band(self, limit: int) -> None:
        if bands := self.sections[-1].bands:
            bands[-1].limit = limit

    def _pass_over(self, token: re.Match[str]) -> None:
        """Say so wherever a number near a label, which might be a foe's, is left unread."""
        if token["yours"] or token["weapon"]:
            return
        text, start, end = self.page.text, token.start(), token.end()
        before = re.search(r"[0-9]+ \Z", text[max(0, start - 6) : start])
        after = re.match(r" ?[:=] ?\S*| (?:\w+ ){0,2}\w?[0-9]\w*", text[end : end + 30])
        if token["stray"] and not before and self._follows_a_stat(token) and after:
            raise self.page.fault(start, f"“{shortened(token[0] + after[0])}” is not a number.")
        if not token["stray"] or before or after:
            self._leave_unread(
                start, f"{before[0] if before else ''}{token[0]}{after[0] if after else ''}"
            )

    def _leave_unread(self, position: int, text: str) -> None:
        said = shortened(" ".join(text.split()))
        self._note(f"Line {self.page.line_at(position)}: “{said}” was left unread.")

    def _note(self, note: str) -> None:
        self.notes[note if len(self.notes) < MAX_NOTES else "More was left unread."] = None

    def _foes(self, blocks: list[Block]) -> tuple[list[ReadFoe], tuple[int, ...]]:
        foes: list[ReadFoe] = []
        for block in blocks:
            some, skills = block.read()
            foes += some
            if len(some) == 1 and _COUNTED.search(some[0].name):
                self._note(f"“{some[0].name}” is read as one foe. For more, give each a line.")
            if block.game != blocks[0].game:
                raise block.fault(f"{block.name} is from the other game, and they never meet.")
            if skills and len(blocks) > 1:
                raise block.fault("a group with its own Skills cannot share a fight with others.")
            if len(foes) > MAX_FOES:
                raise block.fault(f"a fight holds at most {MAX_FOES} foes.")
            if block.game == Game.GAMEBOOK and "hit_points" in block.tokens:
                self._note("Hit Points are read as Life Points.")
        return foes, skills

    def _stages(self, foes: list[ReadFoe]) -> Iterator[Stage]:
        names = dict(enumerate(numbered([foe.name for foe in foes])))
        for section in self.sections:
            standing = names if section is self.sections[0] else _restated(section, names)
            bands: list[Band] = []
            for text in section.bands:
                if bands and bands[-1].high == 12 and text.opening["low"] == "2":
                    yield Stage(frozenset(standing), tuple(bands))
                    standing, bands = self._after(text, standing, bands), []
                bands.append(self._band(text, standing, " ".join(names.values())))
            if bands:
                yield Stage(frozenset(standing), tuple(bands))

    def _band(self, text: BandText, standing: dict[int, str], names: str) -> Band:
        page, start = self.page, text.opening.end()
        end = band_end(page, text.effects, text.limit)
        for beyond in (effect for effect in text.effects if effect.start() >= end):
            self._leave_unread(beyond.start(), beyond[0])
        effects = [effect for effect in text.effects if effect.start() < end]
        band = read_band(page, text.opening, effects, end, standing)
        span = (start, line_end(page, end if effects else start + 1, text.limit))
        for position, phrase in unread_in_band(page, band, span, text.effects, names):
            self._leave_unread(position, phrase.strip(" \n-"))
        return band

    def _after(self, text: BandText, standing: dict[int, str], bands: list[Band]) -> dict[int, str]:
        """Bands that start again are for when the one foe within reach has fallen (G21)."""
        targets = {band.target for band in bands} - {None}
        if len(targets) != 1 or len(standing) == 1:
            raise self.page.fault(text.opening.start(), "list the foes that these bands are for.")
        return {place: name for place, name in standing.items() if place not in targets}

    def _check_bands(self, reading: Reading) -> None:
        first = self.sections[0].bands[0].opening.start()
        encounter = reading.encounter()
        if not isinstance(encounter, GamebookEncounter):
            raise self.page.fault(first, "C&K foes have no bands.")
        try:
            encounter.check(SystemName.ALTERNATIVE)
        except RuleError as error:
            cause = str(error)
            raise self.page.fault(first, cause[0].lower() + cause[1:]) from error


def _restated(section: Section, names: dict[int, str]) -> dict[int, str]:
    """The foes of a later stage, each of which the first stage must have had."""
    places = {name.casefold(): place for place, name in names.items()}
    for block in section.blocks:
        if block.name.casefold() not in places or not section.bands:
            raise block.fault(f"{block.name} starts another fight. Paste one encounter at a time.")
    found = sorted(places[block.name.casefold()] for block in section.blocks)
    return {place: names[place] for place in found}
