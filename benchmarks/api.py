"""Time the API's requests at 500 concepts, the baseline, and at 50,000.

python -m benchmarks.api
"""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from django.test import Client

from benchmarks.site import OWNER, made_up_project, seconds
from curation.actions.tokens import make_token

SIZES = (500, 50_000)
REPEATS = 40


def measure(size: int) -> dict[str, str]:
    project, _ = made_up_project(size)
    client = Client(SERVER_NAME="localhost", headers={"Authorization": f"Bearer {make_token('timing', actor=OWNER)}"})
    base, chance = f"/api/projects/{project.pk}/", random.Random(0)
    edges = chance.sample(list(project.edges.order_by("pk").values("pk", "child", "version")), 2 * REPEATS)

    def get(address: str, **query: Any) -> Any:
        response = client.get(base + address, query)
        assert response.status_code == 200, address
        return response.json()

    def accept() -> None:
        edge = edges.pop()
        decision = {"verb": "accept", "edge": edge["pk"], "version": edge["version"]}
        assert client.post(base + "decisions/", decision, "application/json").status_code == 201

    def every_edge() -> None:
        page = get("edges/", limit=1000)
        while page["next"]:
            page = get("edges/", limit=1000, after=page["results"][-1]["id"])

    requests: dict[str, Callable[[], object]] = {
        "100 concepts": partial(get, "concepts/"),
        "100 concepts, from anywhere in the list": lambda: get("concepts/", after=chance.choice(edges)["child"]),
        "Concepts by part of a label": lambda: get("concepts/", q=f"term {chance.randrange(99)}"),
        "100 edges with evidence": partial(get, "edges/"),
        "100 proposed edges above a confidence": partial(get, "edges/", state="proposed", min_confidence=0.5),
        "100 edges under the widest concept": partial(get, "edges/", parent=project.concepts.get(label="term 1").pk),
        "The edges above one concept": lambda: get("edges/", child=chance.choice(edges)["child"]),
        "One edge": lambda: get(f"edges/{chance.choice(edges)['pk']}/"),
        "100 terms": partial(get, "terms/"),
        "Accepting an edge": accept,
    }
    times = {}
    for name, request in requests.items():
        request()
        median, slow = np.percentile([1000 * seconds(request) for _ in range(REPEATS)], [50, 95])
        times[name] = f"{median:,.0f} ({slow:,.0f})"
    return times | {"Every edge with evidence, 1,000 to a page, once": f"{1000 * seconds(every_edge):,.0f}"}


def main() -> None:
    results = [measure(size) for size in SIZES]
    print("| Median milliseconds (95th percentile) |", " | ".join(f"{size:,} concepts" for size in SIZES), "|")
    for name in results[0]:
        print("|", name, "|", " | ".join(times[name] for times in results), "|")


if __name__ == "__main__":
    main()
