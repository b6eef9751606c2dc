"""Patterns of words, in English and Chinese, that point to a kind."""

import re
from functools import cache
from typing import NamedTuple

from ..text.patterns import is_worth_trying

NAME_START, NAME_REST = "\x01", "\x02"


class KindCue(NamedTuple):
    """Two patterns over a folded sentence. `@` in either stands for a known person's name, as `Sentence.marked` has it.

    Each is compiled only when a sentence may match it, since a command's time goes mostly to compiling.
    """

    english: str = ""
    chinese: str = ""

    def search(self, text: str) -> re.Match[str] | None:
        """The first match of either pattern."""
        if self.chinese and not text.isascii() and (found := _search(self.chinese, text)):
            return found
        has_english = text.isascii() or re.search("[a-z]", text)
        return _search(self.english, text) if self.english and has_english else None


def _search(pattern: str, text: str) -> re.Match[str] | None:
    pattern = _expand_names(pattern)
    return _compile(pattern).search(text) if is_worth_trying(pattern, text) else None


@cache
def _expand_names(pattern: str) -> str:
    return pattern.replace("@", f"(?:{NAME_START}{NAME_REST}*+)")


@cache
def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII)
