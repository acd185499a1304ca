"""The `demo` command, which adds sample campaigns and prints their accounts."""

import json
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management import BaseCommand

from haven.evenings.services.demo import add_demo_with_story
from haven.server.upgrade import upgrade


class Command(BaseCommand):
    help = "Add a played-in sample campaign of each game, with a referee and two players."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> str:
        upgrade()
        referee, players = add_demo_with_story()
        if options["json"]:
            return json.dumps({"referee": asdict(referee), "players": list(map(asdict, players))})
        accounts = (f"  {each.username:16} {each.password}" for each in (referee, *players))
        heading = "Sign in at /accounts/login/. The passwords are shown only now:"
        return "\n".join([heading, *accounts])
