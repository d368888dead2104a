import logging
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import rdflib
import skosify
from rdflib.compare import isomorphic

from curation.actions.many import decide_all
from curation.actions.releases import publish_release
from curation.actions.taxonomy import change_relation
from curation.formats.registry import FORMATS
from curation.queries.releases import vocabulary_of
from tests.curation.formats.samples import RICH, read
from tests.curation.shortcuts import decide, import_now, seen

JARS = Path("/usr/share/java")

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@pytest.fixture
def release(project, owner):
    import_now(project, "old.ttl", RICH, owner)
    decide(change_relation, project, "bat", "bird", owner)
    decide_all(project, seen(project.edges.filter(state="proposed")), {}, actor=owner)
    return vocabulary_of(publish_release(project, "1.0 β", actor=owner))


def test_skosify_has_no_warning_for_a_release_with_imported_content(release, caplog):
    def graph():
        return rdflib.Graph().parse(data=FORMATS["ttl"].write(release))

    with caplog.at_level(logging.WARNING):
        result = skosify.skosify(graph(), mark_top_concepts=False)
    assert caplog.messages == []
    assert isomorphic(result, graph())


def test_the_owl_api_finds_owl_2_dl_and_keeps_every_quotation(release, tmp_path):
    if not (shutil.which("javac") and list(JARS.glob("owlapi*"))):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("A JDK and Debian's libowlapi-java are not installed")
    obo = read("a.obo", "[Term]\nid: X:1\nname: a\nrelationship: eats X:2\nxref: Y:1\n\n[Term]\nid: X:2\nname: b\n")[0]
    files = {tmp_path / f"{n}.owl": each for n, each in enumerate([release, release.without_quotations(), obo])}
    for path, vocabulary in files.items():
        path.write_bytes(FORMATS["owl"].write(vocabulary))
    command = [
        "java",
        "-cp",
        os.pathsep.join(map(str, sorted(JARS.glob("owlapi*.jar")))),
        Path(__file__).with_name("OwlCheck.java"),
        *files,
    ]
    quotations = sum(len(each.evidence) for each in release.edges)
    assert quotations > 5
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines() == [
        f"{quotations} []",
        "0 []",
        "0 []",
    ]
