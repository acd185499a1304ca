"""Campaigns, characters and fights are made through the same services as a player's.

Foes and encounters have no service but admin, so they are rows, validated as admin would.
"""

import factory
from factory.django import DjangoModelFactory

from characters.models import Character
from characters.services import roster
from characters.services.creation import background, drafts, gifts
from characters.services.creation.scores import type_scores
from characters.services.crusaders import skills
from characters.services.journal import Author
from combat.models import CrusadersEncounter, CrusadersFoe, Fight, GamebookEncounter, GamebookFoe
from combat.services import bestiary, fights
from haven.accounts.models import User
from rules.engine.dice import GivenDice
from rules.engine.terms import Era, Score
from rules.models import Age, Campaign, Profession, Race, Rulebook
from rules.services.campaigns import create_group_campaign
from tests.characters.helpers import buy, fresh

ROLL_FOR_HEALING = 25


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("user{}".format)
    password = factory.django.Password("a long password")


class CampaignFactory(DjangoModelFactory):
    """A group's campaign, with its own copy of the starter tables."""

    class Meta:
        model = Campaign

    referee = factory.SubFactory(UserFactory)
    name = factory.Sequence("Campaign {}".format)
    game = "gamebook"
    era = factory.LazyAttribute(lambda campaign: "fantasy" if campaign.game == "crusaders" else "")

    @classmethod
    def _create(cls, model_class, referee, **fields):
        return create_group_campaign(model_class(**fields), referee)


class CharacterFactory(DjangoModelFactory):
    """Each character starts in a solo campaign of their own."""

    class Meta:
        model = Character
        abstract = True

    owner = factory.SubFactory(UserFactory)


class DraftHeroFactory(CharacterFactory):
    """A Gamebook hero who has no name or scores yet."""

    @classmethod
    def _create(cls, model_class, owner):
        return roster.start_character(owner, "gamebook")


class HeroFactory(DraftHeroFactory):
    """A finished Gamebook hero. `gear` names what they buy."""

    name = "Aldric"
    life = 14
    psi = 11
    strength = 12
    skill = 10
    gear = ()

    @classmethod
    def _create(cls, model_class, owner, name, life, psi, strength, skill, gear):
        hero = super()._create(model_class, owner)
        scores = dict(zip(Score, (life, psi, strength, skill), strict=True))
        type_scores(hero, Author(owner), name, scores)
        buy(hero, *gear)
        drafts.finish_character(hero, Author(owner))
        return hero


class DraftCrusaderFactory(CharacterFactory):
    """A C&K character who has a background, but no skills or gifts yet."""

    name = "Odo"
    era = "fantasy"
    profession = "Farmer"
    race = "Hobbit"
    age = "Middle-aged"

    @classmethod
    def _create(cls, model_class, owner, name, era, profession, race, age):
        character = roster.start_character(owner, "crusaders")
        background.choose_era(character, Author(owner), Era(era))
        rows = tuple(
            model.objects.get(rulebook=character.campaign.rulebook, name=chosen).spec()
            for model, chosen in ((Profession, profession), (Race, race), (Age, age))
        )
        background.choose_background(character, Author(owner), rows, {"name": name})
        return character


class CrusaderFactory(DraftCrusaderFactory):
    """A finished C&K character with Swimming and the gift of Healing. `gear` is what they buy."""

    gear = ()

    @classmethod
    def _create(cls, model_class, owner, gear, **draft):
        character = super()._create(model_class, owner, **draft)
        skills.choose_skills(character, Author(owner), {"Swimming": 1})
        gifts.roll_gifts(character, Author(owner, dice=GivenDice([ROLL_FOR_HEALING])))
        buy(character, *gear)
        drafts.finish_character(character, Author(owner))
        return character


class RowFactory(DjangoModelFactory):
    """A row in the rulebook of `campaign`, or else in its game's starter rulebook.

    `build` gives a row that is in no table, as a foe that is typed in for one fight is.
    """

    class Meta:
        abstract = True

    @classmethod
    def _build(cls, model_class, **fields):
        row = model_class(**fields)
        row.full_clean()
        return row

    @classmethod
    def _create(cls, model_class, campaign=None, **fields):
        rulebook = campaign.rulebook if campaign else Rulebook.starter(model_class.GAME)
        return _validate_and_save(model_class(rulebook=rulebook, **fields))


class GamebookFoeFactory(RowFactory):
    class Meta:
        model = GamebookFoe

    name = factory.Sequence("Foe {}".format)
    skill = 8
    life_points = 10
    damage = 3


class CrusadersFoeFactory(RowFactory):
    class Meta:
        model = CrusadersFoe

    name = factory.Sequence("Foe {}".format)
    hit_points = 20
    attack = "melee"
    melee = "2D"
    damage = "1D"


class EncounterFactory(RowFactory):
    """A prepared encounter with one `foe`, which is made in the same rulebook."""

    class Meta:
        abstract = True

    campaign = None
    name = factory.Sequence("Encounter {}".format)

    @classmethod
    def _create(cls, model_class, foe, **fields):
        encounter = super()._create(model_class, **fields)
        _validate_and_save(encounter.members.model(encounter=encounter, foe=foe))
        return encounter


class GamebookEncounterFactory(EncounterFactory):
    """Each of `bands` is a dict of a band's fields."""

    class Meta:
        model = GamebookEncounter

    foe = factory.SubFactory(GamebookFoeFactory, campaign=factory.SelfAttribute("..campaign"))
    bands = ()

    @classmethod
    def _create(cls, model_class, bands, **fields):
        encounter = super()._create(model_class, **fields)
        for band in bands:
            _validate_and_save(encounter.bands.model(encounter=encounter, **band))
        return encounter


class CrusadersEncounterFactory(EncounterFactory):
    class Meta:
        model = CrusadersEncounter

    foe = factory.SubFactory(CrusadersFoeFactory, campaign=factory.SelfAttribute("..campaign"))


class FightFactory(DjangoModelFactory):
    """A fight that the referee of the characters' campaign has just started.

    It is against a prepared `encounter`, or else against `foes`: rows, or names in the bestiary.
    """

    class Meta:
        model = Fight

    characters = factory.List([factory.SubFactory(HeroFactory)])
    encounter = None
    foes = ("Giant rat",)

    @classmethod
    def _create(cls, model_class, characters, encounter, foes):
        # The test's own copies may be from before a page changed the campaign.
        characters = [fresh(character) for character in characters]
        campaign = characters[0].campaign
        if encounter:
            against = encounter.spec()
        else:
            on_offer = {row.name: row for row in bestiary.foes_for(campaign)}
            rows = [on_offer[foe] if isinstance(foe, str) else foe for foe in foes]
            against = bestiary.encounter_of(campaign, [row.spec() for row in rows])
        return fights.start_fight(campaign, characters, Author(campaign.referee), against)


def _validate_and_save(row):
    row.full_clean()
    row.save()
    return row
