"""People who decide on edges through the review page, and remember what they were told was saved."""

import json
import threading
import time
import uuid
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

import requests

from benchmarks.live.site import Site

_CSRF = "x" * 32
_SIGN_IN = """
import json
from django.test import Client
from curation.models import User
sessions = []
for number in range({count}):
    user = User.objects.create_user(f"reviewer{{number}}")
    user.memberships.create(project_id={project}, role="editor")
    (client := Client()).force_login(user)
    sessions.append(client.session.session_key)
print(json.dumps(sessions))
"""


@dataclass
class Ledger:
    """`saved` are the request ids that were acknowledged, and `states` each edge's last acknowledged state."""

    saved: list[str] = field(default_factory=list)
    states: dict[int, str] = field(default_factory=dict)
    seconds: list[float] = field(default_factory=list)
    # The status of each answer that was not a success; 0 for no answer at all.
    failures: list[int] = field(default_factory=list)
    conflicts: list[str] = field(default_factory=list)

    def lost(self, site: Site, project: str) -> int:
        """Acknowledged decisions that the history lacks or has twice, and edges that are not as last decided."""
        history = Counter(each["request_id"] for each in site.rows(f"{project}decisions/"))
        states = {each["id"]: each["state"] for each in site.rows(f"{project}edges/")}
        missing = sum(history[each] != 1 for each in self.saved)
        return missing + sum(states.get(edge) != state for edge, state in self.states.items())


@contextmanager
def reviewing(site: Site, project: str, count: int, every: float) -> Iterator[Ledger]:
    """Each of `count` people accepts edges of their own, one `every` so many seconds, then rejects them, and so on."""
    sessions = json.loads(site.python(_SIGN_IN.format(count=count, project=project.split("/")[1])))
    edges, ledger, done = site.rows(f"{project}edges/"), Ledger(), threading.Event()

    def review(number: int) -> None:
        browser = requests.Session()
        browser.headers.update({"HX-Request": "true", "X-CSRFToken": _CSRF})
        browser.cookies.update({"taxoapp_session": sessions[number], "taxoapp_csrf": _CSRF})
        due = time.monotonic() + every * number / count
        for edge in cycle(edges[number::count]):
            if done.wait(max(0, due - time.monotonic())):
                return
            due = max(due + every, time.monotonic())
            _decide(browser, f"{site.address}/{project}review/decide/", edge, ledger)

    people = [threading.Thread(target=review, args=[number], daemon=True) for number in range(count)]
    for person in people:
        person.start()
    try:
        yield ledger
    finally:
        done.set()
        for person in people:
            person.join(60)


def _decide(browser: requests.Session, url: str, edge: dict[str, Any], ledger: Ledger) -> None:
    """As the page does, it sends the same request again until the server answers."""
    verb, request_id = "reject" if edge["state"] == "accepted" else "accept", uuid.uuid4().hex
    form = {"verb": verb, "edge": edge["id"], "concept": edge["child"], "version": edge["version"]}
    while True:
        began = time.perf_counter()
        try:
            answer = browser.post(url, form | {"request_id": request_id}, timeout=60)
        except requests.RequestException:
            ledger.failures.append(0)
        else:
            if answer.ok:
                break
            ledger.failures.append(answer.status_code)
        time.sleep(0.2)
    ledger.seconds.append(time.perf_counter() - began)
    if "HX-Retarget" in answer.headers:
        edge.update(state=f"{verb}ed", version=edge["version"] + 1)
        ledger.saved.append(request_id)
        ledger.states[edge["id"]] = edge["state"]
    else:
        ledger.conflicts.append(request_id)
