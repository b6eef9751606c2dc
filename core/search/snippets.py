"""The piece of a text that shows why it was found: plain text, with the places that matched."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, compress, count

from ..text.strings import to_printable_line
from ..text.tokens import split_at_tokens, to_term
from .query import QueryTerm

Ranges = tuple[tuple[int, int], ...]

_CHARS = 160
_LEAD_CHARS = 24  # short, so that the match is still in sight in a narrow row of wide characters
_WINDOW_TOKENS = 20
_PIECE_CHARS = 300
_ONWARD_CHARS = 1_500
_SPACE = re.compile(r"\s")
_GAP = re.compile(r"[\s，。！？；]")


class Highlighter:
    """Finds one query's terms in the texts of its hits."""

    def __init__(self, query_terms: Sequence[QueryTerm]) -> None:
        @cache
        def list_terms_starting_at(token: str) -> list[QueryTerm]:
            return [term for term in query_terms if term.can_start_at(token)]

        self._term_count, self._list_terms_starting_at = len(query_terms), list_terms_starting_at

    def find_ranges(self, text: str) -> Ranges:
        """The `(start, end)` of each match in a short `text`, in order and never overlapping."""
        parts = split_at_tokens(text)
        ends = list(accumulate(map(len, parts)))
        merged: list[tuple[int, int]] = []
        for at, term in self._find_terms(parts[1::2]):
            start, end = ends[2 * at], ends[2 * (at + len(term.terms)) - 1]
            if merged and start <= merged[-1][1]:
                merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
            else:
                merged.append((start, end))
        return tuple(merged)

    def make_snippet(self, text: str) -> str:
        """One printable line of `text`, around the place where most query terms stand together."""
        at = self._find_best_offset(text)
        start = at - _LEAD_CHARS if at > _LEAD_CHARS * 2 else 0
        if start and (space := _SPACE.search(text, start, at)):
            start = space.end()
        line = to_printable_line(text[start : start + _CHARS * 4])
        if len(line) > _CHARS:
            line = line[: max(line.rfind(" ", _CHARS - _LEAD_CHARS, _CHARS), 0) or _CHARS] + "…"
        elif text[start + _CHARS * 4 :].strip():
            line += "…"
        return "…" + line if start else line

    def _find_best_offset(self, text: str) -> int:
        """Reads piece by piece, and stops where all terms stand together, or a little after the first of them."""
        best_count = place = start = 0
        stop = len(text)
        while start < stop:
            gap = _GAP.search(text, start + _PIECE_CHARS)
            piece = text[start : gap.end() if gap else None]
            parts = split_at_tokens(piece)
            found = self._find_terms(parts[1::2])
            for index, (first, _) in enumerate(found):
                near = {term for _, term in found[index : bisect_left(found, (first + _WINDOW_TOKENS,))]}
                if len(near) > best_count:
                    best_count, place = len(near), start + sum(map(len, parts[: 2 * first + 1]))
                    stop = min(stop, start + _ONWARD_CHARS)
                    if best_count == self._term_count:
                        return place
            start += len(piece)
        return place

    def _find_terms(self, tokens: list[str]) -> list[tuple[int, QueryTerm]]:
        """Each occurrence of a query term, in order, after the index of its first token."""
        starting = list(map(self._list_terms_starting_at, tokens))
        return [
            (at, term)
            for at in compress(count(), starting)
            for term in starting[at]
            if len(term.terms) == 1 or tuple(map(to_term, tokens[at : at + len(term.terms)])) == term.terms
        ]
