"""Fights, the bestiary and the odds: the Django side of `rules.engine.fight`."""

from haven import compat

compat.install()
