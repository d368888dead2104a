"""Term roles as tables."""

from collections.abc import Iterable, Iterator, Sequence

from curation.formats.tables import write_table
from curation.formats.workbooks import XLSX, write_workbook
from pipeline.roles.contrasts import Contrast, Roles

HEADER = ("category", "term", "phi", "delta", "role")
MEDIA_TYPES = {"tsv": "text/tab-separated-values", "csv": "text/csv", "xlsx": XLSX}


def role_table(roles: Roles, contrasts: Iterable[Contrast], radius: float, extension: str, *, selected: bool) -> bytes:
    """Each node's terms from the highest δ down: all of them, or only its selected features."""

    def rows() -> Iterator[Sequence[object]]:
        for contrast in contrasts:
            path = roles.hierarchy.path(contrast.node)
            for each in contrast.points(contrast.features(radius) if selected else contrast.by_delta(), radius):
                # Adding zero takes the sign off a negative zero.
                yield path, each.label, round(each.phi, 6) + 0, round(each.delta, 6) + 0, each.region.label

    if extension == "xlsx":
        return write_workbook({"Term roles": (HEADER, rows())})
    return write_table(HEADER, rows(), "," if extension == "csv" else "\t")
