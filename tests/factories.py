"""The tests' cast. Characters are made through the same services as a player's."""

import factory

from characters.models import Character
from characters.services import roster, shop
from characters.services.creation import background, drafts, gifts
from characters.services.creation.scores import type_scores
from characters.services.crusaders import skills
from characters.services.journal import Author
from haven.accounts.models import User
from rules.engine.dice import GivenDice
from rules.engine.terms import Era, Score
from rules.models import Age, Profession, Race
from rules.services import tables


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("user{}".format)
    password = factory.django.Password("a long password")


def make_hero(user, *gear, life=14, psi=11, strength=12, skill=10, name="Aldric"):
    hero = roster.start_character(user, "gamebook")
    scores = dict(zip(Score, (life, psi, strength, skill), strict=True))
    type_scores(hero, Author(user), name, scores)
    return _finished(hero, gear)


def draft_crusader(user, age="Middle-aged", race="Hobbit", profession="Farmer", era="fantasy"):
    character = roster.start_character(user, "crusaders")
    background.choose_era(character, Author(user), Era(era))
    names = {Profession: profession, Race: race, Age: age}
    rows = tuple(
        model.objects.get(rulebook=character.campaign.rulebook, name=name).spec()
        for model, name in names.items()
    )
    background.choose_background(character, Author(user), rows, {"name": "Odo"})
    return character


def make_crusader(user, *gear, picks=None, **background):
    """His gift is Healing."""
    character = draft_crusader(user, **background)
    skills.choose_skills(character, Author(user), picks or {"Swimming": 1})
    gifts.roll_gifts(character, Author(user, dice=GivenDice([25])))
    return _finished(character, gear)


def code_of(character, name):
    return next(row.code for row in tables.items_for_sale(character.campaign) if row.name == name)


def key_of(character, name):
    return next(row.key for row in character.possessions.all() if row.item.name == name)


def buy(character, *names):
    for name in names:
        shop.buy_item(character, Author(character.owner), code_of(character, name))


def fresh(character):
    return Character.objects.get(pk=character.pk)


def pack(character):
    return sorted((row.item.name, row.quantity) for row in character.possessions.all())


def _finished(character, gear):
    buy(character, *gear)
    drafts.finish_character(character, Author(character.owner))
    return character
