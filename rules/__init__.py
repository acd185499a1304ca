"""Both games' rules: the engine, the tables and the campaigns that use them."""

from haven import compat

compat.install()
