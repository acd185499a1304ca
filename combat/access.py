from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from characters.access import characters_of
from combat.models import Participant


def own_part(request: HttpRequest, fight_pk: int) -> Participant:
    """The visitor's own place in a fight, or a 404."""
    participants = Participant.objects.select_related(
        "fight", "character__campaign", "character__hero", "character__crusader"
    )
    mine = characters_of(request.user).filter(deleted=False)
    return get_object_or_404(participants, fight=fight_pk, character__in=mine)
