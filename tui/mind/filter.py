"""Filters the mind screen's list by typed words."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...core.mind.memory.records import Memory
from ...core.mind.service import Mind
from .rows import build_row


class TextFilter:
    """Narrows a view by words. It keeps the texts of the last list, which is the same object until a write."""

    def __init__(self) -> None:
        self._records: Sequence[Any] = ()
        self._texts: list[str] = []

    def apply(self, mind: Mind, records: Sequence[Any], typed: str) -> Sequence[Any]:
        """The records that hold every word typed: in their own words, their state or their subject's name."""
        if not typed.strip():
            return records
        if records is not self._records:
            names = mind.subjects.names({each.entity for each in records if isinstance(each, Memory)} - {""})
            self._records, self._texts = records, [_searchable_text(mind, each, names).casefold() for each in records]
        found: Sequence[int] = range(len(records))
        for word in typed.casefold().split():
            found = [index for index in found if word in self._texts[index]]
        return [records[index] for index in found]


def _searchable_text(mind: Mind, record: Any, names: Mapping[str, tuple[str, ...]]) -> str:
    if isinstance(record, Memory):
        about = " ".join(names.get(record.entity, ()))
        return f"{record.content} {record.words()} {record.id} {about} {record.grip} {record.territory}"
    row = build_row(mind, record)
    return f"{row.state} {row.words} {row.aside} {record.id}"
