from rules.admin import tables  # noqa: F401  (registers the pages)
