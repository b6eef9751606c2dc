"""Splitting a line such as `Lin Wei: moving in March` into the person and the words."""

import re
from typing import NamedTuple

from .names import NameIndex

_QUOTES = {'"': '"', "“": "”", "「": "」", "'": "'", "‘": "’"}
# Not the colon of 10:30 or https://, nor the face in “got the job :)”.
_COLON = re.compile(r"(?!(?<=\d)[:：]\d)[:：](?!//|[()]|-[()])")
_PARTICLES = (
    "al",
    "bin",
    "da",
    "de",
    "del",
    "den",
    "der",
    "di",
    "dos",
    "du",
    "la",
    "le",
    "los",
    "of",
    "van",
    "von",
    "y",
)
_NAME_WORDS, _NAME_CHARS = 4, 60  # more than this before a colon is a sentence, unless capitals say otherwise


class AddressedLine(NamedTuple):
    """A line split into a person's name and the text for them."""

    name: str
    text: str


def split_line(line: str, names: NameIndex, *, new: bool = False) -> AddressedLine:
    """Split `line` into its leading name and the rest. With `new`, existing names are ignored."""
    line = line.strip()
    if quoted := _split_quoted_name(line):
        return quoted
    found, end = ([], 0) if new else names.match_prefix(line)
    if found:
        # “Lin's mother is ill” and 小林的妈妈病了 need their subject.
        is_possessive = line[end : end + 2].lower().startswith(("'s", "’s", "的", "嘅"))
        return AddressedLine(line[:end], line if is_possessive else _strip_separator(line[end:]))
    colon = _COLON.search(line, 0, _NAME_CHARS + 3)
    before = line[: colon.start()].strip() if colon else ""
    if colon and _could_be_name(before):
        return AddressedLine(before, line[colon.end() :].strip())
    first = re.match(r"[^\s，]*", line)
    end = first.end() if first else 0
    return AddressedLine(line[:end].rstrip(","), _strip_separator(line[end:]))


def _could_be_name(before: str) -> bool:
    words = before.split()
    is_titled = bool(words) and all(word[0].isupper() or word in _PARTICLES for word in words)
    return (0 < len(words) <= _NAME_WORDS or is_titled) and not re.search(r"[，。！？!?；;]|://|\d[:：]\d", before)


def _split_quoted_name(line: str) -> AddressedLine | None:
    closing = _QUOTES.get(line[:1])
    if not closing:
        return None
    # An apostrophe inside a name, as in 'Pat O'Neil', does not close it.
    end = re.compile(rf"{closing}(?![a-zA-Z])").search(line, 2)
    return AddressedLine(line[1 : end.start()].strip(), _strip_separator(line[end.end() :])) if end else None


def _strip_separator(rest: str) -> str:
    """`rest` without the colon or comma that separated it from the name."""
    return re.sub(r"^(?:[:：,，]|\s+[:：](?=\s))", "", rest).strip()
