"""Decoding and encoding a large table a part at a time.

msgspec holds the GIL for a whole call, so parts let the dashboard's thread run between them. A part that has not
changed is neither encoded nor decoded again. Parts exist only in memory: the JSON is the same with or without them.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from operator import is_
from types import GenericAlias
from typing import NamedTuple

import msgspec

from .records import Record

LEAST_BYTES = 2_000_000
"""A smaller table is decoded at once, in a few milliseconds, and its JSON is not kept."""
PART_BYTES = 128_000
PART_RECORDS = 500
# A quote inside a string is escaped, so this cannot match there.
_BETWEEN_RECORDS = re.compile(rb'},"[0-9]+":{')


class TablePart(NamedTuple):
    """Neighbouring records, and their JSON without the table's braces."""

    records: dict[str, Record]
    text: memoryview


class _DecodedParts(list[TablePart]):
    """A table's parts. Unlike a list, it can be referred to weakly."""


_in_use: dict[type[Record], list[Callable[[], _DecodedParts | None]]] = {}
"""Weak references to each kind's decoded parts, the newest first, so that threads share a large table's records."""


def decode_table(
    raw: msgspec.Raw, kind: type[Record], earlier: Sequence[TablePart]
) -> tuple[dict[str, Record], list[TablePart]]:
    """A table's records and its parts. Those with which it still begins, `earlier` or shared, are used again."""
    decoder = msgspec.json.Decoder[dict[str, Record]](GenericAlias(dict, (str, kind)))
    text, table = memoryview(raw), dict[str, Record]()
    if len(text) > LEAST_BYTES and text[0] == ord("{"):
        try:
            parts = _DecodedParts(_decode_parts(text[1:-1], decoder, earlier or _find_shared_parts(kind)))
        except msgspec.DecodeError:
            pass  # a cut fell inside a record's details, or the table is damaged and the whole says where
        else:
            for part in parts:
                table.update(part.records)
            _share_parts(kind, parts)
            return table, parts
    return decoder.decode(raw), []


def _find_shared_parts(kind: type[Record]) -> Sequence[TablePart]:
    return next((parts for reference in _in_use.get(kind, ()) if (parts := reference())), ())


def _share_parts(kind: type[Record], parts: _DecodedParts) -> None:
    import weakref

    _in_use[kind] = [weakref.ref(parts), *(reference for reference in _in_use.get(kind, ()) if reference())]


def _decode_parts(
    text: memoryview, decoder: msgspec.json.Decoder[dict[str, Record]], earlier: Sequence[TablePart]
) -> Iterator[TablePart]:
    for part in earlier[:-1]:
        size = len(part.text)
        if bytes(text[: size + 1]) != b"".join((part.text, b",")):
            break
        yield TablePart(part.records, text[:size])
        text = text[size + 1 :]
    while text:
        cut = _BETWEEN_RECORDS.search(text, PART_BYTES)
        size = cut.start() + 1 if cut else len(text)
        yield TablePart(decoder.decode(b"".join((b"{", text[:size], b"}"))), text[:size])
        text = text[size + 1 :]


def encode_table(table: Mapping[str, Record], earlier: Sequence[TablePart]) -> list[TablePart]:
    """The parts of `table`. Those of `earlier` that hold the very same records in the same place are used again."""
    keys, records, parts = iter(table), iter(table.values()), list[TablePart]()
    known = iter(earlier[:-1])  # the last is filled up, or each added record would become a part
    while True:
        old = next(known, None)
        count = len(old.records) if old else PART_RECORDS
        some_keys, some = list(islice(keys, count)), list(islice(records, count))
        if not some:
            return parts
        if old and some_keys == list(old.records) and all(map(is_, some, old.records.values())):
            parts.append(old)
        else:
            changed = dict(zip(some_keys, some, strict=True))
            parts.append(TablePart(changed, memoryview(msgspec.json.encode(changed))[1:-1]))
