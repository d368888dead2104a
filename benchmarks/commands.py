"""Time `learn` on a small and a large corpus beside plain spaCy, and score `extract_terms`.

python -m benchmarks.commands DATA
"""

import argparse
import subprocess
import sys
import tempfile
import time
import zipfile
from itertools import product
from pathlib import Path

from benchmarks.scorers import row, score
from pipeline.corpus.model import locate_model

MANAGE = Path(__file__).parent.parent / "manage.py"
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


def time_other_methods(data: Path, output: Path) -> None:
    for method, name in product(("ontolearn", "metric"), ("animals", "diseases")):
        folder = data / "taxonomy" / name
        given = ["--terms", folder / "terms.txt", "--roots", folder / "roots.txt", "--method", method]
        row(method, folder.name, f"{timed('learn', folder / 'corpus.zip', *given, '--output', output):.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    row("Set", "Terms given", "From scratch", "Plain spaCy", "Times as fast, terms given", "From scratch")
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "out.tsv")
        for folder in (data / "taxonomy" / name for name in ("animals", "diseases")):
            learn = ["learn", folder / "corpus.zip", "--output", output]
            times = timed(*learn, "--terms", folder / "terms.txt", "--roots", folder / "roots.txt"), timed(*learn)
            plain = spacy_seconds(folder / "corpus.zip")
            row(folder.name, *(f"{each:.0f} s" for each in (*times, plain)), *(f"{plain / each:.1f}" for each in times))
        time_other_methods(data, output)
        for folder in sorted((data / "terms").iterdir()):
            seconds = timed("extract_terms", folder / "corpus.zip", "--output", output)
            print(folder.name, score(data, "score_terms.py", folder, output), f"{seconds:.0f} s")


if __name__ == "__main__":
    main()
