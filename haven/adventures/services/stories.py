"""Tells a sheet which adventure its character is on."""

from django.urls import reverse

from characters.models import Character
from characters.services.sheet_rows import rows_of
from characters.services.stories import Story
from haven.adventures.models import Play
from rules.engine.words import minus


def play_of(character: Character) -> Play | None:
    return max(rows_of(character, Play), key=lambda play: play.pk, default=None)


def find_story(character: Character) -> Story | None:
    play = play_of(character)
    return story_from(character, play) if play else None


def story_from(character: Character, play: Play) -> Story:
    page = play.page
    return Story(
        title=play.title,
        url=reverse("adventures:read", args=[character.pk]),
        place=play.heading,
        is_over=bool(page and (page.ending or character.stats.dead)),
        has_shop=page is None or page.has_shop,
        fight=play.fight,
        codewords=[
            f"{word} {minus(count)}" if word in play.memory.counters else word
            for word, count in sorted(play.memory.codewords.items())
        ],
    )
