"""The transaction in which a referee changes what a campaign has prepared."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from haven.accounts.models import User
from rules.models import Campaign
from rules.services.campaigns import lock_campaign


@contextmanager
def as_referee(campaign: Campaign, user: User) -> Iterator[None]:
    campaign.require_referee(user)
    with transaction.atomic():
        lock_campaign(campaign)
        yield
