"""A study in words, as a paper's methods section needs it."""

from collections.abc import Sequence
from dataclasses import dataclass

from curation.formats.results import AGREEMENT_NAMES
from pipeline.evaluation.agreement import RESAMPLES
from pipeline.evaluation.figures import Figure
from pipeline.evaluation.report import Report


@dataclass(frozen=True)
class Protocol:
    """`stratified_by` is empty for a plain sample. `not_blind` are annotators' codes."""

    seed: int
    stratified_by: str
    annotators: int
    judges_per_item: int
    shows_quotations: bool
    pilot_size: int
    not_blind: Sequence[str]


def counting_rules(report: Report) -> list[str]:
    return [
        f"An edge counts as correct when more than half of its answers say so. Edges with no majority either way "
        f"({report.undecided:,}) count as not correct.",
        f"Unsure answers ({report.unsure:,} of {report.answers:,}) count as answers that are not in an edge's favour, "
        f"and as a label of their own in agreement.",
        f"Missing answers ({report.missing:,}) are left out, as are edges with no answer ({report.unjudged:,}).",
    ]


def methods_paragraph(report: Report, protocol: Protocol) -> str:
    drawn = " and ".join(f"{each.sampled:,} of the {each.population:,} edges of {each.name}" for each in report.sources)
    shared = sum(each.sampled for each in report.sources) - report.items
    share = f"{protocol.judges_per_item} of " if protocol.judges_per_item < protocol.annotators else ""
    sentences = [
        f"We drew {drawn} at random (seed {protocol.seed})"
        + (f", stratified by {protocol.stratified_by}." if protocol.stratified_by else "."),
        f"Edges in more than one sample were judged once, which left {report.items:,}." if shared else "",
        f"A pilot of {_counted(protocol.pilot_size, 'other edge')} is not counted." if protocol.pilot_size else "",
        f"Each edge was assigned to {share}{_counted(protocol.annotators, 'annotator')}, who "
        f"marked it correct, incorrect or unsure, each in their own random order, "
        f"{'beside a' if protocol.shows_quotations else 'with no'} sentence from the corpus.",
        _blindness(protocol),
        *counting_rules(report),
        *(f"For {each.name}, precision by majority was {_stated(each.by_majority, '.1%')}." for each in report.sources),
        *(
            f"After adjudication of {_counted(report.adjudicated, 'edge')} in the study, that of {each.name} was "
            f"{_stated(each.adjudicated, '.1%')}."
            for each in report.sources
            if report.adjudicated
        ),
        "Agreement was computed from the original answers. "
        + ". ".join(
            f"{name}: {_stated(getattr(report.agreement, field), 'z.2f')}" for field, name in AGREEMENT_NAMES.items()
        )
        + ".",
        "Precision has Wilson intervals"
        + (", weighted by stratum at Kish's effective sample size" if protocol.stratified_by else "")
        + f"; agreement has percentile intervals from {RESAMPLES:,} bootstrap resamples of the edges.",
    ]
    return " ".join(filter(None, sentences))


def _blindness(protocol: Protocol) -> str:
    hidden = "The cards showed no confidence, method, curation state or other answers"
    if not protocol.not_blind:
        return f"{hidden}, and all annotators were blind to these."
    return f"{hidden}, but {', '.join(protocol.not_blind)} had access to the taxonomy and did not judge blind."


def _stated(figure: Figure, style: str) -> str:
    if figure.value is None:
        return f"undefined ({figure.note[0].lower()}{figure.note[1:].rstrip('.')})"
    interval = "95% CI {} to {}, ".format(*(format(end, style) for end in figure.interval)) if figure.interval else ""
    return f"{figure.value:{style}} ({interval}n = {figure.n:,})"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
