"""The figures of Szpektor, Tanev, Dagan and Coppola (2004, section 4.2) for a study of templates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from pipeline.evaluation.figures import Figure


@dataclass(frozen=True)
class VerbFigures:
    """`correct` is the yield. `precision` is the mean of the judges' own. None means that nothing was judged."""

    name: str
    templates: int
    correct: float | None
    precision: float | None
    majority_precision: float | None


@dataclass(frozen=True)
class Yields:
    """In `mean`, each verb counts once. One with no templates has a yield of 0, and no precision."""

    verbs: list[VerbFigures]
    mean: VerbFigures


def verb_figures(name: str, templates: int, by_majority: Figure, by_judge: Iterable[Figure]) -> VerbFigures:
    """Where only a sample of the verb's templates was judged, the yield is scaled up to them all."""
    share = by_majority.value
    correct = 0.0 if not templates else None if share is None else share * templates
    return VerbFigures(name, templates, correct, _mean(each.value for each in by_judge), share)


def average(verbs: Sequence[VerbFigures]) -> Yields:
    means = (_mean(getattr(each, name) for each in verbs) for name in ("correct", "precision", "majority_precision"))
    return Yields(list(verbs), VerbFigures("All verbs", sum(each.templates for each in verbs), *means))


def _mean(values: Iterable[float | None]) -> float | None:
    known = [each for each in values if each is not None]
    return fmean(known) if known else None
