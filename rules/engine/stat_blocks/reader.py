"""Reads a text from start to end. It never guesses a number, and never drops a foe silently."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from rules.engine.encounters import MAX_FOES, Band, GamebookEncounter, Stage, numbered
from rules.engine.errors import RuleError
from rules.engine.names import name_words
from rules.engine.stat_blocks import prose
from rules.engine.stat_blocks.bands import band_end, line_end, read_band, unread_in_band
from rules.engine.stat_blocks.blocks import IN_DICE, Block
from rules.engine.stat_blocks.counts import looks_counted
from rules.engine.stat_blocks.names import end_of_name, is_filler, name_before
from rules.engine.stat_blocks.page import Page, StatBlockError
from rules.engine.stat_blocks.reading import ReadFoe, Reading
from rules.engine.stat_blocks.tokens import AMOUNT, LABELS, TOKEN, field_of
from rules.engine.terms import Game, SystemName
from rules.engine.words import counted, shortened

MAX_NOTES = 10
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


def read_stat_blocks(text: str, notes: Sequence[str] = ()) -> Reading:
    """`notes` are about the file that the text came from, and go before the reader's own."""
    page = Page(text)
    # Where a sentence has the only numbers that there are, they are the foe's after all.
    for reads_sentences in (False, True):
        reader = _Reader(page, notes, reads_sentences=reads_sentences)
        if reader.find_foes():
            return reader.read()
    raise StatBlockError("No foe was found. Write one like “Goblin: Skill 6, Life Points 6”.")


