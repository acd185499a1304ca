"""What a round of a Gamebook fight adds to the database."""

from django.db import connection
from django.test import Client

from haven.accounts.models import Receipt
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


def kilobytes_in_a_round(system):
    """With its receipt, which lasts two days, and without."""
    hero = HeroFactory(gear=["Sword", "Leather armour"], life=999)
    change_campaign(hero.campaign, hero.owner, combat_system=system)
    foe = GamebookFoeFactory.build(life_points=999, skill=11)
    fight, player = FightFactory(characters=[hero], foes=[foe]), Visitor(Client(), hero.owner)
    Receipt.objects.all().delete()
    before = size_on_disk()
    while fight.state.round < ROUNDS and not fight.outcome:
        choice = driver.open_prompts(fight.state)[0].actions[0]
        player.do(fight.get_absolute_url(), "choose", choice=choice)
        fight.refresh_from_db()
    assert fight.state.round > ROUNDS / 2
    at_first = size_on_disk()
    Receipt.objects.all().delete()
    return [(size - before) / fight.state.round / 1000 for size in (at_first, size_on_disk())]


def run():
    for system in ("standard", "hybrid"):
        at_first, for_good = kilobytes_in_a_round(system)
        print(f"A {system} round stores {at_first:.2f} kB, and keeps {for_good:.2f} (at most 2)")
