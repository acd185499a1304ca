"""A standing cast: a referee, a player and a fellow player, at one table."""

from django.test import Client

from characters.services.journal import Author
from characters.services.party import seating
from characters.services.party.queries import playing_characters
from combat.models import Fight
from combat.models.fights import fighter_id
from rules.services.campaigns import change_campaign, join_campaign
from tests.characters.helpers import fresh
from tests.factories import (
    CampaignFactory,
    CrusaderFactory,
    CrusadersFoeFactory,
    FightFactory,
    GamebookFoeFactory,
    HeroFactory,
    UserFactory,
)
from tests.pages import Visitor


def signed_in_visitor():
    return Visitor(Client(), UserFactory())


class Group:
    """Ann and Bob are like heroes with swords, or like hobbit farmers with knives."""

    def __init__(self, game, name="The Long Road"):
        self.referee = signed_in_visitor()
        self.player = signed_in_visitor()
        self.fellow = signed_in_visitor()
        self.campaign = CampaignFactory(name=name, game=game, referee=self.referee.user)
        self.url = self.campaign.get_absolute_url()
        self.ann, self.bob = self.seat(self.player, "Ann"), self.seat(self.fellow, "Bob")

    def seat(self, visitor, name):
        user = visitor.user
        join_campaign(self.campaign, user, f"{name}'s player")
        if self.campaign.is_gamebook:
            character = HeroFactory(owner=user, gear=["Sword"])
        else:
            character = CrusaderFactory(owner=user, gear=["Knife"])
        character.name = name
        character.save()
        seating.bring_character(character, Author(user), self.campaign)
        seating.approve_character(character, Author(self.referee.user))
        return fresh(character)

    @property
    def everyone(self):
        return [self.ann.pk, self.bob.pk]

    def set(self, **values):
        change_campaign(self.campaign, self.referee.user, **values)

    def row(self, model, name):
        return model.objects.get(rulebook=self.campaign.rulebook, name=name)

    def start_fight(self, count=1, without=None, **foe):
        """Against a foe that is in no table. Returns the fight's address."""
        factory = GamebookFoeFactory if self.campaign.is_gamebook else CrusadersFoeFactory
        party = [each for each in playing_characters(self.campaign) if each != without]
        fight = FightFactory(characters=party, foes=[factory.build(**foe)] * count)
        return fight.get_absolute_url()

    def start_typed_fight(self, query="", **foe):
        """The referee types the foe into the page's form. Returns the fight's address."""
        self.referee.do(f"{self.url}fight/{query}", "typed", {"count": 1} | foe)
        return self.fight.get_absolute_url()

    @property
    def fight(self):
        return Fight.objects.filter(campaign=self.campaign).latest("pk")

    @property
    def lives(self):
        return [fighter.life for fighter in self.fight.state.fighters]


def fighter_id_of(character):
    return fighter_id(character.pk)
