"""A sheet's data in the shape that `templates/pdf` lays out. A blank sheet has the same shape."""

from collections.abc import Callable

from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.gamebook.sheet import HeroSheet
from characters.services.portraits import emblem_of, portrait_of
from characters.services.sheets import Sheet
from haven.pdf import Document, Face
from rules.engine.background import TraitEffect
from rules.engine.crusader import Attack
from rules.engine.descriptions import facts, feet, pounds, trait_facts
from rules.engine.items import Armour, Item, make_bonus
from rules.engine.recovery import time_of
from rules.engine.terms import Attribute, Game, Score, Statistic
from rules.engine.words import shortened, times
from rules.services.handbook import handbook

BLANK_WOUND_BOXES = {Game.CRUSADERS: 40, Game.GAMEBOOK: 20}
BLANK_MEAL_BOXES = 10
PLAIN = (None, TraitEffect.SKILL)
"""The effects of traits that are printed by name alone, with no description."""
WHO = {
    Game.CRUSADERS: ("Profession", "Race", "Age", "Level", "Era"),
    Game.GAMEBOOK: ("Player", "Book", "Section"),
}
SIZE_AND_SPEECH = ("Height", "Weight", "Languages")
FIGHTING = (
    "Weapon",
    "Damage",
    "Skill in Standard",
    "Skill in Hybrid",
    "Off each hit",
    "… in Alternative",
)


def blank_sheet(game: Game) -> Document:
    return {
        "kind": game.value,
        "credit": handbook(game).credit,
        "boxes": BLANK_WOUND_BOXES[game],
        "face": None,
        "wounds": 0,
        "meal_boxes": BLANK_MEAL_BOXES,
        "facts": _unfilled(*WHO[game]),
        "scores": [(score.label, "", "") for score in Score],
        "fighting": _unfilled(*FIGHTING),
        "attributes": [(name, "", "") for name in (*(a.label for a in Attribute), "Hit Points")],
        "statistics": _unfilled(*(each.label for each in Statistic), "Armour Class"),
        "size_and_speech": _unfilled(*SIZE_AND_SPEECH),
        **dict.fromkeys(("name", "footer", "gender", "player", "state", "money", "coin"), ""),
        **dict.fromkeys(("faith", "faith_level", "load", "meals"), ""),
        **dict.fromkeys(("skills", "attacks", "gifts", "armour", "traits"), ()),
        **dict.fromkeys(("possessions", "notes"), ()),
    }


def filled_sheet(sheet: Sheet) -> Document:
    character = sheet.character
    state = [f"{sheet.life} of {sheet.max_life} left"]
    if sheet.dead:
        state.append("Dead")
    elif not sheet.life:
        state.append("Defeated")
    notes = (f"{time_of(note.clock)}: {note.text}" for note in reversed(sheet.notes))
    shared = {
        **{name: getattr(character, name) for name in ("name", "gender", "player", "money")},
        "footer": shortened(character.name, 20),
        "face": Face(emblem_of(character), portrait_of(character)),
        "coin": character.campaign.coin,
        "boxes": sheet.max_life,
        "wounds": max(0, sheet.max_life - sheet.life),
        "state": " · ".join(filter(None, [*state, *character.conditions])),
        "notes": [*filter(str.strip, character.history.splitlines()), *notes],
    }
    own = _hero_fields(sheet, shared) if isinstance(sheet, HeroSheet) else _crusader_fields(sheet)
    return blank_sheet(Game(character.campaign.game)) | shared | own


def _hero_fields(sheet: HeroSheet, shared: Document) -> Document:
    build, stats, arms = sheet.build, sheet.stats, sheet.build.in_hand
    who = (sheet.character.player, stats.book, sheet.trail[-1] if sheet.trail else "")
    skills = (arms.standard_skill.worked, arms.hybrid_skill.worked)
    fighting = (arms.name, arms.damage, *skills, build.reduction, build.alternative_reduction)
    curses = (f"{curse.cause}: {curse.score.label} −{curse.points}" for curse in stats.curses)
    return {
        "facts": list(zip(WHO[Game.GAMEBOOK], who, strict=True)),
        "scores": [(box.score.label, box.initial, box.current) for box in sheet.scores],
        "fighting": list(zip(FIGHTING, fighting, strict=True)),
        "possessions": _possessions(sheet, facts),
        "meal_boxes": sheet.meal_count,
        "meals": f"{sheet.meal_count} left",
        "notes": [*curses, *shared["notes"]],
    }


def _crusader_fields(sheet: CrusaderSheet) -> Document:
    build, stats = sheet.build, sheet.stats
    era = sheet.character.campaign.get_era_display()
    who = (build.profession.name, build.race.name, build.age.name, stats.level, era)
    size = (
        feet(stats.height) if stats.height else "",
        pounds(stats.weight) if stats.weight else "",
    )
    return {
        "facts": list(zip(WHO[Game.CRUSADERS], who, strict=True)),
        "possessions": _possessions(sheet, lambda item: item.source or ""),
        "faith": stats.faith,
        "faith_level": sheet.faith.name,
        "attributes": [
            *((attribute.label, "", value) for attribute, value in build.attributes),
            ("Hit Points", "", build.hit_points),
        ],
        "skills": [
            (skill.name, f"rank {skill.rank}", roll or f"+{skill.rank}")
            for skill, roll in build.skill_rolls
        ],
        "statistics": [
            *((statistic.label, value) for statistic, value in build.statistics),
            ("Armour Class", build.armour_class),
        ],
        "attacks": [_attack(attack) for attack in build.attacks],
        "gifts": [(gift.name, gift.use, sheet.gift_roll(gift)) for gift in sheet.gifts],
        "armour": [
            (row.item.name, "", f"+{row.item.armour_class + make_bonus(row.item).value}")
            for row in sheet.possessions
            if row.equipped and isinstance(row.item, Armour)
        ],
        "traits": [
            (trait.name, "" if trait.effect in PLAIN else f"({trait_facts(trait, build.level)})")
            for trait in build.race.traits
        ],
        "load": f"Carries {pounds(sheet.weight)} of {pounds(build.carrying_limit.value)}",
        "size_and_speech": list(
            zip(SIZE_AND_SPEECH, (*size, ", ".join(sheet.languages)), strict=True)
        ),
    }


def _possessions(sheet: Sheet, describe: Callable[[Item], str]) -> list[tuple[str, str]]:
    """Each possession with a remark. Armour that is worn has a box of its own."""
    lines = []
    for row in sheet.possessions:
        if not (row.equipped and isinstance(row.item, Armour)):
            if row.broken:
                state = "broken"
            elif row.equipped:
                state = "in use"
            else:
                state = ""
            remark = " · ".join(filter(None, [state, describe(row.item), row.item.description]))
            lines.append((times(row, row.quantity), remark))
    return lines


def _attack(attack: Attack) -> Document:
    return {
        "name": attack.name,
        "to_hit": attack.to_hit,
        "damage": attack.final_damage,
        "ammunition": attack.ammunition,
        "shots": attack.shots or 0,
    }


def _unfilled(*labels: str) -> list[tuple[str, str]]:
    return [(label, "") for label in labels]
