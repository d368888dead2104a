import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from curation.actions.deletion import delete_project
from curation.actions.sample import SAMPLE_FOLDER
from curation.models import Project
from curation.permissions import OPERATOR
from tests import animals

MANAGE = Path(__file__).parents[2] / "manage.py"
GIVEN = ["animals.txt", "--terms", "terms.txt", "--roots", "roots.txt", "--method", "ontolearn"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("animals.txt").write_text(animals.TEXT)
    Path("terms.txt").write_text("\n".join(animals.TERMS).replace("otter", "Otters"))
    Path("roots.txt").write_text("animal")


def command(*arguments):
    call_command(*arguments, stderr=io.StringIO())


def rows(name):
    with Path(name).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def test_learn_writes_edges_unplaced_terms_and_candidates():
    command("learn", *GIVEN, "--output", "out.tsv", "--candidates", "top.tsv")
    found = {row["child"]: row for row in rows("out.tsv")}
    assert (found["Otters"]["parent"], found["Otters"]["evidence"]) == (
        "mustelid",
        "The otter is a mustelid that swims.",
    )
    assert (found["wombat"]["parent"], found["barn owl"]["evidence"]) == ("", "")
    ranked = [row["parent"] for row in rows("top.tsv") if row["child"] == "ferret"]
    assert (ranked[0], len(ranked) >= 5) == ("mustelid", True)


def test_learn_takes_a_glossary():
    Path("g.csv").write_text("term,definition\nwombat,burrowing mammal of Australia\n")
    command("learn", *GIVEN, "--glossary", "g.csv", "--output", "out.tsv")
    assert ("wombat", "mammal") in {(row["child"], row["parent"]) for row in rows("out.tsv")}


@pytest.mark.django_db(transaction=True)
def test_a_kept_project_has_the_same_result_and_can_be_exported():
    command("learn", *GIVEN, "--output", "zoo.tsv")
    command("learn", *GIVEN, "--project", "Zoo", "--output", "kept.tsv")
    command("export", "zoo", "--output", "exported.tsv")
    assert sorted(map(str, rows("zoo.tsv"))) == sorted(map(str, rows("kept.tsv")))
    assert rows("kept.tsv") == rows("exported.tsv")
    with pytest.raises(CommandError, match="The projects are: “Zoo”"):
        command("export", "Farm", "--output", "x.ttl")
    with pytest.raises(CommandError, match="exists already"):
        command("learn", *GIVEN, "--project", "ZOO", "--output", "kept.tsv")
    delete_project(Project.objects.get(), "Zoo", actor=OPERATOR)
    command("learn", *GIVEN, "--project", "ZOO", "--output", "kept.tsv")


def test_the_same_input_gives_the_same_bytes_in_another_process():
    results = []
    for seed in "12":
        arguments = ["learn", SAMPLE_FOLDER, "--output", "out.tsv", "--candidates", "top.tsv"]
        subprocess.run([sys.executable, MANAGE, *arguments], check=True, env=os.environ | {"PYTHONHASHSEED": seed})
        results.append(Path("out.tsv").read_bytes() + Path("top.tsv").read_bytes())
    assert results[0] == results[1]


def test_extract_terms_lists_the_best_first():
    command("extract_terms", "animals.txt", "--output", "terms.tsv")
    found = rows("terms.tsv")
    terms = [row["term"] for row in found]
    assert terms[0] == "mammal"
    assert terms.index("mustelid") < terms.index("milk")
    assert [row["score"] for row in found] == sorted((row["score"] for row in found), key=float, reverse=True)


def test_extract_definitions_answers_every_row_and_keeps_other_columns():
    Path("in.csv").write_text("id;Term;Sentence\n1;otter;The otter is a mustelid.\n2;otter;\n3;otter;Otters swim.\n")
    command("extract_definitions", "in.csv", "--output", "out.tsv")
    answers = [(row["id"], row["is_definition"], row["hypernyms"]) for row in rows("out.tsv")]
    assert answers == [("1", "1", "mustelid"), ("2", "0", ""), ("3", "0", "")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("learn missing.zip --output o.tsv", "missing.zip does not exist"),
        ("learn empty.txt --output o.tsv", "empty.txt is empty"),
        ("learn animals.txt --terms missing.txt --output o.tsv", "missing.txt: No such file"),
        ("learn animals.txt --terms empty.txt --output o.tsv", "empty.txt has no terms"),
        ("learn animals.txt --output o.doc", "o.doc has no extension that can be written"),
        ("learn animals.txt --output nowhere/o.tsv", "its folder does not exist"),
        ("learn animals.txt --output o.tsv --candidates o.tsv", "would be overwritten"),
        ("extract_definitions terms.txt --output o.tsv", "terms.txt has no header row with the columns term, sentence"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_file_and_the_cause(arguments, message):
    Path("empty.txt").touch()
    with pytest.raises(CommandError, match=message) as error:
        command(*arguments.split())
    assert "\n" not in str(error.value)
    assert not Path("o.tsv").exists()


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    output = io.StringIO()
    call_command("makemigrations", "curation", "--check", "--dry-run", stdout=output)
    assert "No changes" in output.getvalue()


def test_convert_keeps_the_edges_and_says_what_it_held_back():
    Path("in.csv").write_text("Child;Parent\ndog;mammal\nmammal;animal\nanimal;dog\n")
    said = io.StringIO()
    call_command("convert", "in.csv", "middle.ttl", "--base", "https://example.org/zoo/", stderr=said)
    command("convert", "middle.ttl", "out.tsv")
    found = {(row["child"], row["parent"]) for row in rows("out.tsv")}
    assert found == {("dog", "mammal"), ("mammal", "animal"), ("animal", "")}
    assert all(row["child_iri"].startswith("https://example.org/zoo/") for row in rows("out.tsv"))
    assert "animal → dog → mammal → animal" in said.getvalue()


@pytest.mark.parametrize(
    ("module", "spared"),
    [
        ("curation.management.base", {"scipy", "networkx", "wordfreq"}),
        ("taxoapp.urls", {"statsmodels", "pandas", "scipy.optimize", "spacy", "onnxruntime"}),
    ],
)
def test_starting_does_not_wait_for_libraries_that_are_seldom_needed(module, spared):
    script = f"import sys, {module}; print(*sys.modules)"
    started = subprocess.run(
        [sys.executable, MANAGE, "shell", "-c", script], check=True, capture_output=True, text=True
    )
    assert spared.isdisjoint(started.stdout.split())
