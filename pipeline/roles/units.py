from enum import StrEnum


class Unit(StrEnum):
    """What is counted."""

    AUTOMATIC = "automatic"
    DOCUMENTS = "documents"
    PASSAGES = "passages"
