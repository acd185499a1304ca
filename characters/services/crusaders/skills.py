"""Picking skills, and keeping them legal when an earlier choice changes (C8)."""

from collections.abc import Mapping, Sequence

from msgspec.structs import asdict, replace

from characters.models import Character, CharacterSkill
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.journal import Author, Change, character_change
from characters.services.sheet_rows import rows_of
from rules.engine.errors import RuleError
from rules.engine.skills import Skill
from rules.engine.words import listed
from rules.services import tables


def skills_open_to(character: Character, pickable: Sequence[Skill] = ()) -> list[Skill]:
    """Every skill that the character has or may pick, with the picks put into it."""
    held = {row.name: row.spec() for row in rows_of(character, CharacterSkill)}
    offered = [held.pop(skill.name, skill) for skill in pickable or pickable_skills(character)]
    return [*offered, *held.values()]


def pickable_skills(character: Character) -> list[Skill]:
    profession = character.crusader.profession
    return tables.skills_for(character.campaign, profession.name if profession else "")


def choose_skills(character: Character, author: Author, picks: Mapping[str, int]) -> None:
    """Set the picks in the skills named. A finished character can only add picks."""
    with character_change(character, author, "skills") as change:
        pickable = pickable_skills(character)
        before = {skill.name: skill for skill in skills_open_to(character, pickable)}
        offered = {skill.name for skill in pickable}
        for name, count in picks.items():
            had = before[name].picks if name in before else 0
            if count > had and name not in offered:
                raise RuleError(f"{name} is not a skill of your profession and era.")
            if count < had and character.finished:
                raise RuleError(f"{name} has been learned, and cannot be given up.")
        after = [replace(s, picks=picks.get(s.name, s.picks)) for s in before.values()]
        if after == list(before.values()):
            return
        if character.shops_free:
            _allow_picks(change, after)
        CrusaderSheet(character).build.picks.check(after)
        _save_skills(change, after)
        changed = (f"{s.name} {s.rank}" for s in after if s != before[s.name])
        change.summary = f"Chose skills: {listed(changed)}."


def refit_skills(change: Change) -> list[str]:
    """Add the race's skills, drop the picks that no longer fit, and return what was lost."""
    character = change.character
    stats = character.crusader
    had = [row.spec() for row in sorted(rows_of(character, CharacterSkill), key=lambda row: row.pk)]
    offered = {skill.name for skill in pickable_skills(character)}
    racial = tables.skills_named(character.campaign, stats.race.skills if stats.race else [])
    racial_names = {skill.name for skill in racial}
    held = {skill.name: skill for skill in had}
    gained = {skill.name: skill for skill in racial if skill.name not in held}
    wanted = []
    for skill in (held | gained).values():
        picks = skill.picks if skill.name in offered else 0
        wanted.append(replace(skill, racial=skill.name in racial_names, picks=picks))
    if stats.has_background:
        wanted = CrusaderSheet(character).build.picks.fit(wanted)
    _save_skills(change, wanted)
    return [
        f"a rank of {now.name}" if now.picks else f"the skill {now.name}"
        for was, now in zip(had, wanted, strict=False)
        if now.picks < was.picks and now.rank < was.rank
    ]


def _allow_picks(change: Change, skills: Sequence[Skill]) -> None:
    """Grant the extra picks that a paper sheet's skills need beyond what Haven's tables give."""
    stats = change.character.crusader
    left = CrusaderSheet(change.character).build.picks.left_after(skills).extra
    needed = max(0, stats.adjustments.get("picks", 0) - left)
    if needed or "picks" in stats.adjustments:
        change.update(stats, adjustments=stats.adjustments | {"picks": needed})


def _save_skills(change: Change, skills: Sequence[Skill]) -> None:
    rows = {row.name: row for row in rows_of(change.character, CharacterSkill)}
    for skill in skills:
        row = rows.get(skill.name)
        if row and skill.rank:
            change.update(row, picks=skill.picks, racial=skill.racial)
        elif row:
            change.delete(row)
        elif skill.rank:
            change.create(CharacterSkill, **asdict(skill) | {"attribute": skill.attribute or ""})
