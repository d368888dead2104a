"""Sharing a large corpus's analysis among the workers.

The job's own worker tags the documents from the first on, and passes over what is in the cache by the time it gets
there. Any other worker fills the cache from the last document back. So nobody waits, and a lost batch costs only time.
"""

import logging

from django.conf import settings
from django.db.models import QuerySet

from curation.models import Document, Job, Project
from curation.models.jobs import ACTIVE
from curation.queries.analyses import StoredAnalyses
from curation.queries.corpus import own_documents
from pipeline.corpus.analysis import analyse
from pipeline.corpus.model import locate_model
from pipeline.grouping import by_size

# A few seconds' work.
_WORDS_IN_A_BATCH = 40_000

logger = logging.getLogger(__name__)


def batches_to_share(project: Project) -> list[list[int]]:
    """The ids of the documents that have no analysis, but for the first batch, with which the job itself starts."""
    unread = own_documents(project).filter(withdrawn=False).exclude(digest__in=StoredAnalyses().digests())
    last_first = sorted(unread.values_list("name", "digest", "pk", "words"), reverse=True)
    return list(by_size(((pk, words) for _, _, pk, words in last_first), _WORDS_IN_A_BATCH))[:-1]


def analyse_for(job: QuerySet[Job], documents: list[int]) -> None:
    if job.filter(state__in=ACTIVE).exists():
        cache, model = StoredAnalyses(), locate_model(settings.SPACY_MODEL)
        unread = Document.objects.filter(pk__in=documents).exclude(digest__in=cache.digests())
        if texts := dict(unread.values_list("digest", "text")):
            cache.store(analyse(model, texts))
            logger.info("This worker analysed a batch of %d document(s)", len(texts))
