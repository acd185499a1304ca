"""What a round of a Gamebook fight adds to the database."""

from django.db import connection
from django.test import Client

from rules.engine.fight import driver
from rules.services.campaigns import change_campaign
from tests.factories import FightFactory, GamebookFoeFactory, HeroFactory
from tests.pages import Visitor

ROUNDS = 200


def size_on_disk():
    """Every table and index, with the room that is left over in their pages."""
    with connection.cursor() as cursor:
        if connection.vendor != "sqlite":
            cursor.execute("SELECT pg_database_size(current_database())")
        else:
            cursor.execute(
                "SELECT (page_count - freelist_count) * page_size "
                "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            )
        return cursor.fetchone()[0]


def bytes_in_a_round(system):
    hero = HeroFactory(gear=["Sword", "Leather armour"], life=999)
    change_campaign(hero.campaign, hero.owner, combat_system=system)
    foe = GamebookFoeFactory.build(life_points=999)
    fight, player = FightFactory(characters=[hero], foes=[foe]), Visitor(Client(), hero.owner)
    before = size_on_disk()
    while fight.state.round < ROUNDS and not fight.outcome:
        choice = driver.open_prompts(fight.state)[0].actions[0]
        player.do(fight.get_absolute_url(), "choose", choice=choice)
        fight.refresh_from_db()
    return (size_on_disk() - before) / fight.state.round


def run():
    for system in ("standard", "hybrid"):
        print(f"A {system} round stores {bytes_in_a_round(system) / 1000:.2f} kB (at most 2)")
