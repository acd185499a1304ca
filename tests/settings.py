"""Haven's own settings, in a data folder that is thrown away."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="haven-tests-")
os.environ["HAVEN_DATA_DIR"] = _folder.name
for _name in ("HAVEN_URL", "HAVEN_DEBUG"):
    os.environ.pop(_name, None)

from haven.settings import *  # noqa: E402, F403
from haven.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, as in real use, so that the live server's threads each have a connection.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
