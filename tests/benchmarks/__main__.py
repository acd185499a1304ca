"""`make bench`. Every figure is a ratio of two things measured in the same run.

Name benchmarks to run only those: `make bench ARGS=readers`.
"""

import os
import sys
from importlib import import_module

import django
from django.core.management import call_command

BENCHMARKS = ("readers", "pdfs", "odds")

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
call_command("migrate", verbosity=0)
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n{name}")
    import_module(f"tests.benchmarks.{name}").run()
