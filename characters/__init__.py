"""Characters of both games: making them, their sheets and journals, and a group's party."""

from haven import compat

compat.install()
