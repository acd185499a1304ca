"""Says and shows things to the table: in its log, and at once on whatever page is open."""

from typing import Any

from django.db import transaction

from haven.accounts.models import User
from haven.evenings.services.locking import as_referee
from haven.evenings.services.pictures import store_picture
from rules.engine.adventures.cues import plain_words
from rules.engine.errors import RuleError
from rules.engine.words import shortened
from rules.models import Campaign, LogKind, Member
from rules.services.campaigns import lock_campaign, notify
from rules.services.log import add_entry

NOTICE_LENGTH = 140


def tell(
    campaign: Campaign,
    user: User,
    kind: LogKind,
    text: str,
    reader: Member | None = None,
    *,
    notice: str = "",
    **values: Any,
) -> None:
    """Tell everyone, or only the `reader`. Call it while the campaign is locked."""
    add_entry(campaign, kind, text, is_private=bool(reader), reader=reader, **values)
    notice = shortened(notice or text, NOTICE_LENGTH)
    if reader is None:
        notify(campaign, user, notice)
    else:
        is_own = reader.user_id == user.pk
        notify(campaign, user, "", notice, campaign.referee_id if is_own else reader.user_id)


def read_aloud(campaign: Campaign, referee: User, html: str) -> None:
    with as_referee(campaign, referee):
        words = plain_words(html)
        tell(campaign, referee, LogKind.PASSAGE, words, html=html, notice=f"Read aloud: {words}")


def show_picture(campaign: Campaign, referee: User, jpeg: bytes, words: str) -> None:
    with as_referee(campaign, referee):
        key, notice = store_picture(campaign, jpeg), "The referee shows a picture."
        tell(campaign, referee, LogKind.PICTURE, words or "A picture", picture=key, notice=notice)


@transaction.atomic
def send_message(member: Member, text: str, whispered_to: Member | None = None) -> None:
    """A whisper is between the referees and one player."""
    campaign, by, reader = member.campaign, member.name, None
    lock_campaign(campaign)
    if whispered_to:
        if whispered_to.campaign_id != campaign.pk or not (
            member.is_referee or whispered_to.is_referee
        ):
            raise RuleError("A whisper goes to or from the referee.")
        reader = whispered_to if member.is_referee else member
        by += f", whispering to {whispered_to if member.is_referee else 'the referee'}"
    values = {"by": by, "author": member.user}
    tell(campaign, member.user, LogKind.MESSAGE, text, reader, notice=f"{by}: {text}", **values)
