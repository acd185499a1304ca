"""Starts a scene's fights, tells the log of every fight, and keeps the cast's wounds."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from characters.models import Character
from characters.services.journal import Author
from combat.models import Fight
from combat.services import bestiary, fights
from haven.evenings.models import Aftermath, Person
from haven.evenings.services import cast
from haven.evenings.services.scenes import Scene
from rules.engine.adventures import steps
from rules.engine.adventures.cues import Cue
from rules.engine.adventures.fights import Setup, set_up
from rules.engine.errors import RuleError
from rules.engine.fight.story_rules import StoryRules
from rules.engine.words import listed
from rules.models import Campaign, LogKind
from rules.services.campaigns import notify
from rules.services.log import add_entry

BEGINS = "A fight begins: "
RESULT = "#moment"
"""Where a fight's page has its ending. It tells the log's two entries for a fight apart."""


def setup_for(scene: Scene, cue: Cue, ticked_rules: Collection[str] = ()) -> Setup:
    campaign = scene.adventure.campaign
    assert isinstance(cue.step, steps.Fight)
    rules = (each.step for each in cue.rules if not each.guard or each.key in ticked_rules)
    encounter, allies, story = set_up(cue.step, rules, campaign.fight_system)
    encounter = replace(encounter, foes=cast.as_cast(scene.adventure, encounter.foes))
    story = replace(story, is_refereed=True) if story and story != StoryRules() else None
    return Setup(encounter, cast.as_cast(scene.adventure, allies), story)


def start_scene_fight(
    scene: Scene,
    cue: Cue,
    author: Author,
    party: Sequence[Character],
    ticked_rules: Collection[str],
) -> Fight:
    setup = setup_for(scene, cue, ticked_rules)
    fight = fights.start_fight(scene.adventure.campaign, party, author, *setup)
    aftermath = Aftermath.of(fight)
    aftermath.scene, aftermath.cue = scene.address, cue.key
    aftermath.save()
    return fight


def fight_person(person: Person, author: Author, party: Sequence[Character]) -> Fight:
    campaign = person.campaign
    encounter = bestiary.encounter_of(campaign, [cast.as_foe(person)])
    return fights.start_fight(campaign, party, author, encounter)


def on_started(fight: Fight, **signal: Any) -> None:
    campaign = fight.campaign
    if campaign.is_solo:
        return
    everyone = (*fight.state.fighters, *fight.state.waiting)
    _require_in_no_other_fight(fight, {each.person for each in everyone} - {0})
    said = f"{BEGINS}{fight}."
    add_entry(campaign, LogKind.FIGHT, said, url=fight.get_absolute_url())
    notify(campaign, campaign.referee, said)


def _require_in_no_other_fight(fight: Fight, people: set[int]) -> None:
    """Two fights would each write their own wounds. An ally just helps in both."""
    foes = {each.person for each in fight.state.fighters if not each.is_ally} & people
    others = fight.campaign.fights.filter(outcome="").exclude(pk=fight.pk) if foes else ()
    for other in others:
        if busy := [each.name for each in other.state.fighters if each.person in foes]:
            raise RuleError(f"{listed(busy)} is in another fight.")


def on_ended(fight: Fight, **signal: Any) -> None:
    campaign, fighters = fight.campaign, fight.state.fighters
    if campaign.is_solo:
        return
    if campaign.announcement and campaign.announcement.text.startswith(BEGINS):
        notify(campaign, campaign.referee, "")
    fallen = [each.name for each in fighters if each.on_party_side and not each.life]
    said = f"A fight ends: {fight}. {fight.get_outcome_display()}."
    said += f" {listed(fallen)} fell." if fallen else ""
    add_entry(campaign, LogKind.FIGHT, said, url=f"{fight.get_absolute_url()}{RESULT}")
    if wounds := {each.person: each.max_life - each.life for each in fighters if each.person}:
        aftermath, people = Aftermath.of(fight), campaign.cast.filter(pk__in=wounds)
        aftermath.wounds_before = dict(people.values_list("pk", "wounds"))
        aftermath.save()
        _set_wounds(campaign, wounds)


def on_undone(fight: Fight, removed: bool, **signal: Any) -> None:
    campaign, url = fight.campaign, fight.get_absolute_url()
    if campaign.is_solo:
        return
    campaign.log.filter(url__in=[url + RESULT, *([url] if removed else [])]).delete()
    for aftermath in Aftermath.objects.filter(pk=fight.pk):
        _set_wounds(campaign, aftermath.wounds_before)
        aftermath.wounds_before = {}
        aftermath.save(update_fields=["wounds_before"])


def _set_wounds(campaign: Campaign, wounds: dict[int, int]) -> None:
    for pk, points in wounds.items():
        campaign.cast.filter(pk=pk).update(wounds=points)
