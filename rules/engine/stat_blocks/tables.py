"""Rewrites a table of foes as one stat block on each line. Every line keeps its number."""

import re
from collections.abc import Callable
from itertools import takewhile

from rules.engine.stat_blocks.errors import StatBlockError
from rules.engine.stat_blocks.tokens import LABEL, LABELS

_LABELS = re.compile(LABEL, re.IGNORECASE)
_CELL = re.compile(r"[0-9][0-9dD+/-]*")


def spell_out_tables(lines: list[str]) -> list[str]:
    """Rewrite each row under a header of labels: `Guard 5 6` as `Guard: Skill 5, Stamina 6`."""
    labels: list[str] = []
    for number, line in enumerate(_join_cells(lines)):
        words = re.sub(r"[,;:]", " ", line).split()
        if header := _header(" ".join(words)):
            labels, lines[number] = header, ""
        elif labels and line.strip("-=: "):
            name, cells = " ".join(words[: -len(labels)]), words[-len(labels) :]
            if _LABELS.search(line) or not _is_row(line, cells):
                labels = []
            elif len(cells) == len(labels) and all(map(_CELL.fullmatch, cells)):
                stats = (f"{label} {cell}" for label, cell in zip(labels, cells, strict=True))
                lines[number] = f". {name}: {', '.join(stats)}"
            else:
                raise StatBlockError(
                    f"Line {number + 1}: this row needs a number for each of {', '.join(labels)}."
                )
    return lines


def _join_cells(lines: list[str]) -> list[str]:
    """Put a table that was copied with one cell on each line back into rows."""
    filled = [number for number, line in enumerate(lines) if line]
    plain = [line.removeprefix("- ") for line in lines]

    def run(start: int, fits: Callable[[str], object], most: int) -> list[int]:
        return list(takewhile(lambda number: fits(plain[number]), filled[start : start + most]))

    def join(numbers: list[int]) -> int:
        joined = " ".join(plain[number] for number in numbers)
        for number in numbers:
            lines[number] = joined if number == numbers[0] else ""
        return len(numbers)

    at = 0
    while at < len(filled):
        header = run(at, lambda line: _LABELS.fullmatch(line.rstrip(":")), len(LABELS))
        if len(header) < 2:
            at += 1
            continue
        at += join(header)
        while name := run(at, lambda line: not _CELL.fullmatch(line), 2):
            cells = run(at + len(name), _CELL.fullmatch, len(header))
            if not cells or not _is_row(" ".join(plain[n] for n in name), [plain[cells[0]]]):
                break
            at += join(name + cells)
    return lines


def _header(line: str) -> list[str]:
    labels = [match[0] for match in _LABELS.finditer(line)]
    rest = _LABELS.sub("", line).strip().lower()
    return labels if len(labels) > 1 and rest in ("", "name", "foe", "creature", "enemy") else []


def _is_row(line: str, cells: list[str]) -> bool:
    is_prose = re.search(r"\b(?:you|turn to|go to|score|roll)\b|[.!]$", line, re.IGNORECASE)
    return not is_prose and any(map(_CELL.fullmatch, cells))
