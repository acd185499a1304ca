"""The whole log, its search and its export."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters.pages.context import PageContext
from characters.pages.dispatch import serve_page
from characters.pages.rendering import TemplateContext
from combat.pages import search_of
from haven.accounts import limits
from haven.downloads import download
from haven.evenings.forms.scenes import EditRecapForm
from haven.evenings.services.exports import log_text
from haven.queries import row_id
from rules.access import own_seat
from rules.models import LogEntry, Member
from rules.services.log import entries_for, matching

ENTRIES_PER_PAGE = 50


def log(request: HttpRequest, pk: int) -> HttpResponse:
    """`q` searches, `evening` keeps to one, and `before` is the id at which a page starts."""
    member = own_seat(request, pk)

    def context() -> TemplateContext:
        entries, before = _chosen(request, member), _number(request, "before")
        entries = entries.filter(pk__lt=before) if before else entries
        # One more than is shown, to learn whether there are older ones.
        page = list(entries.reverse()[: ENTRIES_PER_PAGE + 1])
        evenings = {each.number: each for each in member.campaign.evenings.all()}
        return {
            "entries": page[:ENTRIES_PER_PAGE],
            "older": page[-2].pk if len(page) > ENTRIES_PER_PAGE else None,
            "evenings": evenings,
            "numbers": range(len(evenings) + 1, 0, -1),
            "chosen": _number(request, "evening"),
            "search": search_of(request),
        }

    forms = [EditRecapForm] if member.is_referee else []
    page_context = PageContext(campaign=member.campaign, member=member)
    return serve_page(request, "evenings/log.html", page_context, forms, context)


@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponse:
    """With `public`, a referee gets only what every player may read."""
    member = own_seat(request, pk)
    limits.COSTLY.spend(request)
    entries = _chosen(request, member)
    entries = entries.filter(is_private=False) if "public" in request.GET else entries
    return download(log_text(member.campaign, entries), f"{member.campaign} - log", "txt")


def _chosen(request: HttpRequest, member: Member) -> QuerySet[LogEntry]:
    entries, evening = (
        matching(entries_for(member), search_of(request)),
        _number(request, "evening"),
    )
    return entries.filter(evening=evening) if evening else entries


def _number(request: HttpRequest, name: str) -> int:
    return row_id(request.GET.get(name, ""))
