from hypothesis import settings

# A script, which starts a site when it is imported.
collect_ignore = ["curation/storage/keep.py"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
