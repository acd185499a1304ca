"""Starts and changes drafts. Every change locks its draft, and none overwrites another's."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.utils import timezone

from haven.accounts.models import User
from haven.adventures.models import Adventure, Draft, Version
from haven.adventures.services import library, manuscripts, versions
from haven.adventures.services.files import Manuscript
from haven.adventures.services.games import GAMES
from rules.engine.adventures.parsing.header import MAX_TITLE
from rules.engine.adventures.parsing.section_names import read_heading
from rules.engine.adventures.parsing.source import MAX_SECTIONS, require_within_limits
from rules.engine.adventures.writing import merging, renaming
from rules.engine.adventures.writing.outline import OPENING, Outline, Piece, joined
from rules.engine.errors import RuleError
from rules.engine.terms import Game
from rules.models import Campaign

SAVES_REMEMBERED = 100
UNTITLED = "Untitled"
FIRST_SCENE = """
play: refereed

## First scene
> A line that starts like this is read aloud.

Plain lines are for you alone.

```person The innkeeper
> What the players may learn of them.
What only you know.
```

```handout A letter
What the players can be given to read.
```

@gain ¥10
"""
_NOT_IN_WORDS = r"[][\\]|<!--"


class ClashError(RuleError):
    """With `overruling` for its stamps, the same save would make the draft's text `own`."""

    def __init__(self, overruling: merging.Seen, own: str) -> None:
        super().__init__("This text has been changed elsewhere since you opened it.")
        self.overruling, self.own = overruling, own


def start_writing(owner: User, title: str, game: Game, campaign: Campaign | None = None) -> Draft:
    """One for a campaign is refereed, and begins with a scene that shows how to write one."""
    body = FIRST_SCENE if campaign else "\n\n## 1\n"
    return _create(owner, f"# {title}{GAMES[game].setting}{body}", campaign)


@transaction.atomic
def add_unfinished(owner: User, manuscript: Manuscript, campaign: Campaign | None = None) -> Draft:
    """Keep an imported text that has errors, for its author to mend."""
    draft = _create(owner, manuscript.source, campaign)
    manuscripts.store_pictures(draft, manuscript.pictures)
    return draft


@transaction.atomic
def _create(owner: User, text: str, campaign: Campaign | None) -> Draft:
    adventure = library.create_adventure(owner, None, campaign)
    return Draft.objects.create(adventure=adventure, changed_by=owner, **_values(text))


def draft_of(adventure: Adventure) -> Draft:
    """The adventure's draft, which starts as a copy of its edition."""
    if draft := Draft.objects.filter(adventure=adventure).first():
        draft.adventure = adventure
        return draft
    assert adventure.edition, "An adventure has a draft or an edition."
    values = _values(adventure.edition.source) | {"changed_at": adventure.added_at}
    with transaction.atomic():
        draft, is_new = Draft.objects.get_or_create(adventure=adventure, defaults=values)
        if is_new:
            manuscripts.copy_pictures(adventure.edition, draft)
    return draft


def save_text(
    draft: Draft, author: User, seen: merging.Seen, typed: Sequence[Piece], submission: str
) -> None:
    """Save what an editor has changed. What clashes is kept as a version, and then this raises."""
    sent = ascii((submission, seen, [each.stamp for each in typed]))
    save = sha256(sent.encode()).hexdigest()[:16]
    _require_room(len(typed) - 1)
    with _locked(draft):
        if save in draft.saves:
            return None
        stored = Outline(draft.text)
        text = merging.merge(stored, seen, typed)
        if text is not None:
            draft.saves = (*draft.saves, save)[-SAVES_REMEMBERED:]
            return _write(draft, author, text)
        overruling = merging.overruling(stored, seen, typed)
        own = merging.merge(stored, overruling, typed)
        versions.keep_clashing(draft, author, own or joined([draft.text, *(p.text for p in typed)]))
    raise ClashError(overruling, own or draft.text)


