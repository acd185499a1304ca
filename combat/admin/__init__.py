"""The admin pages for foes and encounters."""

from combat.admin import encounters, foes  # noqa: F401  (registers the pages)
