"""The rules that an adventure sets for one fight. They are Haven's own."""

from typing import Any

from msgspec import Struct

from rules.engine.derived import Part
from rules.engine.words import counted, minus

SURPRISE = 2
"""What surprise is worth in the first round of a Gamebook fight, which has no rule for it."""
SURPRISED, FOES_SURPRISED = Part("Surprised", -SURPRISE), Part("Foes surprised", SURPRISE)


class StoryRules(Struct, frozen=True, kw_only=True, omit_defaults=True):
    skill: int = 0
    """What is added to the characters' rolls."""
    unarmed: bool = False
    one_at_a_time: bool = False
    surprised: bool = False
    foes_surprised: bool = False
    escape_after: int | None = None
    """The rounds after which a character may escape; None if they may not."""
    ends_after: int | None = None
    ends_at: int | None = None
    """The Life at which the foes, all together, break off."""
    is_refereed: bool = False
    """Whether somebody is there to end the fight as they like."""

    def joined(self, later: "StoryRules") -> "StoryRules":
        """Both sets of rules. Changes to Skill add up, and otherwise the later rule holds."""
        values: dict[str, Any] = {name: getattr(self, name) for name in self.__struct_fields__}
        for name in self.__struct_fields__:
            if getattr(later, name) is not getattr(_NONE, name):
                values[name] = getattr(later, name)
        values["skill"] = self.skill + later.skill
        return StoryRules(**values)

    @property
    def changes_course(self) -> bool:
        """Whether some rounds differ from the others, which exact odds cannot follow."""
        return bool(self.surprised or self.foes_surprised or self.ends_after or self.ends_at)

    @property
    def in_words(self) -> list[str]:
        wait = self.escape_after and f" after {counted(self.escape_after, 'round')}"
        words = (
            self.skill and minus(f"Skill {self.skill:+}"),
            self.unarmed and "You fight bare-handed",
            self.one_at_a_time and "They come one at a time",
            self.surprised and "You are surprised",
            self.foes_surprised and "You have surprise",
            self.escape_after is not None and f"You may escape{wait or ''}",
            self.ends_after and f"It ends after {counted(self.ends_after, 'round')}",
            self.ends_at and f"It ends when the other side is down to {self.ends_at} in all",
        )
        return [str(each) for each in words if each]


_NONE = StoryRules()
