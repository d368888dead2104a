"""Why a term is not in the taxonomy."""

from dataclasses import dataclass, field

from django.conf import settings

from curation.models import Concept, Evidence, Project, Run
from curation.queries.analyses import StoredAnalyses
from curation.queries.corpus import own_documents
from pipeline.corpus.corpus import analyse_corpus
from pipeline.corpus.documents import Document
from pipeline.progress import Stage
from pipeline.terms.explanation import Drop, explain
from pipeline.terms.keys import fold, term_key

_MOST_DOCUMENTS, _MOST_SENTENCES = 30, 8


@dataclass(frozen=True)
class Answer:
    """`stage` is where it was dropped. With a `concept`, it is there after all, or was taken out."""

    reason: str
    stage: str = ""
    concept: Concept | None = None
    sentences: list[Evidence] = field(default_factory=list)


def why_missing(project: Project, phrase: str) -> Answer:
    key = term_key(phrase)
    term = project.terms.filter(key=key).first()
    concepts = list(term.concepts.select_related("retirement").order_by("-visible", "-retired")) if term else []
    if concepts and concepts[0].visible:
        is_placed = concepts[0].broader_count or concepts[0].is_top
        waiting = "No broader concept was likely enough, so it waits among the unplaced."
        return Answer(
            "It is in the taxonomy." if is_placed else waiting, "" if is_placed else Stage.PRUNING, concepts[0]
        )
    if concepts and (record := concepts[0].retirement):
        return Answer(f"{record.actor_name} {record.summary}.", "Review", concepts[0])
    run = project.run or project.part_run
    drop, sentences = _in_documents(project, phrase, key)
    if term and term.struck:
        return Answer("It was struck out.", Stage.TERMS, sentences=sentences)
    if run is None or (term and term.given):
        return Answer("No run has had it yet.", sentences=sentences)
    if sentences and not run.documents.filter(pk__in=[each.document_id for each in sentences]).exists():
        return Answer(
            "The documents that mention it were added after the latest run.", Stage.ANALYSIS, sentences=sentences
        )
    return Answer(*_in_run(run, drop, key), sentences=sentences)


def _in_run(run: Run, drop: Drop, key: str) -> tuple[str, str]:
    if run.terms.filter(term__key=key).exists():
        return "It was found as a broader term, and no edge to it was chosen.", Stage.PRUNING
    if run.terminology["only"] and drop is not Drop.UNMENTIONED:
        return "The run used only your own terms, and it is not among them.", Stage.TERMS
    return drop.value, Stage.ANALYSIS if drop is Drop.UNMENTIONED else Stage.TERMS


def _in_documents(project: Project, phrase: str, key: str) -> tuple[Drop, list[Evidence]]:
    """From the first few documents that have the beginning of each of its words, as typed or in the plainest form."""
    documents = own_documents(project).filter(withdrawn=False).order_by("pk")
    rows = []
    for words in dict.fromkeys([fold(phrase), phrase.lower(), key]):
        having = documents
        for word in words.replace("-", " ").split()[:6]:
            having = having.filter(text__icontains=word[: max(len(word) - 2, 3)])
        rows = list(documents.filter(text__icontains=words)[:_MOST_DOCUMENTS]) or list(having[:_MOST_DOCUMENTS])
        if rows:
            break
    corpus = analyse_corpus(
        [Document(e.name, e.text, e.is_glossary) for e in rows], settings.SPACY_MODEL, StoredAnalyses()
    )
    found = explain(key, corpus)
    return found.drop, [
        Evidence(
            document=(document := rows[each.document]),
            paragraph=document.text.count("\n", 0, each.start) + 1,
            start=each.start,
            end=each.end,
            term_start=each.term[0],
            term_end=each.term[1],
            quotation=document.text[each.start : each.end],
        )
        for each in found.quotations[:_MOST_SENTENCES]
    ]