def add_section(draft: Draft, author: User, heading: str, after: str = "") -> str:
    """Add an empty section unless there is one of that name, and return its address."""
    heading = " ".join(heading.strip("# ").split())
    name, _ = read_heading(heading)
    with _locked(draft):
        outline = Outline(draft.text)
        if name not in outline.by_address:
            # Numbered sections are easier to find in order.
            above = outline.pieces[-1] if name.isdecimal() else outline.by_address.get(after)
            place = outline.pieces.index(above or outline.pieces[-1]) + 1
            texts = [piece.text for piece in outline.pieces]
            _write(draft, author, joined([*texts[:place], f"## {heading}", *texts[place:]]))
    return name


def rename_section(draft: Draft, author: User, address: str, heading: str) -> str:
    with _locked(draft):
        _require_section(Outline(draft.text), address)
        text, name = renaming.rename_section(draft.text, address, heading)
        _write(draft, author, text, f"Before #{address} was renamed")
    return name


def delete_section(draft: Draft, author: User, address: str) -> None:
    with _locked(draft):
        outline = Outline(draft.text)
        gone = _require_section(outline, address)
        text = joined(piece.text for piece in outline.pieces if piece is not gone)
        _write(draft, author, text, f"Before #{address} was deleted")


def show_picture(draft: Draft, author: User, address: str, path: str, shows: str) -> None:
    """Add the line for a picture at the end of a piece."""
    line = f"![{' '.join(re.sub(_NOT_IN_WORDS, ' ', shows[:MAX_TITLE]).split())}]({path})"
    with _locked(draft):
        outline = Outline(draft.text)
        chosen = outline.pieces[0] if address == OPENING else _require_section(outline, address)
        texts = (joined([p.text, line]) if p is chosen else p.text for p in outline.pieces)
        _write(draft, author, joined(texts))


def restore_version(draft: Draft, author: User, version: Version, address: str = "") -> None:
    """Bring back an earlier text: all of it, or one piece."""
    with _locked(draft):
        text = version.text
        if address:
            text = merging.with_piece_of(Outline(version.text), address, Outline(draft.text))
        _write(draft, author, text, "Before a version was restored")


def replace_with_file(adventure: Adventure, author: User, manuscript: Manuscript) -> Draft:
    with _locked(draft := draft_of(adventure)):
        _write(draft, author, manuscript.source, "Before a file replaced it")
        manuscripts.store_pictures(draft, manuscript.pictures)
    return draft


def has_unpublished_changes(draft: Draft) -> bool:
    edition = draft.adventure.edition
    return edition is None or Outline(edition.source).text != draft.text


def _require_section(outline: Outline, address: str) -> Piece:
    if address == OPENING or address not in outline.by_address:
        raise RuleError("That section has been renamed or deleted meanwhile.")
    return outline.by_address[address]


@contextmanager
def _locked(draft: Draft) -> Iterator[None]:
    with transaction.atomic():
        draft.refresh_from_db(from_queryset=Draft.objects.select_for_update())
        yield


def _write(draft: Draft, author: User, text: str, remark: str = "") -> None:
    values = _values(text)
    if values["text"] != draft.text:
        versions.keep_before_change(draft, author, values["text"], remark)
        draft.title, draft.text = values["title"], values["text"]
        draft.changed_at, draft.changed_by = timezone.now(), author
    draft.save()


def _require_room(sections: int) -> None:
    if sections > MAX_SECTIONS:
        raise RuleError(f"An adventure has at most {MAX_SECTIONS:,} sections.")


def _values(text: str) -> dict[str, Any]:
    require_within_limits(text)
    outline = Outline(text.replace("\0", ""))
    _require_room(len(outline.sections))
    title = re.search(r"(?m)^ {0,3}#[ \t]*([^#\s].*)", outline.pieces[0].text)
    return {"title": title[1].strip("# ")[:MAX_TITLE] if title else UNTITLED, "text": outline.text}
