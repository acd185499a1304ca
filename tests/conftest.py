from hypothesis import settings

# The same examples on every run, so that a failure is never a fluke.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
