"""Real servers, workers and commands. They need Linux, and some need PostgreSQL and Redis to be installed."""

import os
import shutil
import sys

import pytest

from benchmarks.live import services as servers
from benchmarks.live.site import site

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]


@pytest.fixture(scope="session")
def services():
    if not (servers.postgres_programs() and shutil.which("redis-server")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL or Redis is not installed")
    with servers.services() as running:
        yield running


@pytest.fixture
def embedded():
    with site() as made:
        yield made


@pytest.fixture
def shared(services):
    postgres, redis = services
    with site(DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url) as made:
        yield made
