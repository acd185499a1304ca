"""“Play from here”: a play of a draft, by a character who is made for it and then thrown away."""

import re
from dataclasses import dataclass, field
from secrets import SystemRandom
from uuid import uuid4

from django.db import transaction
from msgspec.structs import replace

from characters.models import Character
from characters.services.creation import drafts, scores
from characters.services.creation.surprise import finish_by_chance
from characters.services.journal import Author
from characters.services.transfer.copying import copy_character
from haven.accounts.models import User
from haven.adventures.models import Draft, Found, Play, Trial, Visit
from haven.adventures.services import editions, manuscripts, reading, starting
from haven.adventures.services.files import Manuscript
from haven.adventures.services.loaded_play import LoadedPlay
from rules.engine.adventures.book import Head
from rules.engine.errors import RuleError
from rules.engine.terms import Score
from rules.models import Campaign

SETTING_UP = "haven-trial"
"""The section that is added to a draft, to hand out the holdings and lead to the real start."""


@dataclass(frozen=True, kw_only=True)
class Start:
    """With neither `scores` nor a `model` to copy, the dice make the hero."""

    section: str
    """Blank for the book's own start."""
    scores: dict[Score, int] = field(default_factory=dict)
    model: Character | None = None
    holdings: str = ""
    codewords: str = ""


def start_trial(draft: Draft, user: User, start: Start) -> Character:
    # Read outside the transaction, since a long book takes seconds.
    manuscript = _with_setting_up(draft, start)
    with transaction.atomic():
        end_trials(user)
        edition = editions.store_edition(manuscript)
        character = _make_character(user, edition.head, start)
        Campaign.objects.filter(pk=character.campaign_id).update(is_trial=True)
        Trial.objects.create(character=character, draft=draft)
        starting.set_out(character, Author(user), edition)
        loaded = LoadedPlay.of(character)
        if loaded and loaded.play.page:
            reading.go_on(loaded, Author(user))
    return character


def end_trials(user: User) -> None:
    """Delete the user's trial, with its character and its edition."""
    Character.objects.filter(owner=user, campaign__is_trial=True).delete()
    Campaign.objects.filter(referee=user, is_trial=True).delete()
    Found.objects.filter(user=user, edition__sections__name=SETTING_UP).delete()
    editions.remove_unused_editions()


def _with_setting_up(draft: Draft, start: Start) -> Manuscript:
    plain = manuscripts.book_of(draft)
    plain.require_playable()
    if (first := start.section or plain.head.start) not in plain.sections:
        raise RuleError("That section has been renamed or deleted meanwhile.")
    given = (("gain", start.holdings), ("note", start.codewords), ("go", f"#{first}"))
    lines = (f"@{name} {re.sub('<!--|@', ' ', text)}" for name, text in given if text)
    section = "\n".join(["", f"## Playing from here {{#{SETTING_UP}}}", *lines])
    manuscript = manuscripts.manuscript_of(draft, section)
    if errors := [each for each in manuscript.book.problems if each.kind.stops_play]:
        raise RuleError(" ".join(each.message for each in errors))
    manuscript.book = replace(manuscript.book, head=replace(plain.head, start=SETTING_UP))
    return manuscript


def _make_character(user: User, head: Head, start: Start) -> Character:
    author = Author(user)
    if start.model:
        copy = copy_character(start.model, author, uuid4())
        for model in (Visit, Play):
            model.objects.filter(character=copy).delete()
        copy.bookmarks.all().delete()
        return copy
    character = starting.new_character_for(user, head)
    if start.scores:
        scores.type_scores(character, author, "Tester", start.scores)
        drafts.finish_character(character, author)
    else:
        finish_by_chance(character, SystemRandom())
    return character
