"""The fights as icepool models, written from the rules and sharing nothing with the engine.

A state is (the hero's life, each foe's life, ...). Each returns the chance to win as a fraction.
"""

from fractions import Fraction
from math import ceil

import icepool
from icepool import Die, d6

from tests.engine.table import FOE_LOSES, HERO_LOSES


def chance_to_win(step, start, foes, rounds="inf"):
    def over(state):
        return not (state[0] and any(state[1 : 1 + foes]))

    def advance(*state):
        return state if over(state) else step(*state)

    ends = Die([tuple(start)]).map(advance, star=True, repeat=rounds)
    won = sum(count for end, count in ends.items() if end[0] and over(end))
    return Fraction(won, ends.denominator())


def standard(skill, life, damage, foes, armour=0):
    """Each foe is (Skill, life, damage). It is written for speed, for it is also the yardstick.

    A round is worked out once for each first living foe, and one that hurts nobody is rolled
    again. That bounds the rounds, which spares icepool from solving a Markov chain.
    """
    rounds = {}

    def round_from(first):
        def given(roll):
            toll = Die([icepool.Vector([0, 0])])
            for rank, (foe_skill, _, foe_damage) in enumerate(foes[first:]):
                lead = (3 @ d6) + (foe_skill + rank - roll - skill)
                hurt = max(0, foe_damage - armour)
                toll += lead.map(
                    lambda by, hurt=hurt, aimed=not rank: icepool.Vector(
                        [hurt if by > 0 else 0, damage if by < 0 and aimed else 0]
                    )
                )
            return toll

        return (3 @ d6).map(given).reroll([icepool.Vector([0, 0])], depth="inf").simplify()

    def step(own, *lives):
        first = next(place for place, left in enumerate(lives) if left)
        if first not in rounds:
            rounds[first] = round_from(first)
        return rounds[first].map(
            lambda toll: (
                max(0, own - toll[0]),
                *lives[:first],
                max(0, lives[first] - toll[1]),
                *lives[first + 1 :],
            ),
            star=False,
        )

    least = min(foe[2] for foe in foes) - armour
    most = ceil(life / least) + sum(ceil(foe[1] / damage) for foe in foes)
    return chance_to_win(step, (life, *(foe[1] for foe in foes)), len(foes), most)


def huntsman_and_dog(life, damage, armour):
    def step(own, man, dog):
        def band(roll):
            if dog and roll <= 4:
                return max(0, own - max(0, 5 - 2 * armour)), man, dog
            if roll <= (8 if dog else 6):
                return max(0, own - max(0, 3 - armour)), man, dog
            return (own, man, max(0, dog - damage)) if dog else (own, max(0, man - damage), 0)

        return (2 @ d6).map(band)

    return chance_to_win(step, (life, 12, 6), 2)


def hybrid(skill, life, skills, lives, armour=0):
    def step(own, *left):
        first = next(place for place, each in enumerate(left) if each)

        def column(roll):
            place = min(15, max(-1, roll + skill - skills[first])) + 1
            loss, harm = HERO_LOSES[place], FOE_LOSES[place]
            mine = 0 if loss is None else max(0, own - max(0, loss - armour))
            if harm is None:
                return mine, *[0] * len(left)
            return mine, *left[:first], max(0, left[first] - harm), *left[first + 1 :]

        return (2 @ d6).map(column)

    return chance_to_win(step, (life, *lives), len(lives))


def duel(lives, attack, dodge, parry, armour, criticals):
    """Two fighters with fists of 2D, which cannot break. The other values are pairs of dice."""
    kill = max(lives)
    damage = (2 @ d6).map(lambda roll: kill if criticals and roll == 12 else roll)

    def blow(dice, defence):
        """The damage, 0 for a miss, and -1 for a fumble."""

        def given(roll, against):
            rare = criticals and dice > 1
            if rare and roll == dice:
                return -1
            return damage * (2 if rare and roll == 6 * dice else 1) if roll > against else 0

        return icepool.map(given, dice @ d6, defence @ d6 + armour).simplify()

    def step(hero, foe, who, made, traded):
        def after(loser, loss, turn, attacks):
            left = (
                max(0, life - loss) if side == loser else life
                for side, life in enumerate((hero, foe))
            )
            return *left, turn, attacks, 1

        if who < 0:
            return Die([(hero, foe, 0, 0, 0), (hero, foe, 1, 0, 0)])
        other = 1 - who
        parries = traded and parry[other] >= dodge[other]

        def result(loss):
            if loss > 0:
                again = attack[who] - made > 1
                return after(other, loss, who if again else other, made + 1 if again else 0)
            if loss == 0 and parries and attack[other] > 1:
                counter = blow(attack[other] - 1, dodge[who])
                return counter.map(lambda back: after(who, max(0, back), other, 0))
            return after(other, 0, other, 0)

        return blow(attack[who] - made, (parry if parries else dodge)[other]).map(result)

    return chance_to_win(step, (*lives, -1, 0, 0), 1)
