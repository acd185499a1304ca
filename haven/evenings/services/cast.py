"""A campaign's people: adding them, introducing them, and sending them into fights."""

from typing import Any

from django.urls import reverse
from msgspec.structs import replace

from combat.services.portraits import store_portrait
from haven.accounts.models import User
from haven.evenings.models import CampaignAdventure, Person, Role
from haven.evenings.services import prepared
from haven.evenings.services.locking import as_referee
from haven.evenings.services.pictures import scene_picture
from haven.evenings.services.telling import tell
from rules.engine.adventures import steps
from rules.engine.adventures.book import Head
from rules.engine.adventures.parsing.foes import Foes
from rules.engine.adventures.parsing.names import Tables
from rules.engine.errors import RuleError
from rules.engine.fight.allies import Ally
from rules.engine.terms import Game
from rules.engine.words import folded
from rules.models import Campaign, LogKind
from rules.services.portraits import make_portrait


def foe_reader(campaign: Campaign) -> Foes:
    return Foes(Head(game=Game(campaign.game)), Tables())


def add_person(campaign: Campaign, referee: User, name: str, **values: Any) -> Person:
    with as_referee(campaign, referee):
        prepared.require_room(campaign.cast.all(), name)
        return campaign.cast.create(name=name, **values)


def person_from(own: CampaignAdventure, step: steps.Person) -> Person:
    """The cast's row for someone in an adventure. Call it while the campaign is locked."""
    campaign = own.campaign
    jpeg = scene_picture(campaign, step.picture)
    portrait = store_portrait(campaign.rulebook, make_portrait(jpeg)) if jpeg else ""
    values = {"known": step.known, "secret": step.secret, "foe": step.foe, "portrait": portrait}
    return prepared.take_from_adventure(own, campaign.cast.all(), step.name, values)


def introduce(person: Person, referee: User) -> None:
    campaign = person.campaign
    with as_referee(campaign, referee):
        campaign.cast.filter(pk=person.pk).update(is_met=True)
        url = f"{reverse('evenings:people', args=[campaign.pk])}#person-{person.pk}"
        tell(
            campaign,
            referee,
            LogKind.PERSON,
            person.known,
            by=person.name,
            url=url,
            picture=person.portrait,
            notice=f"You meet {person}.",
        )


def change_person(person: Person, referee: User, **values: Any) -> None:
    with as_referee(person.campaign, referee):
        person.campaign.cast.filter(pk=person.pk).update(**values)


def as_foe(person: Person) -> Ally:
    """The person as they go into a fight, with their wounds."""
    if person.foe is None:
        raise RuleError(f"{person} has no statistics to fight with.")
    if not person.life:
        raise RuleError(f"{person} is down. Heal them first, under People.")
    portrait = person.portrait or person.foe.portrait
    return replace(
        person.foe, name=person.name, person=person.pk, wounds=person.wounds, portrait=portrait
    )


def as_cast(own: CampaignAdventure, foes: tuple[Any, ...]) -> tuple[Any, ...]:
    """The foes, with the adventure's own person in the place of each who alone has their name."""
    people = {name: row for name, row in prepared.given_by(own, Person).items() if row.foe}
    names = [folded(foe.name) for foe in foes]
    return tuple(
        as_foe(people[name]) if name in people and names.count(name) == 1 else foe
        for name, foe in zip(names, foes, strict=True)
    )


def allies_of(campaign: Campaign) -> list[Ally]:
    allies = campaign.cast.filter(role=Role.ALLY, is_met=True, foe__isnull=False)
    return [as_foe(each) for each in allies if each.life]
