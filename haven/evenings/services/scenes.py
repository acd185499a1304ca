"""The scene that a referee is running, and going to another."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet
from django.utils import timezone

from haven.accounts.models import User
from haven.adventures.services.loaded_play import section_of
from haven.evenings.models import CampaignAdventure, Handout, Person
from haven.evenings.services.locking import as_referee
from haven.evenings.services.prepared import given_by
from haven.queries import compiled_once, first, row_id
from rules.engine.adventures import steps
from rules.engine.adventures.book import Section
from rules.engine.adventures.cues import Cue, cues_of
from rules.engine.errors import RuleError
from rules.engine.words import folded
from rules.models import Campaign, LogKind
from rules.services.log import add_entry

CHANGED = "That scene has changed since this page was drawn. It is up to date now: try again."


@dataclass
class Scene:
    adventure: CampaignAdventure
    section: Section

    @property
    def address(self) -> str:
        return f"{self.adventure.pk}:{self.section.name}"

    @cached_property
    def cues(self) -> list[Cue]:
        titles, head = dict(self.adventure.scenes), self.adventure.edition.head
        return cues_of(self.section, head, lambda name: titles.get(name, name))

    @cached_property
    def people(self) -> dict[str, Person]:
        return given_by(self.adventure, Person)

    @cached_property
    def handouts(self) -> dict[str, Handout]:
        return given_by(self.adventure, Handout)

    def as_shown(self, cue: Cue) -> steps.Step:
        """A cue's step. For a person or a handout, it has the words that players would now get."""
        step = cue.step
        if isinstance(step, steps.Person) and (row := self.people.get(folded(step.name))):
            return steps.Person(row.name, row.known, row.secret, row.portrait, row.foe)
        if isinstance(step, steps.Handout) and (held := self.handouts.get(folded(step.title))):
            return steps.Handout(held.name, held.text, held.picture)
        return step

    def cue(self, key: str) -> Cue:
        if found := next((each for each in self.cues if each.key == key), None):
            return found
        raise RuleError(CHANGED)

    def is_done(self, cue: Cue) -> bool:
        return f"{self.section.name}#{cue.key}" in self.adventure.done

    @property
    def has_called(self) -> bool:
        """Whether one of its own checks has been called for."""
        return any(isinstance(cue.step, steps.Test) and self.is_done(cue) for cue in self.cues)

    def mark_done(self, cue: Cue) -> None:
        self.adventure.done |= {f"{self.section.name}#{cue.key}"}
        self.adventure.save(update_fields=["done"])


def present_scene(campaign: Campaign) -> Scene | None:
    own = first(_last_opened(campaign.pk))
    return _scene(campaign, own, own.scene) if own else None


def scene_at(campaign: Campaign, address: str) -> Scene | None:
    pk, _, name = address.partition(":")
    own = _adventures(campaign.pk).filter(pk=row_id(pk)).first()
    return _scene(campaign, own, name) if own else None


def _adventures(campaign: int) -> QuerySet[CampaignAdventure]:
    long = ("source", "problems", "notes")
    rows = CampaignAdventure.objects.filter(campaign=campaign).select_related("edition")
    return rows.defer(*(f"edition__{name}" for name in long))


@compiled_once
def _last_opened(campaign: int) -> QuerySet[CampaignAdventure]:
    return _adventures(campaign).exclude(opened_at=None).order_by("-opened_at")[:1]


def _scene(campaign: Campaign, own: CampaignAdventure, name: str) -> Scene | None:
    own.campaign = campaign
    section = section_of(own.edition_id, name)
    return Scene(own, section) if section else None


def go_to(own: CampaignAdventure, referee: User, name: str) -> None:
    """Players are told nothing, since even a title can give something away."""
    with as_referee(own.campaign, referee):
        own.refresh_from_db(fields=["scenes", "visited"])
        title = dict(own.scenes).get(name)
        if title is None:
            raise RuleError(f"{own} has no scene #{name}.")
        own.scene, own.opened_at, own.visited = name, timezone.now(), own.visited | {name}
        own.unticked, own.ticked_rules = frozenset(), frozenset()
        own.save(update_fields=["scene", "opened_at", "visited", "unticked", "ticked_rules"])
        add_entry(own.campaign, LogKind.SCENE, title, is_private=True)
