from rules.admin import campaigns, tables  # noqa: F401  (registers the pages)
