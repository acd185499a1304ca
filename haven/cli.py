"""The `haven` command."""

import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line

from haven.storage import DataFolderError


def main() -> None:
    _, *arguments = sys.argv
    first = arguments[0] if arguments else "--"
    if first == "--version":
        return print(version("haven"))
    if first.startswith("-") and first not in ("-h", "--help"):
        arguments.insert(0, "serve")
    return manage(["haven", *arguments])


def manage(argv: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "haven.settings")
    try:
        execute_from_command_line(argv)
    except DataFolderError as error:
        sys.exit(str(error))
