"""Each PDF is of characters never printed before, so typst cannot hand back a layout."""

from itertools import count
from random import Random

from django.test import Client, override_settings

from characters.services.creation.surprise import surprise_character
from tests.benchmarks.timing import median_seconds, report
from tests.factories import CampaignFactory, UserFactory

PARTIES = 7


@override_settings(ROOT_URLCONF="tests.benchmarks.urls")
def run():
    client, user, seeds = Client(), UserFactory(), count()
    client.force_login(user)

    def cost(urls):
        """The first only warms up."""
        waiting = iter(urls)

        def fetch():
            assert client.get(next(waiting)).status_code == 200

        fetch()
        return median_seconds(fetch, len(urls) - 1)

    def party(game):
        campaign = CampaignFactory(name="Ten", game=game, era="fantasy", referee=user)
        return [
            surprise_character(user, game, Random(next(seeds)), group=campaign) for _ in range(10)
        ]

    for game in ("crusaders", "gamebook"):
        sheets = [f"/characters/{each.pk}/sheet.pdf" for _ in range(3) for each in party(game)]
        parties = [f"/campaigns/{party(game)[0].campaign_id}/party.pdf" for _ in range(PARTIES + 1)]
        bare, sheet = cost(["/bare/"] * 500), cost(sheets)
        report(f"A {game} sheet against the bare page", sheet / bare, "at most 40")
        report("  a party of ten against one sheet", cost(parties) / sheet, "at most 10")
