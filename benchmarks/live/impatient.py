"""Settings that notice a dead worker sooner, so that many kills take little time."""

from taxoapp.settings import *  # noqa: F403

JOB_PATIENCE_SECONDS = 4
# Every simulated person comes from this one address.
REQUESTS_PER_MINUTE = 1_000_000
