"""Patterns of words, in English and Chinese, that point to a kind."""

import re
from functools import cache
from typing import NamedTuple

NAME_START, NAME_REST = "\x01", "\x02"


class KindCue(NamedTuple):
    """Two patterns over a folded sentence. `@` in either stands for a known person's name, as `Sentence.marked` has it.

    The Chinese one is compiled only when a sentence needs it, since a command's time goes mostly to compiling.
    """

    english: str = ""
    chinese: str = ""

    def search(self, text: str) -> re.Match[str] | None:
        """The first match of either pattern."""
        if self.chinese and not text.isascii() and (found := _compile(self.chinese).search(text)):
            return found
        has_english = text.isascii() or re.search("[a-z]", text)
        return _compile(self.english).search(text) if self.english and has_english else None


@cache
def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.replace("@", f"(?:{NAME_START}{NAME_REST}*+)"), re.ASCII)
