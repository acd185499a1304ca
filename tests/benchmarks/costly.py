"""The costliest inputs, on one worker with a cap on its memory, while another user shops."""

import re
import resource
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character, Note
from combat.models import GamebookFoe
from haven import adventures
from haven.adventures.models import Draft
from haven.adventures.services import drafts
from tests.adventures.authors import THREE
from tests.adventures.helpers import add_adventure
from tests.benchmarks.site import AS_HTMX, real_server
from tests.benchmarks.timing import median_seconds
from tests.characters.helpers import code_of
from tests.factories import (
    CampaignFactory,
    CrusaderFactory,
    CrusadersFoeFactory,
    FightFactory,
    HeroFactory,
    UserFactory,
)
from tests.group import Group, signed_in_visitor
from tests.haven.server import Browser
from tests.pages import Visitor, field_value, text_of
from tests.rules.files import foes_csv, workbook_with

CAP_MEGABYTES = 500
STARTERS = Path(adventures.__file__).parent / "starters"
TITAN = {"name": "Titan", "hit_points": 999, "melee": "99D", "dodge": "99D", "damage": "100D-1000"}


def upload(referee, content, *, confirm=False):
    rulebook = CampaignFactory(referee=referee.user).rulebook_id
    url = f"/admin/combat/gamebookfoe/import/gamebook-foes/file/?rulebook={rulebook}"

    def preview():
        return referee.post(url, file=SimpleUploadedFile("foes", content), submission="one")

    if not confirm:
        return preview
    previewed = field_value(preview(), "previewed")
    return lambda: referee.post(url, previewed=previewed, submission="two")


def run_with_99_heroes(referee):
    group = Group("gamebook")
    for number in range(97):
        group.seat(signed_in_visitor(), f"Hero {number}")
    url = group.start_fight(count=20, name="Wall", skill=1, life_points=999, damage=0)
    referee.client.force_login(group.referee.user)
    form = referee.form(url, "run") | {"until": 0}
    return lambda: referee.post(url, form)


def titans(player, count):
    odo = CrusaderFactory(owner=player.user, gear=["Knife"])
    foes = [CrusadersFoeFactory.build(**TITAN)] * count
    return FightFactory(characters=[odo], foes=foes).get_absolute_url()


def odds_against_a_titan(player):
    url = titans(player, 1)
    return lambda: player.get(f"{url}odds/")


def run_against_titans(player):
    url = titans(player, 20)
    form = player.form(url, "run") | {"until": 0}
    return lambda: player.post(url, form)


def pdf_of_notes(player, count):
    hero = HeroFactory(owner=player.user)
    Note.objects.bulk_create(
        Note(character=hero, clock=0, text="word " * 4000) for _ in range(count)
    )
    return lambda: player.get(f"{hero.get_absolute_url()}sheet.pdf")


def fight_among_2000_foes(referee):
    group = Group("gamebook")
    numbers = {"rulebook": group.campaign.rulebook, "skill": 8, "life_points": 5, "damage": 1}
    foes = GamebookFoe.objects.bulk_create(GamebookFoe(name=n, **numbers) for n in range(2000))
    referee.client.force_login(group.referee.user)
    url = f"{group.url}fight/"
    return lambda: referee.post(url, referee.form(url, "bestiary"), foe=foes[-1].pk)


def long_search(referee):
    CampaignFactory(referee=referee.user)
    return lambda: referee.get(f"/admin/combat/gamebookfoe/?q={'+'.join(['word'] * 2500)}")


def odds_of_a_long_book(author):
    """The page asks until the job has run for five seconds."""
    draft = drafts.draft_of(add_adventure(author.user, THREE))
    text = (STARTERS / "drowned-bell/adventure.md").read_text()
    Draft.objects.filter(pk=draft.pk).update(text=re.sub(r"!\[.*", "", text))

    def watch():
        for _ in range(5):
            reply = author.get(f"/adventures/{draft.pk}/odds/")
            sleep(1)
        return reply

    return watch


def empty_cells(count):
    return workbook_with(b"<row>" + b"<c/>" * count + b"</row>")


CASES = {
    "4 million empty cells": ("too many cells", lambda v: upload(v, empty_cells(4_000_000))),
    "199,000 empty cells": ("0 rows", lambda v: upload(v, empty_cells(199_000))),
    "A million line ends": ("No row names", lambda v: upload(v, b"\n" * 1_000_000)),
    "2,000 rows previewed": ("Foe 1", lambda v: upload(v, foes_csv(2000).encode())),
    "2,000 rows saved": ("2000 added", lambda v: upload(v, foes_csv(2000).encode(), confirm=True)),
    "99 heroes run": ("very long fight", run_with_99_heroes),
    "Odds against 99D": ("too many dice", odds_against_a_titan),
    "Twenty of 99D run": ("very long fight", run_against_titans),
    "PDF of 100 notes": ("too long", lambda v: pdf_of_notes(v, 100)),
    "PDF of 29 notes": ("%PDF", lambda v: pdf_of_notes(v, 29)),
    "A fight among 2,000 foes": ("1999", fight_among_2000_foes),
    "A search of 2,500 words": ("at most 200", long_search),
    "A book's odds at work": ("The blind reader", odds_of_a_long_book),
}
"""What the reply must say, and a function that readies the request."""


class Shopper:
    def __init__(self, server):
        self.visitor = Visitor(Browser(server.url), UserFactory())
        hero = HeroFactory(owner=self.visitor.user)
        Character.objects.filter(pk=hero.pk).update(money=10**6)
        self.url = f"{hero.get_absolute_url()}shop/"
        self.form = {"action": "buy", "item": code_of(hero, "Meal"), "quantity": 1}
        self.version = Character.objects.get(pk=hero.pk).version

    def buy(self):
        """Returns the seconds that it took."""
        start = perf_counter()
        form = self.form | {"version": self.version}
        assert self.visitor.client.post(self.url, form, headers=AS_HTMX).status_code == 200
        self.version += 1
        return perf_counter() - start


def timed(send):
    start = perf_counter()
    return send(), perf_counter() - start


def measure(name, expected, prepare):
    with real_server() as server:
        (worker,) = server.children()
        resource.prlimit(worker, resource.RLIMIT_DATA, (CAP_MEGABYTES * 10**6,) * 2)
        visitor = Visitor(Browser(server.url), UserFactory())
        send, shopper = prepare(visitor), Shopper(server)
        bare = median_seconds(lambda: shopper.visitor.client.read("/bare/"), 101)
        usual, purchases = median(shopper.buy() for _ in range(21)), []
        with ThreadPoolExecutor() as pool:
            costly = pool.submit(timed, send)
            while not (purchases and costly.done()):
                purchases.append(shopper.buy())
                sleep(0.02)
        reply, seconds = costly.result()
        peak = int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{worker}/status").read_text())[1])
    said = reply.content[:4].decode() if expected == "%PDF" else text_of(reply)
    assert re.search(expected, said), said
    print(
        f"{name:<26}{seconds / bare:6.0f} × ({seconds:4.2f} s){max(purchases) / usual:8.1f} × "
        f"({max(purchases):4.2f} s){median(purchases) / usual:6.1f} ×"
        f"{peak / 1000:6.0f} MB{len(reply.content) / 1000:7.0f} kB",
        flush=True,
    )


def run():
    print("Against the bare page; the slowest and median purchase against the usual; peak; reply")
    for name, case in CASES.items():
        measure(name, *case)
