"""Alternative combat: one roll of 2d6, read from the encounter's bands (G20-G23)."""

from typing import ClassVar, Self

from msgspec.structs import replace

from rules.engine.codes import DieCode
from rules.engine.derived import Derived, Part, number
from rules.engine.dice import Roll
from rules.engine.encounters import Band, GamebookEncounter, Stage
from rules.engine.errors import RuleError
from rules.engine.fight import drains, gamebook
from rules.engine.fight.choices import Action, Choice, Offer, Prompt, Question, Tactics
from rules.engine.fight.events import Event, Notice
from rules.engine.fight.gamebook import GamebookFight, GamebookFighter
from rules.engine.fight.registry import CombatSystem
from rules.engine.fight.state import Play
from rules.engine.hero import Arms
from rules.engine.terms import Game

ROLL = DieCode(2)


class BandRolled(Event, frozen=True, tag="band_rolled"):
    name: str
    roll: Roll
    band: Band
    target: str
    modifier: int = 0

    def public_fields(self) -> tuple[str, ...]:
        return ("name", "roll")


class AlternativeFight(GamebookFight, frozen=True, kw_only=True, tag="alternative"):
    HABITS: ClassVar[tuple[str, ...]] = ()

    stages: tuple[Stage, ...] = ()
    waves: tuple[int, ...] = ()
    """For each encounter that has joined the fight, the index after its last foe."""
    last_band: Band | None = None

    def with_foes(self, encounter: GamebookEncounter) -> Self:
        """Add foes, who wait out of reach until the foes before them have fallen."""
        if not encounter.stages:
            raise RuleError(f"{encounter.name} has no bands, which Alternative combat needs.")
        first = len(self.foes)
        stages = (*self.stages, *(stage.shifted(first) for stage in encounter.stages))
        waves = (*self.waves, first + len(encounter.foes))
        return replace(super().with_foes(encounter), stages=stages, waves=waves)

    @property
    def foes(self) -> list[GamebookFighter]:
        return [fighter for fighter in self.fighters if not fighter.on_party_side]

    @property
    def bands(self) -> list[tuple[Band, GamebookFighter | None]]:
        """The present stage's bands, each with the foe that it hits (G21)."""
        foes = self.foes
        bands = self._bands_while(frozenset(p for p, foe in enumerate(foes) if foe.standing))
        return [(band, None if band.target is None else foes[band.target]) for band in bands]

    def prompts(self) -> tuple[Prompt, ...]:
        hero = self.acting_hero
        prompt = Prompt(
            actor=hero.id,
            question=Question.ROUND,
            offers=(Offer(Action.FIGHT, "2 dice, read from the bands"),),
            weapons=gamebook.damage_picks(hero),
            weapon=hero.in_hand.key,
        )
        return (prompt,)

    def suggest(self, prompt: Prompt, tactics: Tactics) -> Choice:
        return Choice(prompt.actor, Action.FIGHT)

    def resolve(self, play: Play["AlternativeFight"], choice: Choice) -> None:
        hero = gamebook.wield(play, choice.actor, choice.weapon)
        play.begin_round()
        roll = play.roll(hero, ROLL, "the round")
        band, foe = self.band_for(hero, roll.total)
        play.set(last_hero=hero.id, last_band=band)
        play.add_event(
            BandRolled(hero.name, roll, band, foe.name if foe else "", self.modifier(hero))
        )
        if band.hero_loses:
            play.wound(hero.id, self.loss(band, hero))
        if play.state.fighter(hero.id).life < hero.life:
            drains.after_hit(play, self._present_wave(), hero.id)
        if foe:
            play.wound(foe.id, self.damage(band, hero.in_hand, foe), hero.name)
        gamebook.end_round(play, gamebook.standing_ids(self))
        if foe and not play.state.fighter(foe.id).standing and not play.state.outcome():
            play.set(last_band=None)
            play.add_event(Notice("new_stage"))

    def can_hurt(self, attacker: GamebookFighter, victim: GamebookFighter) -> bool:
        if not attacker.on_party_side:
            return any(band.hero_loses and self.loss(band, victim).value for band, _ in self.bands)
        return victim.id in self._within_reach(attacker)

    def modifier(self, hero: GamebookFighter) -> int:
        """What is added to the roll. Only the hero rolls, so the foes' modifiers come off it."""
        return hero.modifiers.value - sum(foe.modifier for foe in self.foes if foe.standing)

    def band_for(self, hero: GamebookFighter, rolled: int) -> tuple[Band, GamebookFighter | None]:
        total = min(max(ROLL.lowest, rolled + self.modifier(hero)), ROLL.highest)
        return next(pair for pair in self.bands if pair[0].low <= total <= pair[0].high)

    def loss(self, band: Band, hero: GamebookFighter) -> Derived:
        """What the hero loses to a band, with armour taken off each of its hits (G22)."""
        loss = number("Hit" if band.hits == 1 else f"{band.hits} hits", band.hero_loses)
        return self.after_armour(loss, hero.alternative_reduction, band.hits)

    def damage(self, band: Band, arms: Arms, foe: GamebookFighter) -> Derived:
        """What a foe loses to a band. Its armour is already counted in the band (G22)."""
        if band.foe_loses is not None:
            return number("Hit", band.foe_loses)
        damage = arms.against(foe.name).damage
        if band.scale:
            damage = damage.plus(Part(band.scale.value, band.scale.of(damage.value) - damage.value))
        damage = damage.plus(Part("the band", band.modifier))
        return self.after_armour(damage.at_least(0), Derived())

    def _present_wave(self) -> list[GamebookFighter]:
        standing = frozenset(place for place, foe in enumerate(self.foes) if foe.standing)
        return [self.foes[place] for place in sorted(self._engaged(standing))]

    def _engaged(self, standing: frozenset[int]) -> set[int]:
        """Those of the standing foes who are not waiting for an earlier encounter to end."""
        end = next((end for end in self.waves if min(standing, default=0) < end), 0)
        return {place for place in standing if place < end}

    def _bands_while(self, standing: frozenset[int]) -> tuple[Band, ...]:
        engaged = self._engaged(standing)
        covering = [stage for stage in self.stages if engaged and engaged <= stage.standing]
        if not covering:
            return ()
        # A ruling can leave foes for whom there is no stage. The nearest one serves.
        bands = min(covering, key=lambda stage: len(stage.standing)).bands
        return tuple(
            band if band.target in (None, *engaged) else replace(band, target=min(engaged))
            for band in bands
        )

    def _within_reach(self, hero: GamebookFighter) -> set[str]:
        """The ids of the foes that the hero can hurt, in this stage or one they can get to."""
        foes = self.foes
        reached = [frozenset(place for place, foe in enumerate(foes) if foe.standing)]
        hurt = set()
        for standing in reached:
            for band in self._bands_while(standing):
                if band.target is None:
                    continue
                foe = foes[band.target]
                if any(self.damage(band, arms, foe).value for arms in hero.arms):
                    hurt.add(foe.id)
                    if (left := standing - {band.target}) not in reached:
                        reached.append(left)
        return hurt


SYSTEM = CombatSystem(
    game=Game.GAMEBOOK,
    state=AlternativeFight,
    events=(BandRolled,),
    hero_needs=("damage",),
    needs_bands=True,
    odds_tactics="Fighters keep their weapon. No potions or escape.",
)