class _Reader:
    def __init__(self, page: Page, notes: Iterable[str], *, reads_sentences: bool) -> None:
        self.page, self.reads_sentences = page, reads_sentences
        self.tokens = list(TOKEN.finditer(page.text))
        self.has_skills = any(field_of(t["label"]) == "skill" for t in self.tokens if t["stat"])
        self.sections = [Section()]
        self.notes = dict.fromkeys(notes)
        self.read_up_to = 0
        self.prose_up_to = 0
        """The end of a list of rolls that are no bands."""

    def find_foes(self) -> bool:
        for place in range(len(self.tokens)):
            self._take(place)
        return bool(self.sections[0].blocks)

    def read(self) -> Reading:
        blocks = self.sections[0].blocks
        foes, group_skills = self._foes(blocks)
        stages = self._one_by_one(foes) or tuple(self._stages(foes))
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

    def _take(self, place: int) -> None:
        token, section = self.tokens[place], self.sections[-1]
        if self._is_a_foes(place):
            for stat in self._stats_in(token):
                self._take_stat(stat)
        elif token["band"] and section.blocks:
            if not self._is_a_band(place):
                return None
            self._close_band(token.start())
            section.bands.append(BandText(token, limit=len(self.page.text)))
        elif (token["loss"] or token["weapon"]) and section.bands:
            section.bands[-1].effects.append(token)
        else:
            return self._pass_over(token)
        self.read_up_to = token.end()
        return None

    def _stats_in(self, token: re.Match[str]) -> list[re.Match[str]]:
        """Each has the groups `label`, `link` and `value`."""
        if token["amounts"]:
            return list(AMOUNT.finditer(self.page.text, token.start(), token.end()))
        return [token] if token["stat"] and not prose.is_turn_of_phrase(self.page, token) else []

    def _is_a_foes(self, place: int) -> bool:
        token, page, start = self.tokens[place], self.page, self.read_up_to
        stats = self._stats_in(token)
        if not stats:
            return False
        first = stats[0]
        if field_of(first["label"]) in IN_DICE and "d" not in first["value"].lower():
            # “Run 3 miles” is prose, but `Melee 3` in a block is a mistake to point out.
            return bool(token["stat"]) and self._follows_a_stat(first)
        if self._joins_the_block(first):
            return not (
                token["amounts"] and re.search(r"\.|\n\n", page.text[start : first.start()])
            )
        if prose.is_about_a_change(page, start, first):
            return False
        run = self._run_from(place)
        if token["amounts"] and len(run) == 1 and not self._is_set_off(first):
            return self.reads_sentences
        return self.reads_sentences or not prose.is_an_aside(
            page, start, run, has_skills=self.has_skills
        )

    def _is_set_off(self, stat: re.Match[str]) -> bool:
        return self.page.text[max(0, stat.start() - 3) : stat.start()].rstrip().endswith(("(", ":"))

    def _run_from(self, place: int) -> list[re.Match[str]]:
        """The numbers from here on that would go to one foe."""
        run: dict[str, re.Match[str]] = {}
        end = self.tokens[place].start()
        for token in self.tokens[place : place + 2 * len(LABELS)]:
            for stat in self._stats_in(token):
                key = field_of(stat["label"])
                if key in run or prose.unknown_stats(self.page.text[end : stat.start()]) is None:
                    return list(run.values())
                run[key], end = stat, stat.end()
        return list(run.values())

    def _is_a_band(self, place: int) -> bool:
        opening, section = self.tokens[place], self.sections[-1]
        if section.bands or opening.start() < self.prose_up_to:
            return bool(section.bands)
        following = (self.tokens[at] for at in range(place, len(self.tokens)))
        listed = list(takewhile(lambda token: not token["stat"], following))
        if prose.are_bands(listed, section.blocks):
            return True
        self.prose_up_to = listed[-1].end()
        line = self.page.line_at(opening.start())
        self._note(f"Line {line}: these rolls are not bands of the fight, and were left unread.")
        return False

    def _gap_before(self, stat: re.Match[str]) -> str | None:
        """What lies between a number and the one before, if that could be the same foe's."""
        section = self.sections[-1]
        if not section.blocks or section.bands or stat.start() - self.read_up_to > prose.MAX_GAP:
            return None
        return self.page.text[self.read_up_to : stat.start()]

    def _follows_a_stat(self, token: re.Match[str]) -> bool:
        gap = self._gap_before(token)
        return gap is not None and is_filler(gap)

    def _joins_the_block(self, stat: re.Match[str]) -> bool:
        gap = self._gap_before(stat)
        if gap is None or field_of(stat["label"]) in self.sections[-1].blocks[-1].tokens:
            return False
        return prose.unknown_stats(gap) is not None

    def _take_stat(self, stat: re.Match[str]) -> None:
        key, label = field_of(stat["label"]), " ".join(stat["label"].split())
        if self._joins_the_block(stat):
            for unknown in prose.unknown_stats(self._gap_before(stat) or "") or ():
                self._leave_unread(stat.start(), unknown)
        else:
            self._open_block(stat)
        self.sections[-1].blocks[-1].tokens[key] = stat
        self.read_up_to = stat.end()
        if key == "life_points" and not _PLAIN_LIFE.fullmatch(label):
            self._note(f"{label.split()[0].capitalize()} is read as Life Points.")

    def _open_block(self, token: re.Match[str]) -> None:
        end = end_of_name(self.page, self.read_up_to, token.start())
        if end < token.start():
            self._leave_unread(end, self.page.text[end : token.start()].strip(" \n,;."))
        start, name = name_before(self.page, self.read_up_to, end)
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
            if some[0].name != block.name:
                self._note(f"“{block.name}” is read as {counted(len(some), 'foe')}.")
            elif len(some) == 1 and looks_counted(block.name):
                self._note(f"“{block.name}” is read as one foe. For more, write it like “Orc x3”.")
            if block.game != blocks[0].game:
                raise block.fault(f"{block.name} is from the other game, and they never meet.")
            if skills and len(blocks) > 1:
                raise block.fault("a group with its own Skills cannot share a fight with others.")
            if len(foes) > MAX_FOES:
                raise block.fault(f"a fight holds at most {MAX_FOES} foes.")
            if block.game == Game.GAMEBOOK and "hit_points" in block.tokens:
                self._note("Hit Points are read as Life Points.")
        return foes, skills

    def _one_by_one(self, foes: list[ReadFoe]) -> tuple[Stage, ...]:
        """Like foes under one name with one set of bands meet those bands in turn."""
        first, *later = self.sections
        starts = sum(text.opening["low"] == "2" for text in first.bands[1:])
        if later or len(first.blocks) > 1 or len(foes) < 2 or not first.bands or starts:
            return ()
        (stage,) = self._stages(foes[:1])
        self._note("They are fought one at a time, each by these bands.")
        return tuple(
            Stage(frozenset(range(place, len(foes))), stage.shifted(place).bands)
            for place in range(len(foes))
        )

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
    places = {name_words(name): place for place, name in names.items()}
    for block in section.blocks:
        if name_words(block.name) not in places or not section.bands:
            raise block.fault(f"{block.name} starts another fight. Paste one encounter at a time.")
    found = sorted(places[name_words(block.name)] for block in section.blocks)
    return {place: names[place] for place in found}
