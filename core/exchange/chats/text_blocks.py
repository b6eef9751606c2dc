"""Chats as plain text: a header line, then the message's lines until the next header."""

import re
from collections.abc import Iterable, Iterator

from ..source import ImportSource

HEADER_CHARS = 300
BODY_LINES = 200
"""How many lines of a message are read."""


def first_lines(source: ImportSource, count: int = 6) -> list[str]:
    """The first lines that are not blank, by which a layout is recognised."""
    return [line.strip()[:HEADER_CHARS] for line in source.head[:8_000].split("\n") if line.strip()][:count]


def match_headers(lines: Iterable[str], header: re.Pattern[str]) -> Iterator[re.Match[str]]:
    """The lines that fit `header`."""
    return (match for line in lines if len(line) < HEADER_CHARS and (match := header.match(line.strip())))


def is_blank_separated(source: ImportSource, header: re.Pattern[str]) -> bool:
    """Whether blank lines separate the messages, so that a line without one above it is no header."""
    lines = source.head.split("\n")
    after_blank = [not lines[n - 1].strip() for n in range(1, len(lines)) if any(match_headers([lines[n]], header))]
    return 2 * sum(after_blank) >= len(after_blank)


def split_messages(
    lines: Iterable[str], header: re.Pattern[str], *, spaced: bool
) -> Iterator[tuple[int, re.Match[str], str]]:
    """Each message's line number, header and body."""
    start, current, body, blank = 0, None, list[str](), True
    for number, raw in enumerate(lines, 1):
        line = raw.strip()
        if line and (blank or not spaced or not current) and len(line) < HEADER_CHARS and (match := header.match(line)):
            if current:
                yield start, current, "\n".join(body)
            start, current, body = number, match, []
        elif line and len(body) < BODY_LINES:
            body.append(line)
        blank = not line
    if current:
        yield start, current, "\n".join(body)
