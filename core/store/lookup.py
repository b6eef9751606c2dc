"""Finding the record that a person means by an id, a number or a piece of a title."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from tinydb import where

from ..errors import AmbiguousError, MuseError, NotFoundError, Remedy, UsageError
from ..text.strings import fold, one_line
from .records import Record
from .table import R, Table


def format_candidate(record: Record) -> str:
    """The id and label of a record, for a list of candidates."""
    return f"{record.reference}  {one_line(record.label, 70)}"


def _contains(label: str, wanted: str) -> bool:
    return wanted in fold(label)


def look_up(
    tables: Sequence[Table[Any]], reference: str | int, prefer: Callable[[Any], bool] | None = None, listing: str = ""
) -> Any:
    """The one record of `tables` that `reference` names. Where several fit, those that `prefer` picks come first."""
    wanted = fold(str(reference)).removeprefix("#")
    nouns = " or ".join(table.kind.stored_as.noun for table in tables) if len(tables) < 4 else "record"
    nouns = nouns.replace(" or ", ", ", max(0, len(tables) - 2))
    if not wanted:
        raise UsageError(f"Say which {nouns}: its id, its number or a piece of its title.")
    prefix, dash, digits = wanted.rpartition("-")
    is_number = digits.isascii() and digits.isdecimal() and len(digits) < 18
    by_prefix = [table for table in tables if prefix and table.kind.stored_as.prefix == prefix]
    # A long number that was never given out is a piece of a title, such as a year.
    is_piece = len(digits) > 2 and digits == fold(str(reference)) and not isinstance(reference, int)
    if is_number and is_piece:
        is_number = any(int(digits) < table.next_number() for table in tables)
    if is_number and (by_prefix or not dash):
        found = [record for table in by_prefix or tables if (record := table.get(int(digits)))]
    else:
        query = cast(Any, where("label")).test(_contains, wanted)
        found = [record for table in tables for record in table.search(query)]
        found = [record for record in found if prefer and prefer(record)] or found
        found = [record for record in found if fold(record.label) == wanted] or found
    found = [record for record in found if prefer and prefer(record)] or found
    if len(found) > 1:
        raise AmbiguousError(
            f"Several fit “{one_line(wanted, 60)}”. Use one of these ids:", list(map(format_candidate, found))
        )
    if not found:
        remedy = Remedy(listing, "lists them") if listing else Remedy("search WORDS", "finds ids")
        raise NotFoundError(f"No {nouns} fits “{one_line(str(reference), 60)}”.", remedy)
    return found[0]


def find(table: Table[R], reference: str | int, prefer: Callable[[R], bool] | None = None, listing: str = "") -> R:
    """`look_up` in one table."""
    return look_up([table], reference, prefer, listing)


def check_revision(record: Record, expected: int | None) -> None:
    """Refuse a change that was meant for an older version of `record`."""
    if expected is not None and expected != record.revision:
        raise MuseError(
            f"{record.id} is at revision {record.revision}, not {expected}: it changed meanwhile. "
            f"Read it again, then repeat the change with expected_revision {record.revision}."
        )
