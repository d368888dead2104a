"""Charts as SVG. They draw in the current text colour, so they suit a dark page and, alone, a white paper."""

from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from pipeline.evaluation.figures import Figure
from pipeline.evaluation.report import Report

_BLUE, _RED = "#3b7be0", "#d9534f"
_TICKS = (0, 0.25, 0.5, 0.75, 1)


class _Canvas:
    def __init__(self, title: str, width: float, height: float) -> None:
        size = {"width": f"{width:g}", "height": f"{height:g}", "viewBox": f"0 0 {width:g} {height:g}"}
        look = {"font-family": "sans-serif", "font-size": "12", "fill": "currentColor", "role": "img"}
        self._root = Element("svg", size | look, xmlns="http://www.w3.org/2000/svg")
        SubElement(self._root, "title").text = title

    def add(self, tag: str, text: str | None = None, **attributes: object) -> None:
        values = {name: f"{each:g}" if isinstance(each, float) else str(each) for name, each in attributes.items()}
        SubElement(self._root, tag, {name.replace("_", "-"): each for name, each in values.items()}).text = text

    def text(self, text: str, x: float, y: float, anchor: str = "middle", **attributes: object) -> None:
        self.add("text", text, x=x, y=y + 4, text_anchor=anchor, **attributes)

    def rule(self, x1: float, y1: float, x2: float, y2: float) -> None:
        self.add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke="currentColor", opacity=0.15)

    def __str__(self) -> str:
        return tostring(self._root, encoding="unicode")


def precision_chart(report: Report) -> str:
    rows: list[tuple[str, Figure, bool]] = []
    for source in report.sources:
        rows.append((source.name, source.by_majority, True))
        rows += [
            (f"{kind} {name}", figure, False)
            for kind in ("Depth", "Confidence")
            for name, figure in source.breakdowns.get(kind, {}).items()
        ]
    left, width, bottom = max([160, *(8 * len(name) + 12 for name, _, _ in rows)]), 400, 22 * len(rows) + 10
    canvas = _Canvas("Precision by majority, with 95% intervals", left + width + 80, bottom + 24)
    for tick in _TICKS:
        canvas.rule(left + width * tick, 0, left + width * tick, bottom)
        canvas.text(f"{tick:.0%}", left + width * tick, bottom + 12)
    for place, (name, figure, is_overall) in enumerate(rows):
        y = 16 + 22 * place
        canvas.text(name, left - 12, y, "end", font_weight="bold" if is_overall else "normal")
        canvas.text(f"n = {figure.n:,}", left + width + 12, y, "start", opacity=0.7)
        if figure.value is not None and figure.interval:
            low, high = (left + width * end for end in figure.interval)
            canvas.add("line", x1=low, y1=y, x2=high, y2=y, stroke=_BLUE, stroke_width=2)
            canvas.add("circle", cx=left + width * figure.value, cy=y, r=5.5 if is_overall else 3.5, fill=_BLUE)
    return str(canvas)


def kappa_heat_map(kappas: Mapping[tuple[str, str], Figure]) -> str:
    names = list(dict.fromkeys(name for pair in kappas for name in pair))
    cell, margin = 52, 36
    canvas = _Canvas("Cohen's kappa for each pair of annotators", *[margin + cell * len(names)] * 2)
    for row, first in enumerate(names):
        y = margin + cell * row
        canvas.text(first, margin - 8, y + cell / 2, "end")
        canvas.text(first, y + cell / 2, margin - 14)
        for column, second in enumerate(names):
            if figure := kappas.get((first, second)) or kappas.get((second, first)):
                x, value = margin + cell * column, figure.value or 0
                shade = {"fill": _RED if value < 0 else _BLUE, "fill_opacity": 0.06 + 0.7 * abs(value)}
                canvas.add("rect", None, x=x, y=y, width=cell - 2, height=cell - 2, rx=3, **shade)
                canvas.text("–" if figure.value is None else f"{value:z.2f}", x + cell / 2 - 1, y + cell / 2 - 1)
    return str(canvas)


def cuts_chart(values: Sequence[float]) -> str:
    left, top, width, height = 44, 12, 380, 200
    canvas = _Canvas("Fowlkes-Mallows value at each cut", left + width + 10, top + height + 44)
    for tick in _TICKS:
        canvas.rule(left, top + height * (1 - tick), left + width, top + height * (1 - tick))
        canvas.text(f"{tick:.2f}", left - 8, top + height * (1 - tick), "end")
    points = [
        (left + width * (cut + 0.5) / len(values), top + height * (1 - value)) for cut, value in enumerate(values)
    ]
    canvas.add(
        "polyline", points=" ".join(f"{x:g},{y:g}" for x, y in points), fill="none", stroke=_BLUE, stroke_width=2
    )
    for cut, (x, y) in enumerate(points):
        canvas.add("circle", cx=x, cy=y, r=3.5, fill=_BLUE)
        if cut % (len(values) // 20 + 1) == 0:
            canvas.text(str(cut), x, top + height + 14)
    canvas.text("Cut (levels below the root)", left + width / 2, top + height + 32)
    return str(canvas)
