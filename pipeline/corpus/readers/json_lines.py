import json
from collections.abc import Iterator

from pipeline.corpus.documents import Document, Skipped
from pipeline.corpus.readers.characters import decode, one_line
from pipeline.corpus.readers.plain import reflow

_TEXT_FIELDS = ("text", "content", "contents", "body", "abstract")
_NAME_FIELDS = ("title", "name", "id")


def read_json_lines(name: str, data: bytes) -> Iterator[Document | Skipped]:
    """A document for each line. A bad line costs only itself."""
    # Not splitlines(): JSON strings may hold U+2028 as it is.
    for number, line in enumerate(decode(data).replace("\r\n", "\n").replace("\r", "\n").split("\n"), start=1):
        if not line.strip():
            continue
        place = f"{name}, line {number}"
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            yield Skipped(place, "is not valid JSON; each line must be one whole record")
            continue
        fields = {key.lower(): value for key, value in record.items()} if isinstance(record, dict) else {"text": record}
        texts = [fields[field] for field in _TEXT_FIELDS if isinstance(fields.get(field), str)]
        if not texts:
            yield Skipped(place, f"has no text in any of the fields {', '.join(_TEXT_FIELDS)}")
            continue
        title = next((one_line(str(fields[field])) for field in _NAME_FIELDS if fields.get(field)), "")
        yield Document(f"{name}: {title}" if title else place, "\n".join(reflow(next(filter(str.strip, texts), ""))))
