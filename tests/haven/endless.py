"""A job that never ends. It is apart from its tests, since its process has no Django."""

import os
import time


def report_priority(report):
    while True:
        report(os.nice(0))
        time.sleep(0.05)
