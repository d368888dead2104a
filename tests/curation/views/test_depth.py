from itertools import pairwise

import pytest
from django.urls import reverse

from curation.actions.concepts import add_concept
from curation.actions.imports import make_preview, receive_vocabulary
from curation.actions.releases import publish_release
from curation.formats.registry import FORMATS
from pipeline.corpus.readers.archives import File
from pipeline.errors import UserError
from pipeline.limits import HIERARCHY_DEPTH
from tests.curation.shortcuts import concept, import_now


def chain(levels):
    return "parent\tchild\n" + "".join(f"level {a}\tlevel {b}\n" for a, b in pairwise(range(1, levels + 1)))


def test_the_deepest_hierarchy_opens_everywhere_and_grows_no_deeper(client, unlearned, owner):
    import_now(unlearned, "deep.tsv", chain(HIERARCHY_DEPTH), owner)
    deepest = concept(unlearned, f"level {HIERARCHY_DEPTH}")
    publish_release(unlearned, "1", actor=owner)
    client.force_login(owner)
    for route in ("review", "tree", "graph", "siblings", "edges", "shape", "quality"):
        assert client.get(reverse(route, args=[unlearned.pk]), {"concept": deepest.pk}).status_code == 200, route
    for name in FORMATS:
        download = client.get(reverse("download", args=[unlearned.pk]), {"format": name, "scope": "live"})
        assert download.status_code == 200, name
    with pytest.raises(UserError, match="100 levels"):
        add_concept(unlearned, "one more", parent=deepest, actor=owner)


def test_a_file_with_one_level_more_is_refused(unlearned, owner):
    make_preview(receive_vocabulary(unlearned, File("deep.tsv", chain(HIERARCHY_DEPTH + 1).encode()), actor=owner))
    assert "more than 100 levels" in unlearned.imports.get().error
