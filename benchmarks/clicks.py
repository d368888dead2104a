"""Time each request of the review at 500 concepts, the baseline, and at 50,000.

python -m benchmarks.clicks
"""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from django.urls import reverse

from benchmarks.site import made_up_project, seconds, signed_in

SIZES = (500, 50_000)
REPEATS = 40


def measure(size: int) -> dict[str, float]:
    project, times = made_up_project(size)
    client, chance = signed_in(), random.Random(0)
    edges = list(project.edges.order_by("pk").values("pk", "child", "parent", "version"))
    chance.shuffle(edges)
    widest = project.concepts.get(label="term 1").pk
    top = project.concepts.get(is_top=True).pk

    def send(route: str, post: bool = False, whole_page: bool = False, **values: Any) -> None:
        request = client.post if post else client.get
        response = request(reverse(route, args=[project.pk]), values, headers={} if whole_page else {"HX-Request": "1"})
        assert response.status_code == 200, route

    def decide(**values: Any) -> None:
        edge = edges.pop()
        send("decide", post=True, edge=edge["pk"], version=edge["version"], **values)

    def anywhere() -> int:
        return chance.choice(edges)["child"]

    requests: dict[str, Callable[[], None]] = {
        "accept, and the next card": partial(decide, verb="accept"),
        "reattach, and the next card": partial(decide, parent=top),
        "reject, and the next card": partial(decide, verb="reject"),
        "skipping to the next card": lambda: send("review", edge=chance.choice(edges)["pk"], go="next"),
        "the next card of the widest branch": partial(send, "review", branch=widest),
        "undo": partial(send, "decide", post=True, verb="undo"),
        "a concept's card": lambda: send("review", concept=anywhere()),
        "the tree, opened to a concept": lambda: send("tree", concept=anywhere()),
        "expanding the widest node": partial(send, "tree", parent=widest),
        "the graph's data": lambda: send("graph", concept=anywhere()),
        "search": lambda: send("search", q=f"term {chance.randrange(99)}"),
        **{
            f"the {page} page": partial(send, page, whole_page=True)
            for page in ("siblings", "edges", "overview", "terms", "export")
        },
        "the overview's charts": partial(send, "shape"),
    }
    for name, request in requests.items():
        request()
        times[name] = float(np.percentile([seconds(request) for _ in range(REPEATS)], 95))
    seen = project.edges.filter(state="proposed").values_list("pk", "version")[: size // 10]
    many = " ".join(f"{pk}:{version}" for pk, version in seen)
    times["accepting a tenth of all edges at once"] = seconds(
        partial(send, "decide", post=True, verb="many", decision="accept", seen=many)
    )
    times["undoing that"] = seconds(partial(send, "decide", post=True, verb="undo"))
    for extension in ("ttl", "owl"):
        times[f"downloading .{extension}"] = seconds(partial(send, "download", format=extension, scope="live"))
    return times


def main() -> None:
    results = [measure(size) for size in SIZES]
    print("| Milliseconds |", " | ".join(f"{size:,} concepts" for size in SIZES), "|")
    for name in results[0]:
        print("|", name, "|", " | ".join(f"{1000 * times[name]:,.0f}" for times in results), "|")


if __name__ == "__main__":
    main()
