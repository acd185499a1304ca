"""The Django project: settings, routes, accounts, backups and the `haven` command."""

from haven import compat

compat.install()
