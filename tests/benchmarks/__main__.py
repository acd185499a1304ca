"""`make bench`. Times are given as ratios of two things measured in the same run.

Name benchmarks to run only those: `make bench ARGS=pages`. They use a database of their own, on
PostgreSQL if HAVEN_TEST_DATABASE_URL is set. Those not in BENCHMARKS run only when named.
"""

import os
import sys
from importlib import import_module

import django
from django.conf import settings
from django.db import connection

BENCHMARKS = (
    *("pages", "adventures", "adventure_odds", "writing", "evenings", "load"),
    *("pdfs", "odds", "readers", "storage", "costly"),
)

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
settings.ALLOWED_HOSTS.append("testserver")
real_name = connection.settings_dict["NAME"]
connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
try:
    for name in sys.argv[1:] or BENCHMARKS:
        print(f"\n{name}, on {connection.display_name}")
        import_module(f"tests.benchmarks.{name}").run()
finally:
    connection.creation.destroy_test_db(real_name, verbosity=0)
