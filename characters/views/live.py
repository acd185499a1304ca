"""How a group's pages learn that their campaign has changed: by a stream, or else by asking."""

from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_safe

from haven.server.holding import Watch, hold_of
from rules.access import own_seat, polled_version, seat_versions


@require_GET
def events(request: HttpRequest, pk: int) -> HttpResponse:
    """Stream the campaign's version as it changes, for as long as the visitor has a seat."""
    member = own_seat(request, pk)
    hold = hold_of(request)
    if hold is None:
        # This status tells a browser not to try again.
        return HttpResponse(status=HTTPStatus.NO_CONTENT, headers={"Cache-Control": "no-store"})
    hold.stream = Watch(seat_versions, (member.campaign_id, member.user_id))
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return HttpResponse(content_type="text/event-stream", headers=headers)


@require_safe
def poll(request: HttpRequest, pk: int) -> HttpResponse:
    """Answer 204 if the campaign is as the browser last saw it, or 205 if it has changed."""
    versions = polled_version(request, pk)
    if not versions:
        raise Http404
    unchanged = request.GET.get("seen") == str(versions[0])
    status = HTTPStatus.NO_CONTENT if unchanged else HTTPStatus.RESET_CONTENT
    return HttpResponse(status=status, headers={"Cache-Control": "no-store"})
