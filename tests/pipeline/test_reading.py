import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline import limits
from pipeline.corpus.documents import Document, Skipped
from pipeline.corpus.readers.archives import File, files_at
from pipeline.corpus.readers.plain import reflow
from pipeline.corpus.reading import read_documents
from tests.files import pdf, scanned_pdf, word, workbook, zipped

SENTENCE = "The café’s ferret is a domesticated mustelid that hunts rabbits."


def read(name, data):
    return list(read_documents([File(name, data)], {}))


def text_of(name, data):
    [document] = read(name, data)
    return document.text


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", SENTENCE.encode()),
        ("A.TXT", f"\r\n{SENTENCE}\r\n".encode("cp1252")),
        ("a.txt", SENTENCE.encode("utf-16")),
        ("a.txt", SENTENCE.replace("é", "e\u0301").encode("utf-8-sig")),
        ("a.md", b"---\ntitle: x\n---\n" + SENTENCE.replace("ferret is", "**ferret**\n[is](x.html)").encode()),
        (
            "a.html",
            f"<nav>Home</nav><p>{SENTENCE.replace('ferret', '<b>fer</b>ret')}</p><footer>Legal</footer>".encode(),
        ),
        ("a.docx", word(SENTENCE, header="Chapter 1")),
        ("a.docx", word(cell=SENTENCE)),
        ("a.jsonl", json.dumps({"Title": "Ferret", "Text": SENTENCE}).encode()),
        ("a.zip", zipped({"inner.zip": zipped({"a.txt": SENTENCE}), "__MACOSX/._a": "x", ".DS_Store": "x"})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_format_gives_the_same_text(name, data):
    assert text_of(name, data) == SENTENCE


def test_wrapped_lines_are_joined_and_headings_and_list_items_are_not():
    text = (
        "Ferrets\nThe ferret is a small domesticated animal of\nEurope that was once kept for hunting the\nrabbit.\n"
        "- Otters swim\n- Badgers dig\n"
    )
    assert reflow(text) == [
        "Ferrets",
        "The ferret is a small domesticated animal of Europe that was once kept for hunting the rabbit.",
        "Otters swim",
        "Badgers dig",
    ]


def test_a_hyphen_at_a_line_end_stays_only_in_a_compound():
    text = "The otter is a playful and carnivorous mam-\nmal, and like the others it is a warm-\nblooded one."
    assert reflow(text) == [
        "The otter is a playful and carnivorous mammal, and like the others it is a warm-blooded one."
    ]


PAGES = [
    ["A Book of Beasts", "Many small hunters are kept on farms, and the ferret is a", "Page 1"],
    ["A Book of Beasts", "domesticated mustelid that is used in the hunt for rab-", "Page 2"],
    ["A Book of Beasts", "bits in their burrows, where no dog could follow them.", "Page 3"],
]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.pdf", pdf(*PAGES)),
        ("a.pdf", pdf(*([*page[:2], f"{chapter} {page[2]}"] for chapter, page in zip("XYZ", PAGES, strict=True)))),
        ("a.txt", "\f".join("\n".join(page) for page in PAGES).encode()),
        ("a.txt", "\n\n".join("\n\n".join(page) for page in PAGES).encode()),
    ],
    ids=["pdf", "changing footers", "form feeds", "page numbers"],
)
def test_page_furniture_does_not_break_a_sentence(name, data):
    assert text_of(name, data) == (
        "Many small hunters are kept on farms, and the ferret is a domesticated mustelid that is used in the hunt for "
        "rabbits in their burrows, where no dog could follow them."
    )


