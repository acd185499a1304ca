"""The referee's PDF of prepared encounters."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters.views.printing import pdf_response
from combat.services import bestiary
from combat.services.printing import encounter_sheets
from rules.access import own_seat


@require_safe
def encounters(request: HttpRequest, pk: int) -> HttpResponse:
    """Print every encounter on offer, or the one that `?encounter=` names."""
    campaign, wanted = own_seat(request, pk, is_referee=True).campaign, request.GET.get("encounter")
    rows = [row for row in bestiary.encounters_for(campaign) if wanted in (None, str(row.pk))]
    if wanted and not rows:
        raise Http404
    document = encounter_sheets(campaign, [row.spec() for row in rows])
    title = f"{campaign} - {rows[0] if wanted else 'encounters'}"
    return pdf_response(
        request, title, [document], {reverse("combat:muster", args=[pk]): "the foes"}
    )
