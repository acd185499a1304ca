"""Foes and dice for a `Group`. Ann and Bob have Skill 10 and swords of 4, or 3D+2 and knives."""

from tests.factories import CrusadersEncounterFactory, FightFactory

OGRE = {"name": "Ogre", "skill": 10, "life_points": 20, "damage": 3}
THUG = {"name": "Thug", "hit_points": 20, "attack": "melee", "attack_dice": "2D", "damage": "1D"}
HIGH, LOW = [6, 6, 5], [1, 1, 2]


def fight_a_thug(group, dodge=""):
    """The Thug has 20 Hit Points, and attacks with 2D for 1D. Returns the fight's address."""
    thug = CrusadersEncounterFactory(campaign=group.campaign, foe__name="Thug", foe__dodge=dodge)
    return FightFactory(characters=[group.ann, group.bob], encounter=thug).get_absolute_url()
