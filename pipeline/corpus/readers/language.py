import re

# Words that are frequent in English and in no other language.
_ENGLISH = frozenset({"the", "of", "and", "that", "with", "which", "from", "are", "this", "by", "it", "or", "have"})
_SAMPLES, _SAMPLE_CHARACTERS = 20, 400
_FEWEST_LETTERS = 30


def foreign_language(text: str) -> str | None:
    """The code of the language, when it is clearly not English. Judged on samples from all over the text."""
    step = max(len(text) // _SAMPLES, _SAMPLE_CHARACTERS)
    sample = " ".join(text[start : start + _SAMPLE_CHARACTERS] for start in range(0, len(text), step))
    words = re.findall(r"[^\W\d_]+", sample.lower())
    english = [word for word in words if word in _ENGLISH]
    # "of" alone is also Dutch.
    if sum(map(len, words)) < _FEWEST_LETTERS or (len(english) >= 0.04 * len(words) and set(english) != {"of"}):
        return None
    return _identify(sample)


def _identify(sample: str) -> str | None:
    import py3langid  # Slow to load, and most English text never gets here.

    scores = dict(py3langid.rank(sample))
    best = max(scores, key=scores.__getitem__)
    # Lists of Latin names and drugs lean a little towards other languages; real foreign prose leans a lot.
    return best if scores[best] - scores["en"] > 0.2 * abs(scores["en"]) else None
