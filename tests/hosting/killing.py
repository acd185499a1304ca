"""Kills the real server while four people keep writing, and checks what it kept."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from random import Random
from threading import Event

from tests.adventures.helpers import Reader, hero_with
from tests.characters.helpers import code_of, fresh, pack
from tests.evenings.helpers import Table
from tests.factories import FightFactory, GamebookEncounterFactory, HeroFactory
from tests.haven.server import Browser, Server, free_port, sharing_the_database
from tests.pages import Visitor, text_of

KILLS, PURSE = 20, 100_000
THERE_AND_BACK = """# There and back

## 1
@gain ¥1

- [Go on](#2)

## 2
@gain ¥1

- [Go on](#1)
- [Stop](#3)

## 3
@end win
"""


class Buyer:
    """A meal costs ¥3."""

    action = "buy"

    def __init__(self):
        self.hero = hero_with(money=PURSE, gear=[])
        self.user, self.url = self.hero.owner, f"{self.hero.get_absolute_url()}shop/"
        self.fields = {"item": code_of(self.hero, "Meal"), "quantity": 1}

    def count_kept(self):
        meals = dict(pack(self.hero)).get("Meal", 0)
        assert fresh(self.hero).money == PURSE - 3 * meals
        assert self.hero.journal.filter(kind="shop").count() == meals
        return meals


class Fighter:
    """Each round takes exactly 1 from the hero or from the foe."""

    action = "choose"

    def __init__(self):
        self.hero = HeroFactory(life=999)
        name = f"Wall {self.hero.pk}"
        wall = GamebookEncounterFactory(
            system="alternative",
            foe__name=name,
            foe__life_points=999,
            bands=[
                {"low": 2, "high": 6, "hero_loses": 1},
                {"low": 7, "high": 12, "target": name},
            ],
        )
        self.fight = FightFactory(characters=[self.hero], encounter=wall)
        self.user, self.url = self.hero.owner, self.fight.get_absolute_url()
        self.fields = {"choice": "fight"}

    def count_kept(self):
        self.fight.refresh_from_db()
        rounds, lives = self.fight.state.round, [each.life for each in self.fight.state.fighters]
        assert fresh(self.hero).hero.life == lives[0]
        assert sum(lives) == 2 * 999 - rounds
        assert self.fight.steps.count() == self.hero.journal.filter(kind="fight").count()
        assert self.fight.steps.count() == rounds + 1
        return rounds


class Walker:
    """Goes between two sections, each of which gives ¥1."""

    action = "step"

    def __init__(self):
        self.reader = Reader(THERE_AND_BACK)
        self.user, self.url = self.reader.user, self.reader.url
        self.fields = {"step": self.reader.step_form("Go on")["step"]}
        self.entries = self.reader.character.journal.count()

    def count_kept(self):
        hero = self.reader.character
        turns = hero.money - 1
        assert self.reader.reload().heading == "12"[turns % 2]
        assert hero.journal.count() == self.entries + turns
        return turns


class Claimer:
    """Takes one of 999 meals at a time from the party's stash."""

    action = "claim"

    def __init__(self):
        self.table = Table("gamebook")
        self.table.improvise("treasure", "999 Meals")
        self.hero = self.table.ann
        self.user, self.url = self.hero.owner, f"{self.table.url}treasure/"
        self.fields = {"item": self.table.campaign.stash.get().pk, "quantity": 1}
        self.fields["who"], self.entries = self.hero.pk, self.hero.journal.count()

    def count_kept(self):
        claims = dict(pack(self.hero)).get("Meal", 0)
        assert self.table.campaign.stash.get().quantity == 999 - claims
        assert self.hero.journal.count() == self.entries + claims
        return claims


def write_until_killed(person, visitor, started):
    """Returns how many of their actions were acknowledged before the server went."""
    done = 0
    with suppress(OSError, HTTPException):
        form = visitor.form(person.url, person.action) | person.fields
        while True:
            reply = visitor.client.post(person.url, form, headers={"HX-Request": "true"})
            assert reply.status_code == 200, text_of(reply)
            done, form["version"] = done + 1, int(form["version"]) + 1
            started.set()
    return done


def write_and_kill(server, people, pause):
    """Kill the server `pause` seconds after all have had an answer. Returns each one's count."""
    going = [Event() for _ in people]
    with ThreadPoolExecutor(len(people)) as pool:
        try:
            server.wait()
            visitors = [Visitor(Browser(server.url), person.user) for person in people]
            counts = pool.map(write_until_killed, people, visitors, going)
            all_started = all(started.wait(30) for started in going)
            time.sleep(pause)
        finally:
            server.kill()
    counts = list(counts)
    assert all_started
    return counts


def kill_in_mid_write(folder, seed):
    """Kill it KILLS times.

    Returns how many actions were acknowledged, and how many more were kept unacknowledged.
    """
    people, random = [Buyer(), Fighter(), Walker(), Claimer()], Random(seed)
    variables, port = sharing_the_database(folder), free_port()
    kept, acknowledged = [0] * len(people), 0
    for _ in range(KILLS):
        counts = write_and_kill(Server(folder, port, **variables), people, random.uniform(0, 0.15))
        had, kept = kept, [person.count_kept() for person in people]
        # One more than was acknowledged may have been saved just before the end.
        for now, before, count in zip(kept, had, counts, strict=True):
            assert now - before - count in (0, 1)
        acknowledged += sum(counts)
    return acknowledged, sum(kept) - acknowledged
