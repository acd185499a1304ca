"""Django's `createsuperuser` command, changed to upgrade the database first."""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from haven.server.upgrade import upgrade


class Command(createsuperuser.Command):
    help = "Make the site's owner. It works before Haven's first start too."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        upgrade()
        super().handle(*args, **options)
