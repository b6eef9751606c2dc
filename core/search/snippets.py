"""The piece of a text that shows why it was found: plain text, with the places that matched."""

import re
from collections.abc import Sequence
from itertools import islice

from ..text.strings import strip_controls
from ..text.tokens import find_tokens, to_term, tokenize
from .query import QueryTerm

Ranges = tuple[tuple[int, int], ...]

_CHARS = 160
_LEAD_CHARS = 24  # short, so that the match is still in sight in a narrow row of wide characters
_WINDOW_TOKENS = 20
_PLACES = 8
_PIECE_CHARS = 300
_ONWARD_CHARS = 1_500
_SPACE = re.compile(r"\s")
_GAP = re.compile(r"[\s，。！？；]")


def find_match_ranges(text: str, query_terms: Sequence[QueryTerm]) -> Ranges:
    """The `(start, end)` of each match in a short `text`, in order and never overlapping."""
    where = [found.span() for found in find_tokens(text)]
    written = [text[start:end] for start, end in where]
    stems = list(map(to_term, written))
    merged: list[tuple[int, int]] = []
    for start, end in sorted(
        (where[p[0]][0], where[p[-1]][1]) for n in query_terms for p in n.find_spans(written, stems)
    ):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return tuple(merged)


def make_snippet(text: str, query_terms: Sequence[QueryTerm]) -> str:
    """One printable line of `text`, around the place where most query terms stand together."""
    at = _find_best_offset(text, query_terms)
    start = at - _LEAD_CHARS if at > _LEAD_CHARS * 2 else 0
    if start and (space := _SPACE.search(text, start, at)):
        start = space.end()
    line = " ".join(strip_controls(text[start : start + _CHARS * 4]).split())
    if len(line) > _CHARS:
        line = line[: max(line.rfind(" ", _CHARS - _LEAD_CHARS, _CHARS), 0) or _CHARS] + "…"
    elif text[start + _CHARS * 4 :].strip():
        line += "…"
    return "…" + line if start else line


def _find_best_offset(text: str, query_terms: Sequence[QueryTerm]) -> int:
    """Reads piece by piece, and stops at one that holds every term, or a little after the first that holds any."""
    best_count = place = start = 0
    stop = len(text)
    while start < stop and best_count < len(query_terms):
        gap = _GAP.search(text, start + _PIECE_CHARS)
        piece = text[start : gap.end() if gap else None]
        written = tokenize(piece)
        stems = list(map(to_term, written))
        found = [(each[0], term) for term in query_terms for each in islice(term.find_spans(written, stems), _PLACES)]
        for first, _ in sorted(found):
            if (count := len({term for at, term in found if 0 <= at - first < _WINDOW_TOKENS})) > best_count:
                best_count, place = count, start + next(islice(find_tokens(piece), first, None)).start()
                stop = min(stop, start + _ONWARD_CHARS)
        start += len(piece)
    return place
