"""Folding text for comparison, reading lists in it, and making it safe to print."""

import re
import unicodedata
from collections.abc import Sequence

from .chinese_script import fold_script

# Whole escape sequences; then C0 and C1 controls except tab and newline, lone surrogates, and the overrides that
# reorder a line.
_UNSAFE = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|"
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]"
)
_BULLET = r"^\s*(?:(?:[-*+•·]|\d{1,3}[.)])\s+|\d{1,3}、|[•·])?(?:(?:\[ ?\]|[☐□▫])\s*)?"


def fold(text: str) -> str:
    """The form in which two spellings compare equal: `fold_case`, with Traditional Chinese as Simplified."""
    return fold_script(fold_case(text))


def fold_case(text: str) -> str:
    """`text` with no case, width or extra spaces. It keeps its script, so it suits a key that is stored."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def strip_controls(text: str) -> str:
    """`text` without anything that a terminal would obey."""
    return _UNSAFE.sub("", text)


def to_printable_line(text: str) -> str:
    """`text` with no controls, and one space for each run of white space."""
    return " ".join((text if text.isprintable() else strip_controls(text)).split())


def one_line(text: str, most: int = 200) -> str:
    """A printable one-line preview of at most `most` characters."""
    line = to_printable_line(text[: most * 4])
    return line if len(line) <= most and len(text) <= most * 4 else line[: most - 1] + "…"


def split_commas(values: Sequence[str]) -> list[str]:
    """The items of values that may each hold several, separated by commas. With no item, `values` as they are."""
    return [part for value in values for part in parse_list(value)] or list(values)


def parse_list(text: str) -> list[str]:
    """The items of a list typed with English or Chinese commas."""
    return [part.strip() for part in re.split("[,，、]", text) if part.strip()]


def strip_bullet(line: str) -> str:
    """`line` without the bullet, number or empty box of a list."""
    return re.sub(_BULLET, "", line)
