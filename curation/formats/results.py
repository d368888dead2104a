"""Tables of results, made once and then shown on a page or written as CSV or LaTeX."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import Any

from curation.formats.tables import write_table
from pipeline.evaluation.comparison import Comparison
from pipeline.evaluation.figures import Figure
from pipeline.evaluation.report import Report
from pipeline.evaluation.yields import Yields

Cell = str | int | float | None

AGREEMENT_NAMES = {
    "observed": "Observed agreement",
    "unanimous": "Unanimous items",
    "fleiss_kappa": "Fleiss' kappa",
    "krippendorff_alpha": "Krippendorff's alpha",
    "gwet_ac1": "Gwet's AC1",
}
_FIGURE_HEADER = ("n", "Value", "95% low", "95% high")
_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": "$<$", ">": "$>$"}


@dataclass(frozen=True)
class Results:
    """A cell of None is an undefined figure, and `notes` say why."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[str] = ()

    @property
    def shown(self) -> list[list[tuple[str, bool]]]:
        """Each cell's text, and whether it is a number."""
        return [[(_text(cell), not isinstance(cell, str)) for cell in row] for row in self.rows]

    @property
    def headings(self) -> list[tuple[str, bool]]:
        first = self.rows[0] if self.rows else self.header
        return [(name, not isinstance(cell, str)) for name, cell in zip(self.header, first, strict=True)]

    def csv(self) -> bytes:
        rows = ([round(cell, 4) if isinstance(cell, float) else cell for cell in row] for row in self.rows)
        return write_table(self.header, [*rows, *([note] for note in self.notes)], ",")

    def latex(self) -> bytes:
        def line(cells: Sequence[tuple[str, bool]]) -> str:
            return " & ".join(text.replace("−", "$-$") if number else _escaped(text) for text, number in cells) + r" \\"

        columns = "".join("r" if number else "l" for _, number in self.headings)
        lines = [
            r"\begin{table}", r"\centering", rf"\begin{{tabular}}{{{columns}}}", r"\hline",
            line([(name, False) for name in self.header]), r"\hline", *map(line, self.shown), r"\hline",
            r"\end{tabular}", rf"\caption{{{_escaped(' '.join([self.title + '.', *self.notes]))}}}", r"\end{table}", "",
        ]  # fmt: skip
        return "\n".join(lines).replace("–", "--").encode()


def study_tables(report: Report) -> dict[str, Results]:
    overall = {
        (source.name, how): figure
        for source in report.sources
        for how, figure in (
            ("By majority", source.by_majority),
            *(
                [(f"Without {report.noun}s that have no majority", source.without_undecided)]
                if report.undecided
                else []
            ),
            *([("After adjudication", source.adjudicated)] if report.adjudicated else []),
        )
    }
    unseen = [
        f"{source.name} has no judged edge in the strata {', '.join(source.unjudged_strata)}, so they are not covered."
        for source in report.sources
        if source.unjudged_strata and source.by_majority.n
    ]
    groups = {
        (source.name, kind, name): figure
        for source in report.sources
        for kind, figures in source.breakdowns.items()
        for name, figure in figures.items()
    }
    agreement = {(name,): getattr(report.agreement, field) for field, name in AGREEMENT_NAMES.items()}
    return {
        **({"yield": _of_yields(report.yields)} if report.yields else {}),
        "precision": _of_figures("Precision", ("Source", "Counted"), overall, unseen),
        "precision-by-group": _of_figures("Precision by group", ("Source", "By", "Group"), groups),
        "agreement": _of_figures("Agreement", ("Measure",), agreement, report.agreement.notes),
        "pairwise-kappa": _of_figures("Cohen's kappa", ("Annotator", "With"), report.agreement.cohen_kappa),
    }


def comparison_tables(comparison: Comparison) -> dict[str, Results]:
    scores = [
        (name.replace("_", " ").capitalize().replace("f1", "F1").replace("fowlkes mallows", "Fowlkes-Mallows"), figure)
        for name, figure in comparison.scores.items()
    ]
    notes = [f"{name}: {figure.note}" for name, figure in scores if figure.note] + comparison.notes
    differences = [
        (child, parent, side)
        for side, pairs in (("learned", comparison.only_learned), ("gold", comparison.only_gold))
        for child, parent in pairs
    ]
    return {
        "scores": Results("Scores", ("Measure", "Value"), [(name, figure.value) for name, figure in scores], notes),
        "cuts": Results("Fowlkes-Mallows value at each cut", ("Cut", "Value"), list(enumerate(comparison.cuts))),
        "differences": Results("Edges that differ", ("child", "parent", "only in"), differences),
    }


def _of_yields(yields: Yields) -> Results:
    header = ("Verb", "Templates", "Yield", "Precision", "Majority precision")
    note = (
        "Yield is the number of templates that are correct by majority, scaled up where only a sample was judged. "
        "Precision is the mean of the annotators' own. In the last row, each verb counts once."
    )
    return Results("Yield and precision", header, [astuple(each) for each in [*yields.verbs, yields.mean]], [note])


def _of_figures(title: str, header: Sequence[str], figures: Mapping[Any, Figure], notes: Sequence[str] = ()) -> Results:
    rows = [[*names, each.n, each.value, *(each.interval or (None, None))] for names, each in figures.items()]
    explained: dict[str, list[str]] = {}
    for names, each in figures.items():
        if each.note:
            explained.setdefault(each.note, []).append(" ".join(names))
    reasons = [f"{', '.join(names)}: {note}" for note, names in explained.items()]
    return Results(title, (*header, *_FIGURE_HEADER), rows, [*reasons, *notes])


def _text(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:z.3f}".replace("-", "−")
    return "–" if cell is None else f"{cell:,}" if isinstance(cell, int) else cell


def _escaped(text: str) -> str:
    return re.sub(r"[\\~^<>&%$#_{}]", lambda found: _LATEX.get(found[0], "\\" + found[0]), text)
