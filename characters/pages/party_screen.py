"""What another app adds to the party screen. It depends on this one, and so registers itself."""

from collections.abc import Sequence

from django.http import HttpRequest

from characters.pages.forms import ActionForm
from characters.pages.rendering import TemplateContext
from rules.models import Member


class Addition:
    """This one adds nothing. A subclass's template extends this one's."""

    template = "characters/table.html"

    def forms(self, member: Member) -> Sequence[type[ActionForm]]:
        return ()

    def context(self, request: HttpRequest, member: Member) -> TemplateContext:
        return {}


_additions = [Addition()]


def register_addition(addition: Addition) -> None:
    _additions[:] = [addition]


def addition() -> Addition:
    return _additions[0]
