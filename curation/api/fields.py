"""Input fields that let nothing through that a database would choke on."""

import math
from typing import Any

from rest_framework import serializers

from pipeline import limits
from pipeline.corpus.readers.archives import File
from pipeline.corpus.readers.characters import one_line


class Number(serializers.IntegerField):
    def __init__(self, min_value: int = 0, max_value: int = 2**53 - 1, **options: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, **options)


class Share(serializers.FloatField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=1, **options)

    def to_internal_value(self, data: Any) -> float:
        if math.isnan(value := super().to_internal_value(data)):
            self.fail("invalid")
        return value


class Line(serializers.CharField):
    """Tidied before its length is checked, since spelling out a ligature makes it longer."""

    def to_internal_value(self, data: Any) -> str:
        text = super().to_internal_value(data)
        self.run_validators(text)
        if not (text := one_line(text)) and not self.allow_blank:
            self.fail("blank")
        return text


class Row(Number):
    """The id of one of the project's `rows`, read as that row."""

    def __init__(self, rows: str, key: str = "pk", **options: Any) -> None:
        super().__init__(**options)
        self._rows, self._key = rows, key

    def run_validation(self, *data: Any) -> Any:
        rows = getattr(self.context["view"].project, self._rows)
        if (row := rows.filter(**{self._key: super().run_validation(*data)}).first()) is None:
            raise serializers.ValidationError(f"That is not one of this project's {self._rows}.")
        return row


class RequestId(serializers.CharField):
    def __init__(self) -> None:
        super().__init__(max_length=64, required=False, help_text="Sent again, it counts once.")


class Limit(Number):
    def __init__(self) -> None:
        super().__init__(min_value=1, max_value=1000, default=100, help_text="Rows on a page.")


class WholeFile(serializers.FileField):
    def __init__(self, most_bytes: int, **options: Any) -> None:
        super().__init__(**options)
        self._most_bytes = most_bytes

    def to_internal_value(self, data: Any) -> Any:
        file = super().to_internal_value(data)
        if (file.size or 0) > self._most_bytes:
            raise serializers.ValidationError(f"It is larger than {self._most_bytes // limits.MEGABYTE} MB.")
        return File(file.name or "", file.read())
