"""The admin pages for a campaign's cast, handouts and adventures."""

from haven.evenings.admin import adventures, cast

__all__ = ["adventures", "cast"]
