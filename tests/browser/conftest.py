"""A real server with real workers, in a new data folder, driven by the system's Chromium."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.steps import create_account

MANAGE = Path(__file__).parents[2] / "manage.py"


@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed, so no browser test ran")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


def environment_for(data):
    own = ("DJANGO_", "DATABASE_", "REDIS_")
    return {name: value for name, value in os.environ.items() if not name.startswith(own)} | {"TAXOAPP_DATA": str(data)}


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """Copying a data folder is seconds quicker than migrating one."""
    data = tmp_path_factory.mktemp("migrated")
    subprocess.run([sys.executable, MANAGE, "migrate", "--verbosity", "0"], env=environment_for(data), check=True)
    return data


@pytest.fixture
def first_link(browser, migrated, tmp_path):
    environment = environment_for(shutil.copytree(migrated, tmp_path / "data"))
    arguments = [sys.executable, MANAGE, "serve", "--port", "0"]
    with subprocess.Popen(arguments, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(
                found[0] for line in server.stdout if (found := re.search(r"http://127.0.0.1:\d+/join/\S+", line))
            )
        finally:
            server.terminate()


@pytest.fixture
def new_page(browser):
    """Opens a page with cookies of its own. A script error or a breach of the CSP in any of them fails the test."""
    errors, contexts = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1280, "height": 800}} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page, first_link):
    page = new_page()
    create_account(page, first_link, "owner")
    return page
