"""Each parser of ours gets a good file with random damage, and must read it or say why not. FUZZ=N tries more."""

import os
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curation.formats.branch_workbook import HEADER, read_answers
from curation.formats.registry import FORMATS
from pipeline.corpus.readers.archives import File, unpack
from pipeline.corpus.readers.glossary import read_glossary
from pipeline.corpus.readers.json_lines import read_json_lines
from pipeline.corpus.readers.markup import read_html, read_markdown
from pipeline.corpus.readers.plain import read_plain
from pipeline.corpus.readers.term_lists import read_term_list
from pipeline.errors import UserError
from pipeline.evaluation.reading import read_edges, read_ratings
from tests.curation.formats.samples import RICH, read
from tests.files import zipped


def convert(file):
    """What can be imported must also be exportable."""
    vocabulary, _ = read(file.name, file.data)
    return [FORMATS[name].write(vocabulary) for name in ("ttl", "owl", "tsv")]


def exported(extension):
    return FORMATS[extension].write(read("rich.ttl", RICH)[0])


OBO = '[Term]\nid: X:1\nname: dog\ndef: "A canid." []\nsynonym: "hound" EXACT []\nis_a: X:2\n\n[Term]\nid: X:2\n'
XLS2RDF = (
    "ConceptScheme URI,https://x.test/s,\nPREFIX,x,https://x.test/\nURI,skos:prefLabel@en,skos:broader\n"
    "x:a,animal,\nx:d,dog,x:a\n"
)
ENTITIES = (
    '<!DOCTYPE r [<!ENTITY s "http://www.w3.org/2004/02/skos/core#">]><r:RDF xmlns:s="&s;" '
    'xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><s:Concept r:about="&s;a"/></r:RDF>'
)
SAMPLES = {
    "rich.ttl": (convert, RICH),
    "rich.owl": (convert, exported("owl")),
    "rich.jsonld": (convert, exported("jsonld")),
    "entities.rdf": (convert, '<?xml version="1.0" encoding="utf-8"?>' + ENTITIES),
    "terms.obo": (convert, OBO),
    "pairs.tsv": (convert, exported("tsv")),
    "ids.csv": (convert, "id,label,parent id,definition\n1,animal,,\n2,dog,1,A canid.\n3,pug,2;1,\n"),
    "levels.csv": (convert, "level 1;level 2;level 3\nanimal;;\n;dog;\n;;pug\n"),
    "sheet.csv": (convert, XLS2RDF),
    "paths.txt": (convert, "animal > dog > pug\nanimal > cat\n"),
    "outline.md": (convert, "# Title\n- animal\n  - dog\n    - pug\n  - cat\n"),
    "gold.taxo": (convert, "1\tdog\tanimal\n2\tpug\tdog\n"),
    "ratings.csv": (read_ratings, "item,annotator,label\n1,a,yes\n1,b,no\n2,a,yes\n2,b,NA\n"),
    "edges.tsv": (read_edges, "child\tparent\ndog\tanimal\n"),
    "answers.csv": (read_answers, ",".join(HEADER) + "\ndog,animal,,proposed,accept,,hound,,Yes,1:0\n"),
    "glossary.csv": (lambda file: read_glossary(file.name, file.data), 'term,definition\ndog,"A tame, loyal canid."\n'),
    "terms.txt": (lambda file: read_term_list(file.name, file.data), "# Terms\n- dog\n1. sea lion\n"),
    "texts.jsonl": (lambda file: list(read_json_lines(file.name, file.data)), '{"title": "a", "text": "A dog."}\n'),
    "plain.txt": (lambda file: read_plain(file.data), "Title\n\nIt is a ca-\nnid that\nbarks.\n1\n\fTitle\nGo\n2"),
    "page.html": (lambda file: read_html(file.data), "<meta charset=utf-8><main><h1>Dog</h1><p>A <b>canid</b>.</main>"),
    "page.md": (lambda file: read_markdown(file.data), "---\na: b\n---\n# Dog\n\nA *canid*.\n\n|a|b|\n|-|-|\n|c|d|\n"),
    "corpus.zip": (lambda file: list(unpack(file)), zipped({"a.txt": "A dog.", "b.zip": zipped({"c.txt": "A cat."})})),
}  # fmt: skip
PIECES = st.one_of(
    st.binary(max_size=3),
    st.text(max_size=3).map(str.encode),
    st.sampled_from([b"\n", b"\r", b"\t", b",", b'"', b"\\", b">", b"<", b":", b"@", b"\0", b"\\ud800", b"9"*40]),
)  # fmt: skip
DAMAGE = st.lists(st.tuples(st.integers(0, 9999), st.sampled_from([0, 1, 2, 5, 20]), PIECES), min_size=1, max_size=4)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_read_or_refused_with_a_cause(name):
    reader, content = SAMPLES[name]
    whole = content.encode() if isinstance(content, str) else content
    assert reader(File(name, whole))

    @settings(max_examples=int(os.environ.get("FUZZ", 60)))
    @given(DAMAGE)
    def read_damaged(damage):
        data = whole
        for place, length, piece in damage:
            at = place % (len(data) + 1)
            data = data[:at] + piece + data[at + length :]
        with suppress(UserError):
            reader(File(name, data))

    read_damaged()
