"""Count the concepts and edges of published vocabularies, as read and after each export and re-import.

python -m benchmarks.vocabularies FOLDER [--context F] [--keep FOLDER]
"""

import argparse
from pathlib import Path

from benchmarks.scorers import row
from curation.formats.reading import Options, read_vocabulary
from curation.formats.registry import FORMATS
from curation.formats.vocabulary import Vocabulary
from pipeline.corpus.readers.archives import File
from pipeline.proposal import Relation


def content(vocabulary: Vocabulary) -> tuple[set[tuple[str, str]], set[tuple[str, str]]]:
    concepts = {(each.iri, each.label) for each in vocabulary.concepts if not each.deprecation}
    return concepts, {(each.child, each.parent) for each in vocabulary.edges if each.relation == Relation.IS_A}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--context", type=Path, help="stands in for a remote JSON-LD @context")
    parser.add_argument("--keep", type=Path, help="also save each export here")
    arguments = parser.parse_args()
    blank, options = (
        Vocabulary("https://example.org/v/", "V", [], []),
        Options(arguments.context and arguments.context.read_bytes()),
    )
    row("File", "Live concepts", "Is-a edges", "Deprecated", "Formats that give the same back")
    for path in sorted(arguments.folder.iterdir()):
        found, _ = read_vocabulary(File(path.name, path.read_bytes()), blank, options)
        same = []
        for extension, format_ in FORMATS.items():
            exported = File(f"{path.stem}.{extension}", format_.write(found))
            same += [extension] * (content(read_vocabulary(exported, blank, Options())[0]) == content(found))
            if arguments.keep:
                (arguments.keep / exported.name).write_bytes(exported.data)
        row(
            path.name, *map(len, content(found)), sum(bool(each.deprecation) for each in found.concepts), " ".join(same)
        )


if __name__ == "__main__":
    main()
