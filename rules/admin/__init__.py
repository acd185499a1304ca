"""The admin pages, on which referees edit their campaigns and tables."""

from rules.admin import campaigns, tables  # noqa: F401  (registers the pages)
