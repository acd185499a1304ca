"""What a screen that the whole table looks at may show, whoever is signed in on it."""

from itertools import dropwhile, takewhile
from typing import Any, NamedTuple

from django.db.models import Q

from combat.models import Fight
from combat.services.loaded_fight import LoadedFight
from combat.services.visibility import Viewer
from rules.models import Campaign, LogEntry, LogKind
from rules.models.log import STORY
from rules.services.log import present_evening

LOOKED_AT = 30


class Staged(NamedTuple):
    picture: LogEntry | None
    words: LogEntry | None


class PublicFight(NamedTuple):
    fight: Fight
    heroes: list[Any]
    foes: list[Any]
    characters: dict[str, Any]


def latest_shown(campaign: Campaign) -> Staged:
    """The latest picture and words of the last scene from which everyone was shown anything."""

    def is_scene(entry: LogEntry) -> bool:
        return entry.kind == LogKind.SCENE

    wanted = Q(kind=LogKind.SCENE) | Q(kind__in=STORY, is_private=False)
    tonight = campaign.log.filter(wanted, evening=present_evening(campaign))
    latest = dropwhile(is_scene, tonight.reverse()[:LOOKED_AT])
    entries = list(takewhile(lambda entry: not is_scene(entry), latest))
    if entries and entries[0].kind == LogKind.HANDOUT:
        return Staged(entries[0] if entries[0].picture else None, entries[0])
    return Staged(
        next((each for each in entries if each.kind == LogKind.PICTURE), None),
        next((each for each in entries if each.kind in (LogKind.PASSAGE, LogKind.PERSON)), None),
    )


def open_fight(campaign: Campaign) -> PublicFight | None:
    fight = campaign.fights.filter(outcome="").last()
    if fight is None:
        return None
    loaded, viewer = LoadedFight(fight), Viewer(sees_foes=not campaign.hide_foes)
    fighters = loaded.state.fighters
    return PublicFight(
        fight,
        [each for each in fighters if each.on_party_side],
        [viewer.fighter(each) for each in fighters if not each.on_party_side],
        {key: row.character for key, row in loaded.participants.items()},
    )
