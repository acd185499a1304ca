"""A standing cast: a referee, a player and a fellow player, at one table."""

from django.test import Client

from characters.services.journal import Author
from characters.services.party import seating
from combat.models import Fight
from combat.models.fights import fighter_id
from rules.models import Campaign
from rules.services.campaigns import change_campaign, create_group_campaign, join_campaign
from tests.factories import UserFactory, fresh, make_crusader, make_hero
from tests.pages import Visitor


def someone():
    return Visitor(Client(), UserFactory())


class Group:
    """Ann and Bob are like heroes with swords, or like hobbit farmers with knives."""

    def __init__(self, game, name="The Long Road"):
        self.referee, self.player, self.fellow = someone(), someone(), someone()
        era = "fantasy" if game == "crusaders" else ""
        self.campaign = create_group_campaign(
            Campaign(name=name, game=game, era=era), self.referee.user
        )
        self.url = self.campaign.get_absolute_url()
        self.ann, self.bob = self.seat(self.player, "Ann"), self.seat(self.fellow, "Bob")

    def seat(self, visitor, name):
        user = visitor.user
        join_campaign(self.campaign, user, f"{name}'s player")
        gamebook = self.campaign.is_gamebook
        character = make_hero(user, "Sword") if gamebook else make_crusader(user, "Knife")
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

    def start(self, action="typed", query="", **foe):
        self.referee.do(f"{self.url}fight/{query}", action, {"count": 1} | foe)
        return self.fight.get_absolute_url()

    @property
    def fight(self):
        return Fight.objects.filter(campaign=self.campaign).latest("pk")

    @property
    def lives(self):
        return [fighter.life for fighter in self.fight.state.fighters]


def fighter(character):
    return fighter_id(character.pk)
