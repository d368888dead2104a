from collections import defaultdict
from collections.abc import Iterator, Set

from curation.formats.vocabulary import Concept, Vocabulary
from pipeline.proposal import Relation

_HEADINGS = (
    "Concepts added", "Concepts removed", "Concepts deprecated", "Concepts restored", "Concepts renamed",
    "Concepts moved", "Edges added", "Edges removed", "Labels, notes and links",
)  # fmt: skip


def differences(old: Vocabulary, new: Vocabulary) -> dict[str, list[str]]:
    """What changed, in sentences under headings. Concepts are matched by IRI."""
    before, after = ({each.iri: each for each in side.concepts} for side in (old, new))
    names = {iri: f"“{concept.label}”" for iri, concept in (before | after).items()}
    both = before.keys() & after.keys()
    found: dict[str, list[str]] = {heading: [] for heading in _HEADINGS}
    found["Concepts added"] = [names[iri] for iri in after if iri not in before]
    found["Concepts removed"] = [names[iri] for iri in before if iri not in after]
    for iri, concept in after.items():
        if iri in before and before[iri] != concept:
            for heading, line in _of_concept(before[iri], concept, names, both):
                found[heading].append(line)
    was, now = ({(each.child, each.relation, each.parent) for each in side.edges} for side in (old, new))
    changed: dict[tuple[str, str], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for edge in sorted(was ^ now, key=lambda each: (names[each[0]], each)):
        changed[edge[:2]][edge in now].append(names[edge[2]])
    for (child, relation), (lost, gained) in changed.items():
        link, source, target = (
            "under" if relation == Relation.IS_A else "part of",
            " and ".join(lost),
            " and ".join(gained),
        )
        if lost and gained:
            found["Concepts moved"].append(f"{names[child]} was {link} {source}, and is {link} {target}")
        else:
            found["Edges added" if gained else "Edges removed"].append(f"{names[child]} {link} {source or target}")
    return {heading: lines for heading, lines in found.items() if lines}


def _of_concept(old: Concept, new: Concept, names: dict[str, str], both: Set[str]) -> Iterator[tuple[str, str]]:
    name = names[new.iri]
    if old.label != new.label:
        yield "Concepts renamed", f"“{old.label}” is now {name}"
    if new.deprecation and not old.deprecation:
        replacement = names.get(new.deprecation.replacement or "")
        yield "Concepts deprecated", f"{name}, replaced by {replacement}" if replacement else name
    if old.deprecation and not new.deprecation:
        yield "Concepts restored", name
    was, now = (_statements(each, names, both) for each in (old, new))
    for verb, lines in (("gained", now - was), ("lost", was - now)):
        yield from (("Labels, notes and links", f"{name} {verb} {line}") for line in sorted(lines))


def _statements(concept: Concept, names: dict[str, str], both: Set[str]) -> set[str]:
    """A related link is stated at both its ends, and counts at one if `both` sides have them."""
    return {
        *(f"the {kind} label “{text}” ({language})" for kind, text, language in concept.other_labels),
        *(f"the {note.kind} “{note.text}” ({note.language})" for note in concept.notes),
        *(f"a link to {names.get(iri, iri)}" for iri in concept.related if iri > concept.iri or iri not in both),
        *(f"the {kind} {iri}" for kind, iri in concept.mappings),
    }
