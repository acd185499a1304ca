"""The form that spends a C&K character's skill picks (C8)."""

from dataclasses import dataclass
from typing import Any

from django import forms
from msgspec.structs import replace

from characters.pages.forms import ActionForm
from characters.services.crusaders import skills
from characters.services.crusaders.sheet import CrusaderSheet
from characters.services.journal import Author
from rules.engine.skills import Picks, Skill, SkillKind

PREFIX = "skill:"


@dataclass(frozen=True)
class SkillLine:
    skill: Skill
    field: str
    choices: tuple[tuple[int, int], ...]
    """Each number of picks that the player may choose, with the rank that it gives."""


class SkillsForm(ActionForm):
    """One field for each skill, holding the picks put into it."""

    action = "skills"

    def prepare(self) -> None:
        self.picks = CrusaderSheet(self.character).build.picks
        self.pickable = skills.pickable_skills(self.character)
        self.skills = skills.skills_open_to(self.character, self.pickable)
        posted = (name.removeprefix(PREFIX) for name in self.data if name.startswith(PREFIX))
        # A skill that is not on offer gets a field too, so that the service can say why not.
        for name in (*posted, *(skill.name for skill in self.skills)):
            self.fields[PREFIX + name] = forms.IntegerField(label=name, min_value=0, required=False)

    @property
    def chosen(self) -> dict[str, int]:
        data: dict[str, Any] = getattr(self, "cleaned_data", {})
        return {
            name.removeprefix(PREFIX): picks
            for name, picks in data.items()
            if name.startswith(PREFIX) and picks is not None
        }

    @property
    def as_chosen(self) -> list[Skill]:
        chosen = self.chosen
        return [replace(skill, picks=chosen.get(skill.name, skill.picks)) for skill in self.skills]

    @property
    def left(self) -> Picks:
        return self.picks.left_after(self.as_chosen)

    @property
    def lines(self) -> dict[SkillKind, list[SkillLine]]:
        offered = {skill.name for skill in self.pickable}
        lines: dict[SkillKind, list[SkillLine]] = {kind: [] for kind in SkillKind}
        for held, skill in zip(self.skills, self.as_chosen, strict=True):
            least = held.picks if self.character.finished else 0
            most = self.picks.top_rank - skill.racial if skill.name in offered else held.picks
            choices = tuple(
                (picks, picks + skill.racial) for picks in range(least, max(least, most) + 1)
            )
            lines[skill.kind].append(SkillLine(skill, PREFIX + skill.name, choices))
        return lines

    def perform(self, author: Author) -> None:
        skills.choose_skills(self.character, author, self.chosen)
