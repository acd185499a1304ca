"""“Surprise me”: a legal, sensibly equipped character, made by the same steps as any other."""

import math
from random import Random
from uuid import UUID

from django.db import transaction
from msgspec.structs import replace

from characters.models import Character
from characters.services import details, roster, shop
from characters.services.creation import background, drafts, gifts, scores
from characters.services.crusaders import skills
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.journal import Author
from haven.accounts.models import User
from rules.engine.background import Span
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.items import Weapon
from rules.engine.shopping import Basket, shopping_list
from rules.engine.terms import Era
from rules.models import Campaign
from rules.services import tables

_NAME_STARTS = ("Al", "Ber", "Cae", "Dun", "El", "Fen", "Gar", "Hal", "Is", "Mer", "Os", "Wil")
_NAME_ENDS = {"Male": ("dric", "mund", "win", "ric", "stan"), "Female": ("da", "wyn", "ith", "eth")}


@transaction.atomic
def surprise_character(
    owner: User, game: str, random: Random, token: UUID | None = None, group: Campaign | None = None
) -> Character:
    if token and (character := roster.find_by_token(owner, token)):
        return character
    character = roster.start_character(owner, game, token, group)
    finish_by_chance(character, random)
    return character


def finish_by_chance(character: Character, random: Random) -> None:
    """Make all the choices of a new draft, but for an era that its campaign has already."""
    author = Author(character.owner, dice=RandomDice(random))
    gender = random.choice(list(_NAME_ENDS))
    name = random.choice(_NAME_STARTS) + random.choice(_NAME_ENDS[gender])
    if character.campaign.is_gamebook:
        scores.roll_scores(character, author, name)
        _go_shopping(character, author, random, math.inf)
    else:
        if not character.campaign.era:
            background.choose_era(character, author, random.choice(list(Era)))
        _make_crusader(character, author, random, {"name": name, "gender": gender})
    drafts.finish_character(character, author)


def _make_crusader(
    character: Character, author: Author, random: Random, identity: dict[str, str]
) -> None:
    campaign = character.campaign
    professions = tables.professions(campaign)
    races = tables.races(campaign)
    ages = tables.ages(campaign)
    if not (professions and races and ages):
        raise RuleError(f"The {campaign.era} era has no profession, race or age to choose from.")
    rows = (
        random.choice(professions).spec(),
        random.choice(races).spec(),
        random.choice(ages).spec(),
    )
    background.choose_background(character, author, rows, identity)
    gifts.roll_gifts(character, author)
    build = CrusaderSheet(character).build
    _go_shopping(character, author, random, build.carrying_limit.value)
    _pick_skills(character, author, random)
    foreign = [name for name in tables.languages(campaign) if name not in build.native_languages]
    share = random.random()
    values = {
        "height": _value_in_range(build.race.height, share),
        "weight": _value_in_range(build.race.weight, share),
        "languages": tuple(random.sample(foreign, min(len(foreign), build.extra_languages))),
    }
    details.edit_details(character, author, values, seen={})


def _go_shopping(character: Character, author: Author, random: Random, pounds: float) -> None:
    wares = tables.wares(character.campaign)
    for ware, packs in shopping_list(Basket(wares, character.money, pounds), random):
        shop.buy_item(character, author, ware.code, packs)


def _pick_skills(character: Character, author: Author, random: Random) -> None:
    """Pick the skills of the character's weapons, then others until the picks run out."""
    build = CrusaderSheet(character).build
    for_weapons = {own.item.skill for own in build.kit if isinstance(own.item, Weapon)}
    offered = {skill.name for skill in skills.pickable_skills(character)}
    choices = [skill for skill in skills.skills_open_to(character) if skill.name in offered]
    random.shuffle(choices)
    choices.sort(key=lambda skill: (skill.name not in for_weapons, skill.attribute is None))
    wanted = (replace(skill, picks=2 if skill.name in for_weapons else 1) for skill in choices)
    skills.choose_skills(character, author, {s.name: s.picks for s in build.picks.fit(wanted)})


def _value_in_range(span: Span, share: float) -> int:
    high = span.low * 1.25 if span.high is None else span.high
    return round(span.low + (high - span.low) * share)
