"""One-line descriptions of items, traits, sizes and encounters, for pages and PDFs."""

from rules.engine import items
from rules.engine.background import Trait, TraitEffect
from rules.engine.codes import PERCENT, SIX, DieCode, signed_pips
from rules.engine.encounters import Band, CrusaderFoe, GamebookFoe, Special, Stage
from rules.engine.hero import COUNTED_IN
from rules.engine.terms import SystemName
from rules.engine.words import counted, listed, minus


def feet(inches: int) -> str:
    return f"{inches // 12}′{inches % 12}″"


def pounds(weight: float) -> str:
    return f"{round(weight, 2):g}\N{NO-BREAK SPACE}lb"


def trait_facts(trait: Trait, level: int) -> str:
    """Describe a trait's effect at a level."""
    pips = trait.pips_at(level)
    subjects = ", ".join(trait.applies_to).replace("_", "-")
    effect = {
        TraitEffect.SKILL: "A skill, free at rank 1",
        TraitEffect.STATISTIC: f"{subjects.capitalize()} {signed_pips(pips)}",
        TraitEffect.ATTACK_WITH_MAKE: f"{signed_pips(pips)} with {subjects.capitalize()} weapons",
        TraitEffect.RESISTANCE: f"{signed_pips(pips)} against {subjects}",
        TraitEffect.EXTRA_DAMAGE: f"{trait.amount} damage from each hit",
        TraitEffect.ILLUSION: f"{pips} sq ft a day, fooling {counted(pips, 'sense')}",
        None: "",
    }[trait.effect]
    return " · ".join(filter(None, [effect, trait.source]))


def band_facts(band: Band, target: str) -> str:
    """Describe what a band does. `target` is the name of the foe that it hits."""
    said = []
    if band.hero_loses:
        hits = f" in {band.hits} hits" if band.hits > 1 else ""
        said.append(f"you lose {band.hero_loses}{hits}")
    if band.target is not None:
        weapon = minus(f"weapon damage {band.modifier:+}") if band.modifier else "weapon damage"
        weapon = f"{band.scale.value} {weapon}" if band.scale else weapon
        said.append(f"you hit {target} for {weapon if band.foe_loses is None else band.foe_loses}")
    return ", and ".join(said) or "nothing happens"


def stage_facts(stage: Stage, names: list[str]) -> str:
    bands = (f"{b.low}–{b.high} {band_facts(b, b.target_among(names))}" for b in stage.bands)
    return f"With {listed(names[place] for place in sorted(stage.standing))}: {'; '.join(bands)}"


def foe_facts(foe: CrusaderFoe | GamebookFoe) -> str:
    """A foe's numbers, but for its Life or Hit Points."""
    return _gamebook_foe_facts(foe) if isinstance(foe, GamebookFoe) else _crusader_foe_facts(foe)


def special_facts(special: Special) -> str:
    results = {
        f"you lose {special.hero_loses} more": special.hero_loses,
        f"the foe loses {special.foe_loses} more": special.foe_loses and not special.foe_dies,
        "the foe dies": special.foe_dies,
        f"you get the condition {special.condition}": special.condition,
    }
    happens = listed(words for words, applies in results.items() if applies) or "nothing more"
    result = minus(special.result)
    return f"On {special.comparison.label.lower()} {result}: {happens}"


def pack_facts(item: items.Item, system: str = "") -> str:
    return " · ".join(
        filter(
            None, [facts(item, system), pounds(item.weight * item.pack_of) if item.weight else ""]
        )
    )


def facts(item: items.Item, system: str = "") -> str:
    """Describe an item's own values in one line: those that count in a system, or all of them."""
    if isinstance(item, items.Gear):
        found = _gear_facts(item, system)
    elif isinstance(item, items.Weapon):
        found = [
            f"{item.damage} damage",
            item.skill,
            "two-handed" if item.hands > 1 else "",
            "iron" if item.iron else "",
            f"needs {item.ammunition}" if item.ammunition else "",
        ]
    elif isinstance(item, items.Armour):
        found = [f"Armour Class {item.armour_class}", str(item.slot)]
    else:
        found = [f"heals {item.heals}" if item.heals else ""]
    if getattr(item, "make", None) == items.Make.DWARVEN:
        found.append(f"Dwarven +{items.DWARVEN_BONUS}")
    return " · ".join(filter(None, [*found, item.source or ""]))


def facts_in_other_systems(item: items.Item, system: str) -> str:
    """A Gamebook item's values in each other combat system in which they differ."""
    if not isinstance(item, items.Gear):
        return ""
    own = _fighting_facts(item, system)
    others = {each.label: _fighting_facts(item, each) for each in COUNTED_IN}
    return " ".join(
        f"In {label}: {', '.join(found) or 'nothing'}."
        for label, found in others.items()
        if found != own
    )


def code_in_words(code: DieCode) -> str:
    """How to roll a code, as in `roll 2 dice and add 1`. Blank if it has no ordinary dice."""
    if code.dice < 1 or code.sides == PERCENT:
        return ""
    steps = [f"roll {counted(code.dice, 'die', 'dice')}"]
    if code.sides < SIX:
        steps.append(f"roll again any above {code.sides}")
    if code.halved:
        steps.append("halve it")
    if code.pips:
        steps.append(f"{'add' if code.pips > 0 else 'take off'} {abs(code.pips)}")
    return listed(steps)


def _fighting_facts(gear: items.Gear, system: str) -> list[str]:
    wording = {"damage": "{} damage", "skill": "Skill {:+}", "reduction": "{} off each hit"}
    values = ((role, getattr(gear, name)) for role, name in COUNTED_IN[SystemName(system)].items())
    return [wording[role].format(value) for role, value in values if value]


def _gear_facts(gear: items.Gear, system: str) -> list[str]:
    found = _fighting_facts(gear, system if system in COUNTED_IN else SystemName.STANDARD)
    if system not in COUNTED_IN:
        if gear.hybrid_skill != gear.standard_skill:
            found.append(f"Skill {gear.hybrid_skill:+} in Hybrid")
        if gear.alternative_reduction != gear.reduction:
            found.append(f"{gear.alternative_reduction} off in Alternative")
    if gear.restores:
        found.append(
            f"restores {'all' if gear.amount is None else gear.amount} {gear.restores.label}"
        )
    if bane := gear.bane:
        bonuses = (("Skill", bane.skill), ("damage", bane.damage))
        found.append(f"{listed(f'{name} {n:+}' for name, n in bonuses if n)} against {bane.foe}")
    return found


def _crusader_foe_facts(foe: CrusaderFoe) -> str:
    dice = (
        f"{statistic.label}\N{NO-BREAK SPACE}{code}" for statistic, code in foe.statistics.items()
    )
    weapon = f"{foe.weapon or 'Damage'} {foe.damage}{' (iron)' if foe.iron else ''}"
    if foe.attack not in foe.statistics:
        weapon = ""
    proficiency = f"proficiency {foe.proficiency}" if foe.proficiency else ""
    perception = f"Perception\N{NO-BREAK SPACE}{foe.perception}" if foe.perception else ""
    return ", ".join(
        filter(None, [weapon, proficiency, f"AC {foe.armour_class}", *dice, perception])
    )


def _gamebook_foe_facts(foe: GamebookFoe) -> str:
    numbers = {
        "Skill": foe.skill,
        "damage": foe.damage,
        "armour": foe.reduction or None,
        "Strength": foe.strength or None,
    }
    return ", ".join(f"{label} {value}" for label, value in numbers.items() if value is not None)
