"""The `haven guests` command."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from haven.guests import UnreadableSessionsError, absent_guests, remove_guest
from rules.engine.words import counted


class Command(BaseCommand):
    help = "List the guests whose sessions have ended."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--remove",
            action="store_true",
            help="delete those who can never come back, with their characters",
        )

    def handle(self, *args: Any, remove: bool, **options: Any) -> str:
        try:
            guests = absent_guests()
        except UnreadableSessionsError as error:
            raise CommandError(
                "Some sessions were signed with another key, so Haven cannot tell who is away. "
                "Set HAVEN_SECRET_KEY as the server has it. Nothing was changed."
            ) from error
        for user, characters, way_back in guests:
            fate = f"can come back by {way_back}" if way_back else "can never come back"
            since = f"since {user.date_joined:%Y-%m-%d}"
            self.stdout.write(
                f"{user.username}, {since}, {counted(characters, 'character')}: {fate}"
            )
        if remove:
            removed = [guest for guest in guests if remove_guest(guest)]
            return f"Removed {counted(len(removed), 'guest')}."
        lost = [guest for guest in guests if not guest.way_back]
        advice = " To delete them with their characters, add --remove." if lost else ""
        return f"{counted(len(lost), 'guest')} can never come back.{advice}"
