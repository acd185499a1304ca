"""Goes through a text from start to end, and sorts its numbers into blocks, bands and notes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile

from rules.engine.encounters import MAX_FOES
from rules.engine.stat_blocks import prose
from rules.engine.stat_blocks.blocks import IN_DICE, Block
from rules.engine.stat_blocks.names import end_of_name, is_filler, name_before
from rules.engine.stat_blocks.page import Page
from rules.engine.stat_blocks.tokens import AMOUNT, LABELS, TOKEN, field_of
from rules.engine.words import shortened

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


class Scanner:
    def __init__(self, page: Page, notes: Iterable[str], *, reads_sentences: bool) -> None:
        self.page, self.reads_sentences = page, reads_sentences
        self.tokens = list(TOKEN.finditer(page.text))
        self.has_skills = any(field_of(t["label"]) == "skill" for t in self.tokens if t["stat"])
        self.sections = [Section()]
        self.notes = dict.fromkeys(notes)
        self.read_up_to = 0
        self.prose_up_to = 0
        """The position where the last list of rolls that are not bands ends."""

    def find_foes(self) -> bool:
        for place in range(len(self.tokens)):
            self._take(place)
        return bool(self.sections[0].blocks)

    def _take(self, place: int) -> None:
        token, section = self.tokens[place], self.sections[-1]
        if self._is_foe_stat(place):
            for stat in self._stats_in(token):
                self._take_stat(stat)
        elif token["band"] and section.blocks:
            if not self._is_a_band(place):
                return
            self._close_band(token.start())
            section.bands.append(BandText(token, limit=len(self.page.text)))
        elif (token["loss"] or token["weapon"]) and section.bands:
            section.bands[-1].effects.append(token)
        else:
            self._pass_over(token)
            return
        self.read_up_to = token.end()

    def _stats_in(self, token: re.Match[str]) -> list[re.Match[str]]:
        """The stats in a token, as matches with the groups `label`, `link` and `value`."""
        if token["amounts"]:
            return list(AMOUNT.finditer(self.page.text, token.start(), token.end()))
        return [token] if token["stat"] and not prose.is_turn_of_phrase(self.page, token) else []

    def _is_foe_stat(self, place: int) -> bool:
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
        """The stats, from this token on, that would belong to one foe."""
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
        self.note(f"Line {line}: these rolls are not bands of the fight, and were left unread.")
        return False

    def _gap_before(self, stat: re.Match[str]) -> str | None:
        """The text between a stat and the one before; None if they cannot be the same foe's."""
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
                self.leave_unread(stat.start(), unknown)
        else:
            self._open_block(stat)
        self.sections[-1].blocks[-1].tokens[key] = stat
        self.read_up_to = stat.end()
        if key == "life_points" and not _PLAIN_LIFE.fullmatch(label):
            self.note(f"{label.split()[0].capitalize()} is read as Life Points.")

    def _open_block(self, token: re.Match[str]) -> None:
        end = end_of_name(self.page, self.read_up_to, token.start())
        if end < token.start():
            self.leave_unread(end, self.page.text[end : token.start()].strip(" \n,;."))
        start, name = name_before(self.page, self.read_up_to, end)
        if self.sections[-1].bands:
            self._close_band(start)
            self.sections.append(Section())
        if len(self.sections[-1].blocks) == MAX_FOES:
            raise self.page.fault(token.start(), f"a fight holds at most {MAX_FOES} foes.")
        if not name:
            self.note(f"Line {self.page.line_at(token.start())} gives no name, so it is “Foe”.")
        self.sections[-1].blocks.append(Block(self.page, name or "Foe", token.start()))

    def _close_band(self, limit: int) -> None:
        if bands := self.sections[-1].bands:
            bands[-1].limit = limit

    def _pass_over(self, token: re.Match[str]) -> None:
        """Skip a token, with a note if it has a number that might be a foe's."""
        if token["yours"] or token["weapon"]:
            return
        text, start, end = self.page.text, token.start(), token.end()
        before = re.search(r"[0-9]+ \Z", text[max(0, start - 6) : start])
        after = re.match(r" ?[:=] ?\S*| (?:\w+ ){0,2}\w?[0-9]\w*", text[end : end + 30])
        if token["stray"] and not before and self._follows_a_stat(token) and after:
            raise self.page.fault(start, f"“{shortened(token[0] + after[0])}” is not a number.")
        if not token["stray"] or before or after:
            self.leave_unread(
                start, f"{before[0] if before else ''}{token[0]}{after[0] if after else ''}"
            )

    def leave_unread(self, position: int, text: str) -> None:
        said = shortened(" ".join(text.split()))
        self.note(f"Line {self.page.line_at(position)}: “{said}” was left unread.")

    def note(self, note: str) -> None:
        self.notes[note if len(self.notes) < MAX_NOTES else "More was left unread."] = None
