"""Turns a text into foes and bands. It never guesses a number, nor drops a foe silently."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.engine.encounters import MAX_FOES, Band, GamebookEncounter, Stage, numbered
from rules.engine.errors import RuleError
from rules.engine.names import name_words
from rules.engine.stat_blocks.abilities import with_line
from rules.engine.stat_blocks.ability_lines import AbilityText, take_ability_lines
from rules.engine.stat_blocks.bands import band_end, line_end, read_band, unread_in_band
from rules.engine.stat_blocks.blocks import Block
from rules.engine.stat_blocks.counts import looks_counted
from rules.engine.stat_blocks.errors import StatBlockError
from rules.engine.stat_blocks.page import Page
from rules.engine.stat_blocks.reading import ReadFoe, Reading
from rules.engine.stat_blocks.scanner import BandText, Scanner, Section
from rules.engine.terms import Game, SystemName
from rules.engine.words import counted


def read_stat_blocks(text: str, notes: Sequence[str] = ()) -> Reading:
    """Read the foes and bands in a text, or raise `StatBlockError`.

    `notes` are about the file that the text came from, and go before the reader's own.
    """
    page = Page(text)
    abilities = take_ability_lines(page)
    # If the first pass finds no foe, a second also accepts numbers that are inside sentences.
    for reads_sentences in (False, True):
        scanner = Scanner(page, notes, reads_sentences=reads_sentences)
        if scanner.find_foes():
            _give_abilities(scanner, abilities)
            return _Reader(scanner).read()
        if not any(token["stat"] or token["amounts"] for token in scanner.tokens):
            break
    raise StatBlockError("No foe was found. Write one like “Goblin: Skill 6, Life Points 6”.")


def _give_abilities(scanner: Scanner, abilities: list[AbilityText]) -> None:
    """Give each ability to the foe before it."""
    blocks = [block for section in scanner.sections for block in section.blocks]
    first_named = {name_words(block.name): block for block in reversed(scanner.sections[0].blocks)}
    for start, text, is_attack_or_power in abilities:
        owner = next((block for block in reversed(blocks) if block.start < start), None)
        # Other books' prose has lines that begin “Attack:” too.
        if owner is None or (is_attack_or_power and owner.game == Game.GAMEBOOK):
            scanner.leave_unread(start, text)
            continue
        if not any(owner is block for block in scanner.sections[0].blocks):
            owner = first_named.get(name_words(owner.name), owner)
        try:
            owner.abilities = with_line(owner.abilities, text.replace("\n", " "), owner.game)
        except RuleError as error:
            raise scanner.page.fault(start, str(error)) from error


class _Reader:
    def __init__(self, scanner: Scanner) -> None:
        self.page, self.sections, self.notes = scanner.page, scanner.sections, scanner.notes
        self._note, self._leave_unread = scanner.note, scanner.leave_unread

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

    def _foes(self, blocks: list[Block]) -> tuple[list[ReadFoe], tuple[int, ...]]:
        foes: list[ReadFoe] = []
        for block in blocks:
            some, skills = block.read()
            foes += (replace(foe, abilities=block.abilities) for foe in some)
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
        """The stages for identical foes that share one set of bands and are fought one at a time.

        Empty if the text is not of that form.
        """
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
        """The foes left when the bands start again: all but the one that the last set hit (G21)."""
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
    """The foes of a later stage, by index. Each must have been in the first stage."""
    places = {name_words(name): place for place, name in names.items()}
    for block in section.blocks:
        if name_words(block.name) not in places or not section.bands:
            raise block.fault(f"{block.name} starts another fight. Paste one encounter at a time.")
    found = sorted(places[name_words(block.name)] for block in section.blocks)
    return {place: names[place] for place in found}
