"""Skills, and how many of them a C&K character may pick (C8)."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.errors import RuleError
from rules.engine.terms import Attribute, Term
from rules.engine.words import counted


class SkillKind(Term):
    COMBAT = "combat"
    PROFESSION = "profession"
    OTHER = "other"


class Skill(Struct, frozen=True, kw_only=True):
    name: str
    kind: SkillKind
    attribute: Attribute | None = None
    unarmed: bool = False
    racial: bool = False
    picks: int = 0

    @property
    def rank(self) -> int:
        return self.picks + self.racial


class Picks(Struct, frozen=True):
    """Numbers of skill picks: of each kind, and extra ones that can be spent on any kind."""

    by_kind: dict[SkillKind, int]
    extra: int
    top_rank: int

    def left_after(self, skills: Iterable[Skill]) -> "Picks":
        """The picks left after taking these skills.

        Overspending any kind draws on the extra picks, which may go below zero.
        """
        spent: Counter[SkillKind] = Counter()
        for skill in skills:
            spent[skill.kind] += skill.picks
        left = {kind: self.by_kind[kind] - spent[kind] for kind in SkillKind}
        return Picks(
            {kind: max(0, count) for kind, count in left.items()},
            self.extra + sum(min(0, count) for count in left.values()),
            self.top_rank,
        )

    @property
    def total(self) -> int:
        return sum(self.by_kind.values()) + self.extra

    def check(self, skills: Sequence[Skill]) -> None:
        for skill in skills:
            if skill.rank > self.top_rank:
                raise RuleError(f"{skill.name} cannot go above rank {self.top_rank} at this level.")
        over = -self.left_after(skills).extra
        if over > 0:
            raise RuleError(f"That is {counted(over, 'pick')} too many. {self._spending(skills)}")

    def fit(self, skills: Iterable[Skill]) -> list[Skill]:
        """The skills with their picks cut down to what is allowed.

        Earlier skills are kept first.
        """
        kept: list[Skill] = []
        for skill in skills:
            left = self.left_after(kept)
            room = min(left.by_kind[skill.kind] + left.extra, self.top_rank - skill.racial)
            kept.append(replace(skill, picks=min(skill.picks, room)))
        return kept

    def _spending(self, skills: Sequence[Skill]) -> str:
        spent = {kind: sum(s.picks for s in skills if s.kind == kind) for kind in SkillKind}
        kinds = ", ".join(
            f"{spent[kind]} of {allowed} {kind}"
            for kind, allowed in self.by_kind.items()
            if spent[kind] > allowed
        )
        return f"You chose {kinds}, and have {counted(self.extra, 'extra pick')} for any kind."
