"""For the server that is measured: Haven as it runs, and the bare page."""

from haven.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.urls"
