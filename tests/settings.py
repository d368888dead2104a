import atexit
import os
import shutil
import tempfile

os.environ["TAXOAPP_DATA"] = tempfile.mkdtemp(prefix="taxoapp-tests-")
# No address at all, so that a test that names no wiki of its own can reach none.
os.environ["TAXOAPP_WIKI"] = "nowhere"
atexit.register(shutil.rmtree, os.environ["TAXOAPP_DATA"], ignore_errors=True)

from taxoapp.settings import *  # noqa: F403
from taxoapp.settings import DATA_FOLDER, DATABASES

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads share it as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
TASKS = {"default": {"BACKEND": "django_tasks.backends.immediate.ImmediateBackend", "QUEUES": ["long", "quick"]}}
REQUESTS_PER_MINUTE = 1_000_000
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
