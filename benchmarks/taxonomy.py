"""Score and time `learn` on every taxonomy set, beside the head-word baseline and plain spaCy.

python -m benchmarks.taxonomy DATA
"""

import argparse
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from benchmarks.scorers import score
from pipeline.corpus.model import locate_model

MANAGE = Path(__file__).parent.parent / "manage.py"
MEASURES = ("edge_f1", "ancestor_f1", "precision", "coverage", "hit_at_5")
# Plain spaCy is timed on evenly spaced documents of about this many words in all, and scaled to the corpus.
_SPACY_WORDS = 100_000


def timed(*arguments: object) -> float:
    """Seconds for a whole command, from starting Python to its last file."""
    started = time.perf_counter()
    subprocess.run([sys.executable, MANAGE, *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - started


def spacy_seconds(corpus: Path) -> float:
    import spacy

    with zipfile.ZipFile(corpus) as archive:
        texts = [archive.read(name).decode() for name in archive.namelist()]
    words = sum(len(text.split()) for text in texts)
    sample = texts[:: max(words // _SPACY_WORDS, 1)]
    nlp = spacy.load(locate_model())
    started = time.perf_counter()
    for _ in nlp.pipe(sample):
        pass
    return (time.perf_counter() - started) * words / sum(len(text.split()) for text in sample)


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    row("Set", "head word edge_f1", *MEASURES, "seconds", "from scratch", "spaCy")
    with tempfile.TemporaryDirectory() as scratch:
        output, candidates = Path(scratch, "out.tsv"), Path(scratch, "top.tsv")
        for folder in sorted((data / "taxonomy").iterdir()):
            learn = ["learn", folder / "corpus.zip", "--output", output, "--candidates", candidates]
            from_scratch = timed(*learn)
            given = timed(*learn, "--terms", folder / "terms.txt", "--roots", folder / "roots.txt")
            scores = score(data, "score_taxonomy.py", folder, output, "--candidates", candidates)
            baseline = score(data, "score_taxonomy.py", folder)["edge_f1"]
            times = (f"{each:.0f}" for each in (given, from_scratch, spacy_seconds(folder / "corpus.zip")))
            row(folder.name, baseline, *(scores[name] for name in MEASURES), *times)
        for folder in sorted((data / "terms").iterdir()):
            seconds = timed("extract_terms", folder / "corpus.zip", "--output", output)
            print(folder.name, score(data, "score_terms.py", folder, output), f"{seconds:.0f} s")


if __name__ == "__main__":
    main()
