"""What the party screen has of the story: the referee's scene, and everyone's log."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.http import HttpRequest

from characters.pages.forms import ActionForm
from characters.pages.party_screen import Addition
from characters.pages.rendering import TemplateContext
from haven.evenings.forms import people, scenes, treasure
from haven.evenings.models import Handout, Person
from haven.evenings.services import adventures
from haven.evenings.services.scenes import present_scene
from haven.queries import compiled_once
from rules.models import LogKind, Member
from rules.models.log import STORY
from rules.services.log import evening_after, latest_entries, latest_evening

ENTRIES_SHOWN = 25
MOST_READY = 5
REFEREE_FORMS = (
    people.IntroduceForm,
    people.ShowHandoutForm,
    scenes.CueForm,
    scenes.EditRecapForm,
    scenes.EndEveningForm,
    scenes.FirstEveningForm,
    scenes.GoForm,
    scenes.ImproviseForm,
    scenes.TravelForm,
    treasure.TakeForm,
)


class SceneAndLog(Addition):
    template = "evenings/table.html"

    def forms(self, member: Member) -> Sequence[type[ActionForm]]:
        return (people.MessageForm, *(REFEREE_FORMS if member.is_referee else ()))

    def context(self, request: HttpRequest, member: Member) -> TemplateContext:
        campaign = member.campaign
        previous = latest_evening(campaign)
        evening = evening_after(previous)
        latest = latest_entries(member, ENTRIES_SHOWN + 1)
        tonight = [entry for entry in latest if entry.evening == evening]
        context = {
            "evening": evening,
            "previous": previous,
            "entries": tonight[:ENTRIES_SHOWN],
            "has_earlier": len(latest) > len(tonight[:ENTRIES_SHOWN]),
            "has_begun": any(entry.kind != LogKind.MESSAGE for entry in tonight),
            "has_story": bool(previous) or any(entry.kind in STORY for entry in tonight),
        }
        if not member.is_referee:
            return context
        return context | {
            "scene": present_scene(campaign),
            "offers_first_evening": adventures.suits_first_evening(campaign),
            "unmet": _unmet(campaign.pk),
            "unshown": _unshown(campaign.pk),
        }


@compiled_once
def _unmet(campaign: int) -> QuerySet[Person]:
    """The referee's own people whom the party has yet to meet."""
    people = Person.objects.filter(campaign=campaign, is_met=False, as_given="")
    return people.order_by("-pk")[:MOST_READY]


@compiled_once
def _unshown(campaign: int) -> QuerySet[Handout]:
    handouts = Handout.objects.filter(campaign=campaign, as_given="")
    return handouts.filter(is_for_all=False, holders=None).reverse()[:MOST_READY]
