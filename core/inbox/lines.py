"""The lines of a text file that hold words, each with a key that outlasts edits around it."""

import re
from collections import Counter
from collections.abc import Collection
from hashlib import blake2b
from typing import NamedTuple

from ..text.strings import fold_case, strip_bullet, strip_controls

_TICK = re.compile(r"^(?:\[[xX]\]|[☑☒✅✓✔])\s*")
_HEADING = re.compile(r"#{1,6}\s")
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n|[ \t]+.*\n)+---\n")
_COMPARED_CHARS = 300


class InboxLine(NamedTuple):
    """One line, without its bullet."""

    words: str
    key: str
    """A checksum of the words, and which of the file's equal lines it is."""
    is_ticked: bool


def read_lines(text: str, *, is_markdown: bool) -> list[InboxLine]:
    """The lines that hold a letter or a digit. Markdown's headings and front matter are left out."""
    seen, lines = Counter[str](), list[InboxLine]()
    for line in (_FRONT_MATTER.sub("", text) if is_markdown else text).splitlines():
        line = strip_controls(line).replace("\ufeff", "").strip()
        words, ticks = _TICK.subn("", strip_bullet(line))
        if any(map(str.isalnum, words)) and not (is_markdown and _HEADING.match(line)):
            seen[checksum := to_checksum(fold_case(words))] += 1
            lines.append(InboxLine(words, f"{checksum}.{seen[checksum]}", bool(ticks)))
    return lines


def extends_any(line: InboxLine, keys: Collection[str]) -> bool:
    """Whether `line` starts with the whole of one of the lines with these keys."""
    folded = fold_case(line.words)[:_COMPARED_CHARS]
    return bool(keys) and any(f"{to_checksum(folded[:end])}.1" in keys for end in range(1, len(folded)))


def to_checksum(text: str) -> str:
    """Twelve hexadecimal digits that stand for `text`."""
    return blake2b(text.encode(errors="surrogatepass"), digest_size=6).hexdigest()
