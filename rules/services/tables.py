"""What a campaign's tables offer."""

from rules.engine import faith
from rules.engine.creation import Gift as GiftSpec
from rules.engine.encounters import Column
from rules.engine.skills import Skill as SkillSpec
from rules.engine.skills import SkillKind
from rules.engine.terms import Game
from rules.models import (
    Age,
    Armour,
    Campaign,
    CombatResult,
    FaithDeed,
    FaithLevel,
    Gear,
    Gift,
    Item,
    Language,
    Profession,
    Race,
    Skill,
    Supply,
    Weapon,
)
from rules.models.rulebook import on_offer


def races(campaign: Campaign) -> list[Race]:
    """The referee can allow any race in any era."""
    rows = Race.objects.select_related("language").prefetch_related("traits")
    allowed = [] if campaign.is_solo else list(rows.filter(campaign=campaign, retired=False))
    return allowed or on_offer(rows, campaign.rulebook_id, campaign.era)


def professions(campaign: Campaign) -> list[Profession]:
    return on_offer(Profession.objects.all(), campaign.rulebook_id, campaign.era)


def ages(campaign: Campaign) -> list[Age]:
    return on_offer(Age.objects.all(), campaign.rulebook_id, campaign.era)


def languages(campaign: Campaign) -> list[str]:
    return [
        row.name for row in on_offer(Language.objects.all(), campaign.rulebook_id, campaign.era)
    ]


def gifts(campaign: Campaign) -> list[GiftSpec]:
    return [row.spec() for row in on_offer(Gift.objects.all(), campaign.rulebook_id, campaign.era)]


def skills_for(campaign: Campaign, profession: str) -> list[SkillSpec]:
    """Profession picks come from the character's own profession (C8)."""
    own = Skill.objects.filter(professions__name=profession)
    rows = (own | Skill.objects.exclude(kind=SkillKind.PROFESSION)).distinct()
    return [row.spec() for row in on_offer(rows, campaign.rulebook_id, campaign.era)]


def rolled_skills(campaign: Campaign) -> list[str]:
    rows = Skill.objects.exclude(attribute="").order_by("name")
    return [row.name for row in on_offer(rows, campaign.rulebook_id, campaign.era)]


def skills_named(campaign: Campaign, names: list[str]) -> list[SkillSpec]:
    """A name that the table lacks is a skill all the same, of no particular kind."""
    rows = Skill.objects.filter(rulebook_id=campaign.rulebook_id, name__in=names)
    known = {row.name: row.spec() for row in rows}
    return [known.get(name) or SkillSpec(name=name, kind=SkillKind.OTHER) for name in names]


def goods(campaign: Campaign) -> list[Item]:
    rulebook, era = campaign.rulebook_id, campaign.era
    if campaign.game == Game.GAMEBOOK:
        return [*on_offer(Gear.objects.all(), rulebook, era)]
    return [
        *on_offer(Weapon.objects.select_related("skill", "ammunition"), rulebook, era),
        *on_offer(Armour.objects.all(), rulebook, era),
        *on_offer(Supply.objects.all(), rulebook, era),
    ]


def combat_results(campaign: Campaign) -> list[Column]:
    return [row.spec() for row in CombatResult.objects.filter(rulebook_id=campaign.rulebook_id)]


def faith_levels(campaign: Campaign) -> list[faith.FaithLevel]:
    rows = on_offer(FaithLevel.objects.all(), campaign.rulebook_id, campaign.era)
    return [row.spec() for row in rows]


def faith_deeds(campaign: Campaign) -> list[FaithDeed]:
    return on_offer(FaithDeed.objects.all(), campaign.rulebook_id, campaign.era)
