from collections.abc import Iterable


def marked_pieces(text: str, spans: Iterable[tuple[int, int, str]]) -> list[tuple[str, str]]:
    """`text` cut for highlighting: each piece with its span's role, or "". Of two that overlap, the earlier wins.

    >>> marked_pieces("a sea lion", [(6, 10, "hypernym"), (2, 10, "term")])
    [('a ', ''), ('sea lion', 'term')]
    """
    pieces, done = [], 0
    for start, end, role in sorted(spans):
        start = max(start, done)
        pieces += [(text[done:start], ""), (text[start:end], role)]
        done = max(end, done)
    return [piece for piece in [*pieces, (text[done:], "")] if piece[0]]
