"""The party screen and the log of five players, against the bare page."""

from secrets import SystemRandom

from characters.services.creation.surprise import surprise_character
from characters.services.journal import Author
from haven.evenings.services import adventures, cues, scenes
from rules.models import LogEntry
from rules.services.campaigns import join_campaign
from tests.benchmarks.pages import Player, measure
from tests.benchmarks.site import AS_HTMX, server_on_one_core
from tests.benchmarks.timing import report
from tests.factories import CampaignFactory, UserFactory

ENTRIES, PLAYERS = 1000, 5


def table_for(referee, player, entries):
    """At the first evening's first scene, with all that it shows repeated to fill the log."""
    campaign = CampaignFactory(referee=referee, game="crusaders")
    for user in (player, *(UserFactory() for _ in range(PLAYERS - 1))):
        join_campaign(campaign, user, str(user))
        surprise_character(user, campaign.game, SystemRandom(), group=campaign)
    adventures.begin_first_evening(campaign, referee)
    scene = scenes.present_scene(campaign)
    for cue in scene.cues:
        if cue.kind in ("passage", "picture", "person", "handout"):
            order = cues.Order(referee=campaign.members.first(), author=Author(referee))
            cues.use_cue(scene.address, cue.key, order)
    told = list(campaign.log.values())
    LogEntry.objects.bulk_create(
        LogEntry(**told[place % len(told)] | {"id": None}) for place in range(entries)
    )
    return campaign.get_absolute_url()


def figures(url, entries):
    referee, player = Player(url), Player(url)
    table = table_for(referee.user, player.user, entries)
    pages = {
        "The referee's screen": (referee, table),
        "A player's party screen": (player, table),
        "The log": (player, f"{table}log/"),
        "A search of the log that finds nothing": (player, f"{table}log/?q=unicorn"),
    }
    return {
        name: measure(
            who, lambda path, who=who: lambda: who.browser.get(path, headers=AS_HTMX), path
        )
        for name, (who, path) in pages.items()
    }


def run():
    with server_on_one_core() as server:
        usual, grown = (figures(server.url, count) for count in (ENTRIES, 10 * ENTRIES))
    for name, (ratio, size) in usual.items():
        report(f"{name} ({size / 1000:.1f} kB)", ratio, "at most 8")
        report("  with ten times the log", grown[name][0] / ratio, "at most 1.2")
