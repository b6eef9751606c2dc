"""The types, flags and times of exported messages, also after a spreadsheet has rewritten them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from operator import itemgetter

from ...text.strings import fold
from ..sheet import Spreadsheet
from .chat import ChatFile

ME = "\0me"
"""The sender of the user's own messages, in formats that mark each one."""


@lru_cache(maxsize=256)
def normalize_code(cell: str) -> str:
    """A type or a flag as its exporter wrote it, before a spreadsheet made `10,000`, `1.0` or `TEXT` of it."""
    word = fold(cell).rstrip(".")
    if re.fullmatch(r"\d{1,3}(?:[,. ]\d{3})+", word):
        return re.sub(r"\D", "", word)
    return f"{float(word.replace(',', '.')):g}" if re.fullmatch(r"\d+(?:[.,]\d+)?(?:e\+?\d\d?)?", word) else word


def is_yes(value: object) -> bool:
    """Whether a flag is set, as JSON or a spreadsheet writes it."""
    return normalize_code(value) in ("1", "true") if isinstance(value, str) else value == 1


def read_timed_rows(
    file: ChatFile, sheet: Spreadsheet | None, time: str, *titles: str
) -> Iterator[tuple[int, Sequence[str]]]:
    """Each row's time and its cells under two or more `titles`. Rows without a time are reported."""
    if sheet is None:
        return
    when, *places = sheet.find_columns(time, *titles)
    pick, parse, column = itemgetter(*places), file.times.parse, partial(sheet.column, time)
    for line, cells in sheet.cells():
        cells.append("")  # what a missing column holds
        if (at := parse(cells[when], column)) is None:
            file.skip(f"line {line}")
        else:
            yield at, pick(cells)
