"""No sequence of actions makes a cycle among live edges. Whatever makes an edge live asks here first."""

from curation.actions.history import Changes
from curation.models import Edge, State
from curation.queries.hierarchy import edges_above, labels_of, path_up
from pipeline.errors import UserError


class WouldLoop(UserError):
    """`to_hold` are unreviewed proposals whose setting aside would break every loop; empty if none would."""

    def __init__(self, path: list[str], to_hold: list[Edge]) -> None:
        chain = " → ".join([path[-1], *path])
        super().__init__(f"That would make a loop: {chain}. Each is narrower than the next.")
        self.to_hold = to_hold


def prevent_loop(changes: Changes, closing: Edge, *, hold: bool = False) -> None:
    """Refuse an edge that would close a loop or, if asked, hold the proposals that stand in its way."""
    child_id, parent_id = closing.child_id, closing.parent_id
    above = edges_above(parent_id, closing.relation)
    first = path = path_up(above, parent_id, child_id)
    if first is None:
        return
    to_hold: list[Edge] = []
    while path is not None:
        proposals = [edge for edge in path if edge.state == State.PROPOSED]
        if not proposals:
            first, to_hold = path, []
            break
        to_hold.append(min(proposals, key=lambda edge: edge.confidence or 0))
        path = path_up([edge for edge in above if edge not in to_hold], parent_id, child_id)
    if not (hold and to_hold):
        concepts = [parent_id, *(edge.parent_id for edge in first)]
        labels = labels_of(concepts)
        raise WouldLoop([labels[concept] for concept in concepts], to_hold)
    for edge in to_hold:
        changes.update(edge, state=State.HELD, decision_id=changes.record.pk)