def test_each_bad_file_is_reported_by_name_and_cause_and_the_rest_load():
    files = {
        "a.txt": SENTENCE,
        "broken.docx": "not a document",
        "broken.pdf": "%PDF-1.4 nothing more",
        "copy.md": SENTENCE,
        "empty.txt": " \n",
        "german.txt": "Das Frettchen ist die Haustierform der Iltisse und wurde früher zur Jagd eingesetzt.",
        "locked.pdf": pdf([SENTENCE[:3]], password="secret"),
        "photo.jpg": "x",
        "scan.pdf": scanned_pdf(),
        "z.txt": "The otter is a mustelid that swims.",
    }
    items = read("all.zip", zipped(files))
    assert [item.name for item in items if isinstance(item, Document)] == ["a.txt", "z.txt"]
    causes = {item.name: item.cause for item in items if isinstance(item, Skipped)}
    expected = {
        "broken.docx": "is broken", "broken.pdf": "is broken", "copy.md": "duplicate of a.txt", "empty.txt": "is empty",
        "german.txt": "not in English", "locked.pdf": "is encrypted", "photo.jpg": ".jpg", "scan.pdf": "is scanned",
    }  # fmt: skip
    assert causes.keys() == expected.keys()
    assert all(expected[name] in cause for name, cause in causes.items())


def test_a_bad_line_of_json_costs_only_itself():
    first, second = read("a.jsonl", b'{"text": oops\n{"text": "The otter swims."}\n')
    assert (first.name, "not valid JSON" in first.cause) == ("a.jsonl, line 1", True)
    assert second.text == "The otter swims."


def test_a_folder_is_read_with_its_subfolders(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "a.txt").write_text("The otter swims.")
    (tmp_path / ".hidden").write_text("The mole digs.")
    assert [item.name for item in read_documents(files_at(tmp_path), {})] == ["inner/a.txt"]


def test_archives_past_the_limits_are_refused(monkeypatch):
    nested = zipped({"a.txt": SENTENCE})
    for _ in range(limits.ARCHIVE_DEPTH):
        nested = zipped({"in.zip": nested})
    assert "other archives" in read("a.zip", nested)[0].cause
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    assert "unpacks to more than" in read("a.zip", zipped({"a.txt": "x" * 2000}))[0].cause


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("g.csv", b'term,definition\nferret,"small, tame mustelid"\notter,mustelid that swims\n'),
        ("g.csv", b"My glossary\n\nDEFINITION;Term\r\nsmall, tame mustelid;ferret\r\n;\r\nmustelid that swims;otter"),
        ("g.txt", "Term\tDefinition\nferret\tsmall, tame mustelid\notter\tmustelid that swims".encode("utf-16")),
        ("g.csv", b"Term name;Short description\nferret;small, tame mustelid\notter;mustelid that swims"),
        ("g.csv", b"sep=|\nterm|definition\nferret|small, tame mustelid\notter|mustelid that swims\n"),
        ("g.tsv", "ferret\tsmall, tame mustelid\notter\tmustelid that swims".encode("utf-16")),
        (
            "g.xlsx",
            workbook(
                [["Notes"]],
                [["Title"], [], ["", "Term", "Definition"], ["", "ferret", "small, tame mustelid"]],
                [["Term", "Meaning"], ["otter", "mustelid that swims"]],
            ),
        ),
    ],
    ids=["clean", "title and semicolons", "unicode text", "other headings", "separator hint", "no header", "workbook"],
)
def test_a_glossary_reads_the_same_however_it_was_saved(name, data):
    assert text_of(name, data) == "ferret: small, tame mustelid\notter: mustelid that swims"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'term,definition\nferret,"small mustelid\notter,mustelid that swims\n', "line 2 that is never closed"),
        (b"term,definition\nferret,small, tame mustelid\n", "more cells in row 2"),
        (b"year,sales,cost\n2020,1,2\n", "is not a glossary"),
    ],
)
def test_a_table_that_would_be_misread_is_refused_with_the_cause(data, cause):
    assert cause in read("g.csv", data)[0].cause


@given(st.text(alphabet="ab.A-1 \n\f\xad•", max_size=200))
def test_reflowing_gives_single_lines_and_invents_no_letters(text):
    result = reflow(text)
    assert not any("\n" in paragraph for paragraph in result)
    assert sum(paragraph.count("a") for paragraph in result) <= text.count("a")


def test_a_web_page_loses_its_header_and_footnote_marks_and_keeps_its_notes():
    page = (
        "<div><header><a>Home</a></header><article><p>Valve<br>A valve is a device<sup><a>1</a></sup>.</p>"
        "<aside>A tap is a valve.</aside></article></div>"
    )
    assert text_of("a.html", page.encode()) == "Valve\nA valve is a device.\nA tap is a valve."
