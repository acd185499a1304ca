"""The `haven` command."""

import gc
import os
import sys
from importlib.metadata import version
from io import TextIOWrapper

from django.core.management import execute_from_command_line
from django.db import DatabaseError

from haven.server.environment import SetupError


def main() -> None:
    _, *arguments = sys.argv
    first = arguments[0] if arguments else "--"
    if first == "--version":
        print(version("haven"))
        return
    if first.startswith("-") and first not in ("-h", "--help"):
        arguments.insert(0, "serve")
    manage(["haven", *arguments])


def manage(argv: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "haven.settings")
    # Loading and migrating make many lasting objects, which the collector would keep visiting.
    gc.set_threshold(20_000)
    if isinstance(sys.stdout, TextIOWrapper):
        # A terminal or a pipe may lack letters that a foe's name has.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        execute_from_command_line(argv)
    except SetupError as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if "--traceback" in argv:
            raise
        sys.exit(f"Haven cannot use its database: {str(error).strip().splitlines()[0]}")
