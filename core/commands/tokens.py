"""Splitting a typed line into tokens that keep their quotes and spacing."""

import re
from collections.abc import Sequence
from typing import NamedTuple

# A quote counts only around whole words, so apostrophes and inch marks are text.
_WORD = r"""(?s)"((?:\\.|[^"\\])*)"(?=\s|$)|“([^”]*)”(?=\s|$)|'([^']*)'(?=\s|$)|\S+"""


class Token(NamedTuple):
    """One word or quoted argument."""

    value: str
    raw: str
    """As typed, quotes included."""
    gap: str
    """The white space before it."""
    quoted: bool


def tokenize_line(line: str) -> list[Token]:
    """The words of a palette line."""
    tokens: list[Token] = []
    end = 0
    for match in re.finditer(_WORD, line):
        value = match[match.lastindex or 0]
        if match.lastindex == 1:
            value = re.sub(r'\\(["\\])', r"\1", value)
        tokens.append(Token(value, match[0], line[end : match.start()], bool(match.lastindex)))
        end = match.end()
    return tokens


def tokenize_argv(argv: Sequence[str]) -> list[Token]:
    """The shell's arguments. One that holds a space, or nothing, must have been quoted."""
    return [Token(value, value, " ", len(value.split()) != 1) for value in argv]


def join_tokens(tokens: Sequence[Token]) -> str:
    """Free text as it was typed. Quotes around the whole of it are not part of it."""
    if len(tokens) == 1:
        return tokens[0].value
    return "".join(token.gap + token.raw for token in tokens).strip()
