"""Each request takes turns with the bare page, on one connection to the real server."""

import gzip
from statistics import median
from time import perf_counter

from characters.models import Character, JournalEntry, Possession
from characters.services.journal import Author
from combat.models import Fight
from combat.services import fights
from rules.engine.fight import driver
from rules.engine.fight.events import Outcome
from tests.benchmarks.site import AS_HTMX, as_posted, server_on_one_core
from tests.benchmarks.timing import median_seconds, report
from tests.characters.helpers import code_of, fresh
from tests.factories import (
    CrusaderFactory,
    DraftCrusaderFactory,
    FightFactory,
    HeroFactory,
    UserFactory,
)
from tests.group import Group
from tests.haven.server import Browser
from tests.pages import static_files_in

REPEATS = 150
GEAR = {
    HeroFactory: ("Sword", "Leather armour", "Meal", "Rope"),
    CrusaderFactory: ("Long sword", "Leather armour", "Plain clothes", "Day's rations", "Backpack"),
}
CHARACTERS, ENTRIES = 20, 100


class Player:
    """Each method readies one request, outside the timing, and returns it."""

    def __init__(self, url):
        self.user, self.browser = UserFactory(), Browser(url)
        self.browser.force_login(self.user)

    def make(self, factory, times=1):
        character = factory(owner=self.user, gear=GEAR[factory])
        held = list(character.possessions.all()) * (times - 1)
        Possession.objects.bulk_create(
            Possession(character=character, item=row.item, quantity=1) for row in held
        )
        entry = character.journal.filter(kind="shop").values().last() | {"id": None}
        JournalEntry.objects.bulk_create(JournalEntry(**entry) for _ in range(ENTRIES * times))
        return character

    def sheet(self, character):
        return lambda: self.browser.get(
            character.get_absolute_url(), headers={"Accept-Encoding": "gzip"}
        )

    def purchase(self, character):
        Character.objects.filter(pk=character.pk).update(money=100)
        form = {"action": "buy", "item": code_of(character, "Lantern"), "quantity": 1}
        return self._post(f"/characters/{character.pk}/shop/", form, fresh(character))

    def round(self, character):
        fight = Fight.objects.filter(participants__character=character).last()
        while fight is None or fight.outcome or fight.state.round > 5:
            if fight and not fight.outcome:
                fights.leave_fight(fight, Author(self.user), Outcome.SPARED)
            stats = type(character.stats).objects.filter(character=character)
            stats.update(**{"life": 14} if character.campaign.is_gamebook else {"wounds": 0})
            fight = FightFactory(characters=[character], foes=["Orc"])
        form = {"action": "choose", "choice": driver.open_prompts(fight.state)[0].actions[0]}
        return self._post(fight.get_absolute_url(), form, fight)

    def wizard_step(self, draft):
        """Saving who they are, and the page of skills that follows."""
        draft = fresh(draft)
        age = "Young" if draft.crusader.age.name == "Adult" else "Adult"
        form = {"action": "background", "profession": "Farmer", "race": "Hobbit", "age": age}
        form |= as_posted({"goto": "skills", "version": draft.version})
        return lambda: self.browser.post(f"/characters/{draft.pk}/make/background/", form)

    def wizard_page(self, draft):
        return lambda: self.browser.get(f"/characters/{draft.pk}/make/skills/")

    def poll(self, campaign):
        campaign.refresh_from_db()
        return lambda: self.browser.get(f"/campaigns/{campaign.pk}/pulse/?seen={campaign.version}")

    def _post(self, url, form, versioned):
        form = as_posted(form | {"version": versioned.version})
        return lambda: self.browser.post(url, form, headers=AS_HTMX)


def timed(send):
    start = perf_counter()
    reply = send()
    seconds = perf_counter() - start
    assert reply.status_code < 400, (reply.url, reply.status_code)
    return seconds, len(reply.content)


def measure(player, ready, subject):
    """Its median against the bare page's, and its largest reply."""
    own, bare = [], []
    for _ in range(REPEATS):
        send = ready(subject)
        bare.append(timed(lambda: player.browser.get("/bare/"))[0])
        own.append(timed(send))
    return median(seconds for seconds, _ in own) / median(bare), max(size for _, size in own)


def figures(url, times):
    player, found = Player(url), {}
    for _ in range(CHARACTERS * times // 2):
        for factory in GEAR:
            player.make(factory)
    for game, factory in (("Gamebook", HeroFactory), ("C&K", CrusaderFactory)):
        character = player.make(factory, times)
        for ready in (player.sheet, player.purchase, player.round):
            found[f"{game} {ready.__name__}"] = measure(player, ready, character)
    draft = DraftCrusaderFactory(owner=player.user)
    found["Wizard step, saved"] = measure(player, player.wizard_step, draft)
    found["Wizard step, shown"] = measure(player, player.wizard_page, draft)
    group = Group("gamebook")
    player.browser.force_login(group.player.user)
    found["Unchanged poll"] = measure(player, player.poll, group.campaign)
    return found


def first_visit(url):
    player, packed = Player(url), {"Accept-Encoding": "gzip"}
    page = player.sheet(player.make(CrusaderFactory))().content
    assets = static_files_in(gzip.decompress(page))
    return len(page) + sum(len(player.browser.get(each, headers=packed).content) for each in assets)


def run():
    with server_on_one_core() as server:
        usual, grown = figures(server.url, 1), figures(server.url, 10)
        player = Player(server.url)
        bare = median_seconds(lambda: player.browser.get("/bare/"), 301)
        print(f"The bare page, asked for by itself, takes {bare * 1000:.1f} ms")
        for name, (ratio, _) in usual.items():
            report(
                f"{name} against the bare page", ratio, f"at most {1.5 if 'poll' in name else 4}"
            )
            report("  with ten times the data", grown[name][0] / ratio, "at most 1.2")
        fragment = max(size for name, (_, size) in usual.items() if "round" in name)
        print(f"First visit to a sheet: {first_visit(server.url) / 1000:.1f} kB (under 120)")
        print(f"The largest fragment of a round: {fragment / 1000:.1f} kB (under 10)")
