"""Values from exporters' JSON and sheets, which may be null, missing or of another type than promised."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, cast

from ...text import fold
from ..sheet import Sheet
from ..source import Source
from .chat import Reading

ME = "\0me"
"""The sender of the user's own messages, in formats that mark each one."""


def fields(value: object) -> dict[str, Any]:
    """`value` if it is an object, and otherwise an empty one."""
    return cast("dict[str, Any]", value) if isinstance(value, dict) else {}


def string(value: object) -> str:
    """`value` as text, if it is text or a whole number."""
    if isinstance(value, str):
        return value
    return str(int(value)) if isinstance(value, int) or (isinstance(value, float) and value.is_integer()) else ""


@lru_cache(maxsize=256)
def code(cell: str) -> str:
    """A type or a flag as its exporter wrote it, before a spreadsheet made `10,000`, `1.0` or `TEXT` of it."""
    word = fold(cell).rstrip(".")
    if re.fullmatch(r"\d{1,3}(?:[,. ]\d{3})+", word):
        return re.sub(r"\D", "", word)
    return f"{float(word.replace(',', '.')):g}" if re.fullmatch(r"\d+(?:[.,]\d+)?(?:e\+?\d\d?)?", word) else word


def is_yes(value: object) -> bool:
    """Whether a flag is set, as JSON or a spreadsheet writes it."""
    return code(value) in ("1", "true") if isinstance(value, str) else value == 1


def has_keys(source: Source, *keys: str) -> bool:
    """Whether `source` opens as JSON and has all `keys` near its start."""
    head = source.head
    return head.lstrip()[:1] in ("{", "[", "#") and all(re.search(rf'(?<!\\)"{key}"\s*:', head) for key in keys)


def is_room(account: str) -> bool:
    """Whether a WeChat id is a group's."""
    return account.endswith("@chatroom")


def is_service(account: str) -> bool:
    """Whether a WeChat id is an official account or one of WeChat's own, and so not a person."""
    return account.startswith("gh_") or account in ("filehelper", "weixin", "newsapp", "fmessage", "notifymessage")


def timed_rows(reading: Reading, sheet: Sheet | None, time: str, *titles: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's time and its cells under `titles`. Rows without a time are reported."""
    if sheet is None:
        return

    def column() -> Iterator[str]:
        return (cells[0] for _, cells in sheet.columns(time))

    for line, cells in sheet.columns(*titles, time):
        if (at := reading.times.read(cells.pop(), column)) is None:
            reading.skip(f"line {line}")
        else:
            yield at, cells
