"""A study in words, as a paper's methods section needs it."""

from collections.abc import Sequence
from dataclasses import dataclass

from curation.formats.results import AGREEMENT_NAMES
from pipeline.evaluation.agreement import RESAMPLES
from pipeline.evaluation.figures import Figure
from pipeline.evaluation.report import Report
from pipeline.evaluation.yields import VerbFigures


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
    noun, one, unsure = report.noun, *(("a template", "“No evaluation”") if report.yields else ("an edge", "Unsure"))
    return [
        f"{one.capitalize()} counts as correct when more than half of its answers say so. {noun.capitalize()}s with no "
        f"majority either way ({report.undecided:,}) count as not correct.",
        f"{unsure} answers ({report.unsure:,} of {report.answers:,}) count as answers that are not in {one}'s favour, "
        f"and as a label of their own in agreement.",
        f"Missing answers ({report.missing:,}) are left out, as are {noun}s with no answer ({report.unjudged:,}).",
    ]


def methods_paragraph(report: Report, protocol: Protocol) -> str:
    noun, yields = report.noun, report.yields
    drawn = " and ".join(f"{each.sampled:,} of the {each.population:,} edges of {each.name}" for each in report.sources)
    if yields:
        drawn = f"{report.items:,} of the {yields.mean.templates:,} templates of {_counted(len(yields.verbs), 'verb')}"
    # Each verb's figures are in the tables.
    runs = [] if yields else report.sources
    shared = sum(each.sampled for each in report.sources) - report.items
    share = f"{protocol.judges_per_item} of " if protocol.judges_per_item < protocol.annotators else ""
    sentences = [
        f"We drew {drawn} at random (seed {protocol.seed})"
        + (f", stratified by {protocol.stratified_by}." if protocol.stratified_by else "."),
        f"Edges in more than one sample were judged once, which left {report.items:,}." if shared else "",
        f"A pilot of {_counted(protocol.pilot_size, f'other {noun}')} is not counted." if protocol.pilot_size else "",
        f"Each {noun} was assigned to {share}{_counted(protocol.annotators, 'annotator')}, who "
        f"marked it correct, incorrect or {'no evaluation' if yields else 'unsure'}, each in their own random order, "
        f"{'beside a' if protocol.shows_quotations else 'with no'} sentence from the corpus.",
        _blindness(protocol),
        *counting_rules(report),
        *(f"For {each.name}, precision by majority was {_stated(each.by_majority, '.1%')}." for each in runs),
        _averages(yields.mean) if yields else "",
        *(
            f"After adjudication of {_counted(report.adjudicated, 'edge')} in the study, that of {each.name} was "
            f"{_stated(each.adjudicated, '.1%')}."
            for each in runs
            if report.adjudicated
        ),
        "Agreement was computed from the original answers. "
        + ". ".join(
            f"{name}: {_stated(getattr(report.agreement, field), 'z.2f')}" for field, name in AGREEMENT_NAMES.items()
        )
        + ".",
        "Precision has Wilson intervals"
        + (", weighted by stratum at Kish's effective sample size" if protocol.stratified_by else "")
        + f"; agreement has percentile intervals from {RESAMPLES:,} bootstrap resamples of the {noun}s.",
    ]
    return " ".join(filter(None, sentences))


def _averages(mean: VerbFigures) -> str:
    if mean.correct is None or mean.precision is None or mean.majority_precision is None:
        return ""
    return (
        f"Averaged over verbs, the yield was {mean.correct:.1f} correct templates. Precision was {mean.precision:.1%} "
        f"averaged over verbs and annotators, and {mean.majority_precision:.1%} by majority."
    )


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
