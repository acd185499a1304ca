"""Haven's own settings, in a data folder that is thrown away.

With HAVEN_TEST_DATABASE_URL the tests run on that PostgreSQL server, in databases of their own.
"""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="haven-tests-")
for _name in [name for name in os.environ if name.startswith("HAVEN_") and "TEST" not in name]:
    del os.environ[_name]
os.environ["HAVEN_DATA_DIR"] = _folder.name
os.environ["HAVEN_DATABASE_URL"] = os.environ.get("HAVEN_TEST_DATABASE_URL", "")

from haven.settings import *  # noqa: E402, F403
from haven.settings import DATA_DIR, DATABASES  # noqa: E402

SECRET_KEY = "only for the tests"
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not os.environ["HAVEN_DATABASE_URL"]:
    # A file, as in real use, which other threads and a real server can open too.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
