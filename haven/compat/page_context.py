"""Lets a form be given a `scene`, the dictionary that came before `PageContext`."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from characters.pages.context import PageContext

DEFAULTS = {"actor": "", "party": (), "reinforced": None, "encounter": None}


def as_page_context(scene: Mapping[str, Any]) -> PageContext:
    """A context that has each of the scene's keys as an attribute."""
    context = PageContext(campaign=scene["campaign"], member=scene.get("seat"))
    vars(context).update({**DEFAULTS, **scene})
    return context


def accept_scene(init: Callable[..., None]) -> Callable[..., None]:
    """Decorate `ActionForm.__init__`. In a scene, a `member` key has that version checked."""

    @wraps(init, assigned=("__doc__",))
    def init_with_scene(self: Any, scene: Any = None, **kwargs: Any) -> None:
        from characters.pages.forms import VersionOf

        context = kwargs.pop("page_context", scene)
        if isinstance(context, Mapping):
            if "member" in context:
                self.whose_version = lambda page_context: VersionOf.MEMBER
            context = as_page_context(context)
        init(self, context, **kwargs)

    del init_with_scene.__wrapped__
    return init_with_scene


scene = property(
    lambda form: {key: value for key, value in vars(form.page_context).items() if value is not None}
)
