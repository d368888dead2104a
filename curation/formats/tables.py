import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from curation.formats.vocabulary import Vocabulary

_FORMULA = re.compile(r"'*[=+\-@]")


def as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running users' text as a formula. Our table reader takes it off again."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def write_table(header: Sequence[str], rows: Iterable[Sequence[object]], separator: str = "\t") -> bytes:
    output = io.StringIO()
    writer = csv.writer(output, delimiter=separator, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([as_text(cell) for cell in row] for row in rows)
    return output.getvalue().encode()


def edge_table(vocabulary: Vocabulary, separator: str = "\t") -> bytes:
    """A row for each edge, with its best quotation, and a row with no parent for each concept that has none."""
    labels = {concept.iri: concept.label for concept in vocabulary.concepts if not concept.deprecation}
    above = defaultdict(list)
    for edge in vocabulary.edges:
        above[edge.child].append(edge)
    rows: list[Sequence[object]] = []
    for iri, label in labels.items():
        for edge in above[iri]:
            quotation = edge.evidence[0].text if edge.evidence else ""
            rows.append(
                [label, labels[edge.parent], edge.confidence, quotation, edge.status, iri, edge.parent, edge.relation]
            )
        if not above[iri]:
            rows.append([label, "", "", "", "", iri, "", ""])
    header = ["child", "parent", "confidence", "evidence", "status", "child_iri", "parent_iri", "relation"]
    return write_table(header, rows, separator)
