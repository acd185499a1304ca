#!/usr/bin/env python
"""Django's usual entry point. The `haven` command is the same, with `serve` as its default."""

import sys

from haven.cli import manage

if __name__ == "__main__":
    manage(sys.argv)
