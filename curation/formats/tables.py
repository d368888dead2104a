import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from curation.formats.vocabulary import Edge, Quote, Vocabulary
from pipeline.proposal import Relation

EDGE_HEADER = ("child", "parent", "confidence", "evidence", "status", "child_iri", "parent_iri", "relation", "part_of")
CREDIT = "credit"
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
    return write_table(edge_header(vocabulary), edge_rows(vocabulary), separator)


def edge_header(vocabulary: Vocabulary) -> Sequence[str]:
    return (*EDGE_HEADER, CREDIT) if vocabulary.credits else EDGE_HEADER


def credit_cell(vocabulary: Vocabulary, document: str = "") -> tuple[str, ...]:
    """Only a vocabulary that quotes a wiki has that column."""
    return (vocabulary.attribution(document),) if vocabulary.credits else ()


def edge_rows(vocabulary: Vocabulary) -> Iterator[Sequence[object]]:
    """A row for each edge, with its best quotation, and a row with no parent for each concept that has none.

    The rows are all of one relation. Beside is-a edges, a concept's wholes go in `part_of`, on its first row.
    """
    labels = {concept.iri: concept.label for concept in vocabulary.concepts if not concept.deprecation}
    has_kinds = any(edge.relation == Relation.IS_A for edge in vocabulary.edges)
    above, wholes = (defaultdict[str, list[Edge]](list) for _ in range(2))
    for edge in vocabulary.edges:
        (wholes if has_kinds and edge.relation == Relation.PART_OF else above)[edge.child].append(edge)
    for iri, label in labels.items():
        part_of = " ".join(each.parent for each in wholes[iri])
        for edge in above[iri]:
            quote = edge.evidence[0] if edge.evidence else Quote("", "")
            yield (
                label,
                labels[edge.parent],
                edge.confidence,
                quote.text,
                edge.status,
                iri,
                edge.parent,
                str(edge.relation),
                part_of,
                *credit_cell(vocabulary, quote.document),
            )
            part_of = ""
        if not above[iri]:
            yield label, "", "", "", "", iri, "", "", part_of, *credit_cell(vocabulary)
