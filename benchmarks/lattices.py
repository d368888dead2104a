"""Learn the Word-Class Lattices, and score them by cross-validation grouped by term.

    python -m benchmarks.lattices DATA [--write]

DATA/definitions/wcl.tsv is the WCL data set 1.2, annotated by Navigli, Velardi and Ruiz-Martínez.
"""

import argparse
import csv
import json
import re
import tempfile
import zlib
from pathlib import Path

import numpy as np

from benchmarks.scorers import score
from pipeline.corpus.readers.characters import one_line
from pipeline.corpus.sentences import NOUNS, Sentence
from pipeline.evidence.lattice_learning import Example, learn_model
from pipeline.evidence.lattices import SHIPPED
from pipeline.evidence.rows import analyse_texts, defining_hypernyms

FOLDS = 10
_MARK = re.compile(r"(</?[A-Z]+>|\bTARGET\b)")


def unmarked(term: str, fields: str) -> tuple[str, list[tuple[str, int]]]:
    """The annotated sentence as plain text, and the offset of each mark in it."""
    text, marks = "", []
    for part in _MARK.split(fields):
        if _MARK.fullmatch(part):
            marks.append((part, len(text)))
        if part == "TARGET":
            text += one_line(term) + " "
            marks.append(("/TARGET", len(text)))
        elif not _MARK.fullmatch(part) and one_line(part):
            text += one_line(part) + " "
    return text, marks


def example(sentence: Sentence, marks: list[tuple[str, int]]) -> Example | None:
    """None for the few whose marks are incomplete, or whose term does not come before the verb."""
    starts = sentence.offsets[:, 0] - sentence.offsets[0, 0]
    placed = [(mark, int(np.searchsorted(starts, offset))) for mark, offset in marks]
    first = dict(reversed(placed))
    if not {"TARGET", "<VERB>", "<GENUS>", "<REST>"} <= first.keys() or first["/TARGET"] > first["<VERB>"]:
        return None
    heads = set()
    opened, closed = ([place for mark, place in placed if mark == wanted] for wanted in ("<HYPER>", "</HYPER>"))
    for start, end in zip(opened, closed, strict=True):
        if found := re.compile(f"[{NOUNS}]+").search(sentence.tags, start, end):
            heads.add(found.end() - 1)
    verb, genus = first["<VERB>"], first["<GENUS>"]
    # The definiens is cut after its last hypernym: what follows differs from sentence to sentence, like the rest.
    fields = (0, verb), (verb, genus), (genus, max(heads, default=genus) + 1)
    return Example(sentence, fields, (first["TARGET"], first["/TARGET"]), frozenset(heads))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the shipped lattices")
    arguments = parser.parse_args()
    gold = arguments.data / "definitions" / "wcl.tsv"
    with gold.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))

    def fold(row: dict[str, str]) -> int:
        return zlib.crc32(row["term"].casefold().lstrip("$").encode()) % FOLDS

    annotated = [(fold(row), *unmarked(row["term"], row["fields"])) for row in rows if row["is_definition"] == "1"]
    examples = [
        (part, found)
        for (part, _, marks), sentences in zip(annotated, analyse_texts([each[1] for each in annotated]), strict=True)
        if sentences and (found := example(sentences[0], marks))
    ]
    models = [learn_model([each for part, each in examples if part != held_out]) for held_out in range(FOLDS)]
    with tempfile.TemporaryDirectory() as scratch:
        predicted = Path(scratch, "predicted.tsv")
        with predicted.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, delimiter="\t")
            writer.writerow(["is_definition", "hypernyms"])
            for row, sentences in zip(rows, analyse_texts([row["sentence"] for row in rows]), strict=True):
                hypernyms = defining_hypernyms(row["term"], sentences, models[fold(row)])
                writer.writerow([int(hypernyms is not None), "|".join(hypernyms or ())])
        print(json.dumps(score(arguments.data, "score_definitions.py", gold, predicted)))
    if arguments.write:
        SHIPPED.write_text(learn_model([each for _, each in examples]).to_json(), "utf-8")


if __name__ == "__main__":
    main()
