"""A campaign's tables as players read them, with the origin of each cell's value."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from rules.engine.descriptions import facts, feet, trait_facts
from rules.engine.skills import SkillKind
from rules.engine.terms import Attribute, Statistic
from rules.engine.words import listed, times
from rules.models import Campaign, FaithLevel, Gift, Language, Origin, Skill
from rules.models.items import Armour, Gear, Supply, Weapon
from rules.models.rulebook import Sourced, on_offer
from rules.services import tables


@dataclass(frozen=True)
class Cell:
    text: str
    origin: Origin


@dataclass(frozen=True)
class Chart:
    title: str
    head: list[str]
    rows: list[list[Cell]]


class Column:
    """A column of a chart. It shows its first field, unless `words` is given to make the text."""

    def __init__(
        self, head: str, *fields: str, words: Callable[[Any], object] | None = None
    ) -> None:
        self.head, self.fields = head, fields
        self.words = words or (lambda row: getattr(row, fields[0]))

    def cell(self, row: Sourced) -> Cell:
        origins = {row.origin_of(field) for field in self.fields}
        origin = next(each for each in reversed(Origin) if each in origins)
        return Cell(str(self.words(row)), origin)


def _span(low: Any, high: Any, words: Callable[[Any], str] = str) -> str:
    if low is None:
        return "any" if high is None else f"up to {words(high)}"
    if high is None:
        return f"{words(low)} or more"
    return words(low) if low == high else f"{words(low)} to {words(high)}"


def _offered(model: Any, *related: str) -> Callable[[Campaign], Iterable[Any]]:
    return lambda campaign: on_offer(
        model.objects.prefetch_related(*related), campaign.rulebook_id, campaign.era
    )


def _traits(campaign: Campaign) -> list[Any]:
    return [trait for race in tables.races(campaign) for trait in race.trait_rows]


def _what_it_does(*fields: str) -> Column:
    return Column("What it does", *fields, words=lambda row: facts(row.spec()))


NAME = Column("Name", "name")
PRICE = Column("¥", "price")
# A price is for a whole pack, and so is the weight beside it.
WEIGHT = Column(
    "lb", "weight", words=lambda row: f"{float(row.weight * getattr(row, 'pack_of', 1)):g}"
)
ERAS = Column("Eras", "eras", words=lambda row: listed(row.eras) or "all")
RANGE = Column("Range", "low", "high", words=lambda row: _span(row.low, row.high))
TABLE_I = (*(Column(each.label[:3], each.value) for each in Attribute), Column("HP", "hit_points"))
EXTRA_PICKS = Column("Extra picks", "extra_skills")
GEAR_VALUES = (
    *("slot", "damage", "standard_skill", "hybrid_skill", "reduction", "alternative_reduction"),
    *("restores", "amount", "bane", "bane_skill", "bane_damage"),
)

# fmt: off
CHARTS: dict[str, tuple[str, Callable[[Campaign], Iterable[Any]], tuple[Column, ...]]] = {
    "races": ("Races", tables.races, (NAME, *TABLE_I, EXTRA_PICKS, ERAS)),
    "sizes": ("Sizes and lifespans", tables.races, (
        NAME,
        Column("Height", "height_min", "height_max",
               words=lambda row: _span(row.height_min, row.height_max, feet)),
        Column("lb", "weight_min", "weight_max",
               words=lambda row: _span(row.weight_min, row.weight_max)),
        Column("Years", "lifespan"),
    )),
    "traits": ("Racial traits", _traits, (
        Column("Race", "race"),
        Column("Trait", "name"),
        Column("At level 1", "effect", "amount", "per_level", "applies_to", "source",
               words=lambda row: trait_facts(row.spec(), 1)),
    )),
    "professions": ("Professions", tables.professions, (NAME, *TABLE_I, ERAS)),
    "training": ("Combat bonuses", tables.professions, (
        NAME, *(Column(each.label, each.value) for each in Statistic),
    )),
    "picks": ("Skill picks", tables.professions, (
        NAME, *(Column(kind.label, f"{kind}_skills") for kind in SkillKind),
    )),
    "ages": ("Ages", tables.ages, (
        NAME, Column("From % of life", "from_percent_of_lifespan"), *TABLE_I, EXTRA_PICKS,
    )),
    "skills": ("Skills", _offered(Skill, "professions"), (
        NAME,
        Column("Open to", "kind", "professions",
               words=lambda row: listed(row.professions.all()) or f"all ({row.kind})"),
        Column("Rolls", "attribute", words=lambda row: row.get_attribute_display()),
    )),
    "languages": ("Languages", _offered(Language), (NAME, ERAS)),
    "gifts": ("Spiritual gifts", _offered(Gift), (
        NAME, RANGE,
        Column("Use", "use", "attribute", words=lambda row: row.use + (
            f" Rolls {row.get_attribute_display()}." if row.attribute else "")),
    )),
    "faith-levels": ("Faith levels", _offered(FaithLevel), (
        NAME, RANGE,
        Column("Gifts", "gift_modifier", words=lambda row: row.gift_modifier or "none"),
        Column("Uses a day", "gift_uses_per_day"), Column("Counter-rolls", "resistance_modifier"),
    )),
    "faith-deeds": ("Deeds", tables.faith_deeds, (
        NAME, Column("Faith", "change", words=lambda row: f"{row.change:+}"),
    )),
    "weapons": ("Weapons", _offered(Weapon, "skill", "ammunition"), (
        NAME, _what_it_does("damage", "skill", "hands", "iron", "make", "ammunition", "source"),
        WEIGHT, PRICE,
    )),
    "armour": ("Armour", _offered(Armour), (
        NAME, _what_it_does("armour_class", "slot", "make", "source"), WEIGHT, PRICE,
    )),
    "supplies": ("Supplies", _offered(Supply), (
        Column("Name", "name", "pack_of", words=lambda row: times(row, row.pack_of)),
        _what_it_does("heals", "source"), WEIGHT, PRICE,
    )),
    "gear": ("Gear", _offered(Gear), (NAME, _what_it_does(*GEAR_VALUES), PRICE)),
    "results": ("Combat Results Table", tables.result_rows, (
        Column("Result", "result"), Column("You lose", "hero_loses"),
        Column("Foe loses", "foe_loses"),
    )),
}
# fmt: on


def chart(campaign: Campaign, name: str) -> Chart:
    title, rows, columns = CHARTS[name]
    cells = [[column.cell(row) for column in columns] for row in rows(campaign)]
    return Chart(title, [column.head for column in columns], cells)
