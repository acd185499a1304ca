"""The home page leads with what the user was last doing."""

from tests.factories import FightFactory, HeroFactory
from tests.pages import attributes_of, select


def carry_on(visitor):
    (link,) = attributes_of(visitor.get("/"), "#carry-on a.primary", "href")
    return link


def test_it_leads_to_the_character_last_played_and_into_their_fight(player):
    first, second = (HeroFactory(owner=player.user, name=name) for name in ("Ann", "Bob"))
    assert carry_on(player) == second.get_absolute_url()
    player.do(first.get_absolute_url(), "section", number=7)
    assert carry_on(player) == first.get_absolute_url()
    fight = FightFactory(characters=[second])
    assert player.get(carry_on(player)).redirect_chain[-1][0] == fight.get_absolute_url()


def test_a_referee_is_led_to_the_party_once_it_has_played(gamebook_group):
    group = gamebook_group
    own = HeroFactory(owner=group.referee.user)
    assert carry_on(group.referee) == own.get_absolute_url()
    group.player.do(group.ann.get_absolute_url(), "section", number=7)
    assert carry_on(group.referee) == group.url


def test_namesakes_are_told_apart(player):
    for name in ("Aldric", "ALDRIC", "Bob", "Cai"):
        HeroFactory(owner=player.user, name=name)
    cards = select(player.get("/"), ".roster a")
    tags = [[tag.text() for tag in card.css(".tag")] for card in cards]
    assert tags == [[], ["2nd of that name"], ["1st of that name"]]
