from curation.formats.vocabulary import Vocabulary
from pipeline import limits
from pipeline.corpus.documents import ENTRY_SEPARATOR, Document
from pipeline.corpus.readers.characters import one_line
from pipeline.errors import UserError
from pipeline.proposal import Relation


def as_glossary(name: str, vocabulary: Vocabulary) -> Document:
    """Its definitions and edges as the entries of a document, so that they are quoted with it as their source."""
    labels = {each.iri: each.label.replace(ENTRY_SEPARATOR, " ").replace("_", " ") for each in vocabulary.concepts}
    entries = [
        (labels[edge.child], f"a {'kind' if edge.relation == Relation.IS_A else 'part'} of {labels[edge.parent]}.")
        for edge in vocabulary.without_held().edges
    ]
    for concept in (each for each in vocabulary.concepts if not each.deprecation):
        own = (each for each in concept.notes if each.kind == "definition" and each.language.partition("-")[0] == "en")
        entries += [(labels[concept.iri], one_line(each.text)) for each in own]
    text = "\n".join(ENTRY_SEPARATOR.join(each) for each in sorted(entries))
    if not 0 < len(text) <= limits.DOCUMENT_CHARACTERS:
        raise UserError(
            "is too large to be a reference" if text else "has no edges and no English definitions to refer to"
        )
    return Document(name, text, is_glossary=True, is_reference=True)
