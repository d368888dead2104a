from django.db import models

from curation.models.corpus import Document
from curation.models.edges import Relation
from curation.models.marks import marked_pieces
from curation.models.runs import Run
from curation.models.taxonomy import Concept, Term

_LONGEST_OPENING = 50


class Evidence(models.Model):
    """A sentence that puts `child` under `parent`. With no parent it is context: it only shows the term in use.

    Offsets count characters of the document's text. `quotation` is a copy of `text[start:end]`, so that showing it
    needs no reading of the document. With no run, a person chose it.
    """

    run = models.ForeignKey(Run, null=True, on_delete=models.CASCADE, related_name="evidence")
    child = models.ForeignKey(Term, on_delete=models.CASCADE, related_name="+", db_index=False)
    parent = models.ForeignKey(Term, null=True, on_delete=models.CASCADE, related_name="+")
    document = models.ForeignKey(Document, on_delete=models.CASCADE, related_name="evidence")
    paragraph = models.PositiveIntegerField()
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    term_start = models.PositiveIntegerField()
    term_end = models.PositiveIntegerField()
    hypernym_start = models.PositiveIntegerField(null=True)
    hypernym_end = models.PositiveIntegerField(null=True)
    basis = models.CharField(max_length=40, blank=True)
    relation = models.CharField(max_length=20, choices=Relation, default=Relation.IS_A)
    domain_weight = models.FloatField(null=True)
    quotation = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["child", "run", "parent"], name="evidence_of_pair")]

    @property
    def pieces(self) -> list[tuple[str, str]]:
        """The quotation cut for highlighting: each piece's text, and "term", "hypernym" or ""."""
        spans = [(self.term_start, self.term_end, "term")]
        if self.hypernym_start is not None and self.hypernym_end is not None:
            spans.append((self.hypernym_start, self.hypernym_end, "hypernym"))
        return marked_pieces(self.quotation, [(a - self.start, b - self.start, role) for a, b, role in spans])

    @property
    def gist(self) -> list[tuple[str, str]]:
        """The pieces without a long opening, for where only two lines are shown."""
        (opening, role), *rest = self.pieces
        if role or len(opening) <= _LONGEST_OPENING:
            return self.pieces
        return [("…" + opening[-_LONGEST_OPENING:].partition(" ")[2], ""), *rest]


class Allotment(models.Model):
    """Which sense of a split term a sentence speaks of. It names the sentence by its place, so it outlives runs."""

    term = models.ForeignKey(Term, on_delete=models.CASCADE, related_name="+", db_index=False)
    document = models.ForeignKey(Document, on_delete=models.CASCADE, related_name="+")
    start = models.PositiveIntegerField()
    concept = models.ForeignKey(Concept, on_delete=models.CASCADE, related_name="allotments")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["term", "document", "start"], name="a_sentence_has_one_sense")]
