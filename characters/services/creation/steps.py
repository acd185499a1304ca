"""The steps of making a character, and which of them are done."""

from collections.abc import Callable
from dataclasses import dataclass

from characters.models import Character
from characters.services.crusaders.sheet import CrusaderSheet


@dataclass(frozen=True)
class Step:
    slug: str
    title: str
    task: str = ""
    """What the player is told to do until it is done. A step without a task can be skipped."""
    done: Callable[[Character], object] = lambda character: False
    comes_first: bool = False
    """Whether later steps stay closed until it is done."""

    @property
    def has_choices(self) -> bool:
        """Whether it is one form that is saved on leaving, not actions that save themselves."""
        return self.slug not in ("scores", "gifts", "shop")


def _has_skills(character: Character) -> bool:
    """Whether skills are chosen. One pick is enough, because the rest may be kept for later."""
    if not character.crusader.has_background:
        return False
    build = CrusaderSheet(character).build
    return any(skill.picks for skill in build.skills) or not build.picks.total


SHOP = Step("shop", "Shop", done=lambda character: character.possessions.exists())
HERO_STEPS = (
    Step(
        "scores",
        "Attributes",
        "Roll your attributes",
        lambda c: c.hero.life_initial,
        comes_first=True,
    ),
    SHOP,
)
CRUSADER_STEPS = (
    Step("era", "Era", "Choose an era", lambda c: c.campaign.era, comes_first=True),
    Step(
        "background",
        "Who",
        "Choose a profession, a race and an age",
        lambda c: c.crusader.has_background,
        comes_first=True,
    ),
    Step("skills", "Skills", "Choose your skills", _has_skills),
    Step("gifts", "Gifts", "Roll for spiritual gifts", lambda c: c.crusader.gift_rolls),
    SHOP,
    Step("details", "Details"),
)


# Saving this step always sets the adjustment for picks, if only to 0.
PAPER = Step(
    "paper",
    "Scores",
    "Type in your scores",
    lambda c: "picks" in c.crusader.adjustments,
    comes_first=True,
)
PAPER_STEPS = (*CRUSADER_STEPS[:2], PAPER, *(s for s in CRUSADER_STEPS[2:] if s.slug != "gifts"))


def steps_of(character: Character) -> tuple[Step, ...]:
    """The character's steps. A lone one who starts with no money has no shopping to do."""
    campaign = character.campaign
    if campaign.is_gamebook:
        steps: tuple[Step, ...] = HERO_STEPS
    elif not campaign.is_solo:
        return CRUSADER_STEPS[1:]
    elif character.crusader.from_paper:
        return PAPER_STEPS
    else:
        steps = CRUSADER_STEPS
    has_no_money = campaign.is_solo and not campaign.starting_money
    return tuple(step for step in steps if step != SHOP) if has_no_money else steps


def step_to_resume(character: Character) -> Step:
    steps = steps_of(character)
    return first_missing_step(character) or (SHOP if SHOP in steps else steps[-1])


def first_missing_step(character: Character) -> Step | None:
    return next((s for s in steps_of(character) if s.task and not s.done(character)), None)


def blocking_step(character: Character, step: Step) -> Step | None:
    """The first earlier step that must be done before this one can be opened, if any."""
    steps = steps_of(character)
    earlier = steps[: steps.index(step)]
    return next((s for s in earlier if s.comes_first and not s.done(character)), None)
