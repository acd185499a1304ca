"""Makes handouts, and gives them to one player or all."""

from django.db import transaction
from django.urls import reverse

from haven.accounts.models import User
from haven.evenings.models import CampaignAdventure, Handout
from haven.evenings.services import prepared
from haven.evenings.services.locking import as_referee
from haven.evenings.services.pictures import scene_picture, store_picture
from haven.evenings.services.telling import tell
from haven.evenings.services.visibility import handouts_for
from rules.engine.adventures import steps
from rules.engine.adventures.printing.scenes import note_html
from rules.engine.errors import RuleError
from rules.models import Campaign, LogKind, Member
from rules.services.campaigns import lock_campaign


def add_handout(
    campaign: Campaign, referee: User, title: str, text: str, jpeg: bytes | None = None
) -> Handout:
    with as_referee(campaign, referee):
        prepared.require_room(campaign.handouts.all(), title)
        picture = store_picture(campaign, jpeg) if jpeg else ""
        return campaign.handouts.create(name=title, text=text, picture=picture)


def handout_from(own: CampaignAdventure, step: steps.Handout) -> Handout:
    """The campaign's row for an adventure's handout. Call it while the campaign is locked."""
    campaign = own.campaign
    jpeg = scene_picture(campaign, step.picture)
    values = {"text": step.text, "picture": store_picture(campaign, jpeg) if jpeg else ""}
    return prepared.take_from_adventure(own, campaign.handouts.all(), step.title, values)


@transaction.atomic
def show_handout(handout: Handout, by: Member, to: Member | None = None) -> None:
    """A referee shows it to one player or to all. A player who holds it may show it to all."""
    campaign = handout.campaign
    lock_campaign(campaign)
    if not (by.is_referee or (to is None and handouts_for(by).filter(pk=handout.pk).exists())):
        raise RuleError("Only the referee can do that.")
    if to:
        handout.holders.add(to)
    else:
        campaign.handouts.filter(pk=handout.pk).update(is_for_all=True)
    tell(
        campaign,
        by.user,
        LogKind.HANDOUT,
        handout.text,
        to,
        by=f"{handout}, for {to} alone" if to else handout.name,
        html=note_html(handout.text),
        picture=handout.picture,
        url=f"{reverse('evenings:people', args=[campaign.pk])}#handout-{handout.pk}",
        notice=f"A handout{' for you alone' if to else ''}: {handout}",
    )
