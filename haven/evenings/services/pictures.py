"""The pictures of scenes, handouts and faces, and who may see each."""

from pathlib import PurePosixPath

from combat.services.portraits import find_portraits
from haven.adventures.models import EditionPicture
from haven.evenings.services.visibility import handouts_for, people_for
from rules.models import Campaign, Member
from rules.services.log import entries_for
from rules.services.pictures import key_of


def store_picture(campaign: Campaign, jpeg: bytes) -> str:
    row, _ = campaign.pictures.get_or_create(key=key_of(jpeg), defaults={"data": jpeg})
    return row.key


def scene_picture(campaign: Campaign, address: str) -> bytes | None:
    """A picture of one of the campaign's adventures, by its key or its address in the text."""
    rows = EditionPicture.objects.filter(
        edition__campaign_uses__campaign=campaign, key=PurePosixPath(address).stem
    )
    data = rows.values_list("data", flat=True).first() if address else None
    return None if data is None else bytes(data)


def stored_picture(campaign: Campaign, key: str) -> bytes | None:
    data = campaign.pictures.filter(key=key).values_list("data", flat=True).first()
    return None if data is None else bytes(data)


def picture_for(member: Member, key: str) -> bytes | None:
    """A referee sees any of the campaign's, and a player only what they have been shown."""
    campaign = member.campaign
    is_shown = (
        member.is_referee
        or handouts_for(member).filter(picture=key).exists()
        or people_for(member).filter(portrait=key).exists()
        or entries_for(member).filter(picture=key).exists()
    )
    if not is_shown:
        return None
    return (
        stored_picture(campaign, key)
        or find_portraits(campaign.rulebook_id, [key]).get(key)
        or scene_picture(campaign, key)
    )
