"""The server is killed 200 times among purchases, rounds, sections and claims."""

from django.conf import settings

from tests.hosting.killing import KILLS, kill_in_mid_write

CASTS = 10
"""Each has new people, so that no fight ends and no stash runs out."""


def run():
    results = [kill_in_mid_write(settings.DATA_DIR, seed) for seed in range(CASTS)]
    acknowledged, unanswered = map(sum, zip(*results, strict=True))
    print(f"{CASTS * KILLS} kills: all {acknowledged} acknowledged actions were kept.")
    print(f"{unanswered} more were saved, whole, just too late for their answer to be sent.")
