"""The page helpers that Haven no longer uses, each a thin call to its successor."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template import Context
from django.utils.safestring import SafeString

from characters.models import Character, JournalEntry
from characters.pages.dispatch import PageForms, serve_page
from characters.pages.forms import ActionForm, VersionOf
from characters.services.journal_words import changes_in_words
from characters.templatetags.page_forms import action_fields, hidden_fields
from characters.templatetags.sheet import rank
from combat.services.visibility import Viewer
from combat.templatetags.fights import events_in_words
from haven.compat.page_context import as_page_context
from rules.engine.fight.events import Event
from rules.engine.skills import Skill
from rules.models import Campaign


class Forms(PageForms):
    """Use `PageForms`."""

    def __init__(self, kinds: Sequence[type[ActionForm]], scene: Mapping[str, Any]) -> None:
        super().__init__([_checking(kind, scene) for kind in kinds], as_page_context(scene))


def page(
    request: HttpRequest,
    template: str,
    subject: Character | Campaign,
    kinds: Sequence[type[ActionForm]],
    context: Callable[[], dict[str, Any]] = dict,
    *,
    next_url: str = "",
    **scene: Any,
) -> HttpResponse:
    """Use `serve_page`."""
    if isinstance(subject, Character):
        scene |= {"character": subject, "campaign": subject.campaign}
    else:
        scene["campaign"] = subject
    kinds = [_checking(kind, scene) for kind in kinds]
    return serve_page(request, template, as_page_context(scene), kinds, context, next_url=next_url)


def _checking(kind: type[ActionForm], scene: Mapping[str, Any]) -> type[ActionForm]:
    """The form, made to check the version that the scene's keys stand for."""
    if "member" in scene:
        return type(kind.__name__, (kind,), {"version_of": VersionOf.MEMBER})
    return kind


def action(context: Context, name: str, version: int | None = None) -> SafeString:
    """Use `action_fields`."""
    return action_fields(context, name, _version(context) if version is None else version)


def signature(context: Context, version: int | None = None) -> SafeString:
    """Use `hidden_fields`."""
    return hidden_fields(context, _version(context) if version is None else version)


def _version(context: Context) -> int:
    return int((context.get("fight") or context.get("member") or context["character"]).version)


def told(context: Context, events: Sequence[Event]) -> SafeString:
    """Use `events_in_words`, with events that a `Viewer` has passed."""
    fight, seen = context["fight"], Viewer(sees_foes=not context["hidden"]).events(events)
    return events_in_words(seen, fight.campaign, fight.state.system)


def differences(entry: JournalEntry) -> list[str]:
    """Use `changes_in_words`."""
    return changes_in_words(entry, {})


def ranked(skill: Skill) -> str:
    """Use `rank`, after the skill's name."""
    return f"{skill.name}, {rank(skill)}"
