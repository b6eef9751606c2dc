"""The piece of a text that shows why it was found: plain text, with the places that matched."""

from collections.abc import Sequence
from itertools import islice

from ..text import printable
from .query import Needle
from .terms import spans, term, tokens

Ranges = tuple[tuple[int, int], ...]

_CHARS = 160
_LEAD_CHARS = 24  # short, so that the match is still in sight in a narrow row of wide characters
_WINDOW_TOKENS = 20
_PLACES = 50


def matches(text: str, wanted: Sequence[Needle]) -> Ranges:
    """The `(start, end)` of each match in a short `text`, in order and never overlapping."""
    where = [found.span() for found in spans(text)]
    written = [text[start:end] for start, end in where]
    stems = list(map(term, written))
    merged: list[tuple[int, int]] = []
    for start, end in sorted((where[p[0]][0], where[p[-1]][1]) for n in wanted for p in n.places(written, stems)):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return tuple(merged)


def snippet(text: str, wanted: Sequence[Needle]) -> str:
    """One printable line of `text`, around the place where most needles stand together."""
    text = " ".join(printable(text).split())
    at = _best_place(text, wanted) if len(text) > _LEAD_CHARS * 2 else 0
    start = at - _LEAD_CHARS if at > _LEAD_CHARS * 2 else 0
    if start:
        start = text.find(" ", start, at) + 1 or start
    end = start + _CHARS
    if end < len(text):
        end = max(text.rfind(" ", end - _LEAD_CHARS, end), 0) or end
    return ("…" if start else "") + text[start:end] + ("…" if end < len(text) else "")


def _best_place(text: str, wanted: Sequence[Needle]) -> int:
    written = tokens(text)
    stems = list(map(term, written))
    places = sorted((place[0], needle) for needle in wanted for place in islice(needle.places(written, stems), _PLACES))
    if not places:
        return 0

    def together(index: int) -> int:
        near = places[index : index + _WINDOW_TOKENS]
        return len({needle for at, needle in near if at < places[index][0] + _WINDOW_TOKENS})

    best = places[max(range(len(places)), key=together)][0]
    return next(islice(spans(text), best, None)).start()
