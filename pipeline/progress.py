from collections.abc import Callable
from enum import StrEnum


class Stage(StrEnum):
    ANALYSIS = "Reading the sentences"
    TERMS = "Finding terms"
    DEFINITIONS = "Finding definitions"
    WEB = "Looking up terms on the Web"
    EVIDENCE = "Gathering evidence"
    PRUNING = "Choosing the best broader terms"
    RECOVERY = "Joining the branches"
    CANDIDATES = "Ranking other broader terms"
    SAVING = "Saving the result"


# Told the stage and the share of it that is done. It may raise, which stops the work.
Progress = Callable[[Stage, float], None]


def silent(stage: Stage, done: float) -> None:
    """The progress listener for callers that have nobody to tell."""
