"""Which memories hold each clue of a question, and how strongly: BM25, with the counts of one mind alone."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from ...search.fts_table import FtsTable
from .corpus import Corpus
from .question import Clue

_SATURATION = 1.2
_LENGTH_SHARE = 0.5
_PREFIX_SHARE = 0.5  # a longer or shorter form of the word: paint, painter
_SYNONYM_SHARE = 0.7
_PREFIX_LETTERS = 4
_BUDGET = 6_000  # matches read for one question; past it the commonest clues, which say least, are left out


class ClueScores(NamedTuple):
    """One clue: what a plain match of it is worth, and what each memory that holds it gets."""

    clue: Clue
    worth: float
    held: dict[int, float]


def idf(count: int, among: int) -> float:
    """How much it says that something is true of only `count` among so many."""
    return math.log(1 + (max(among - count, 0) + 0.5) / (count + 0.5))


def score_clues(
    shelf: FtsTable, layout: Corpus[Any], clues: Sequence[Clue], budget: int = _BUDGET, *, exact: bool = False
) -> list[ClueScores]:
    """The evidence for `clues`, the rarest first. With `exact`, other words for a clue do not count."""
    sizes, among = layout.sizes, len(layout.sizes)
    flat, slope = _SATURATION * (1 - _LENGTH_SHARE), _SATURATION * _LENGTH_SHARE / layout.usual_size
    counts = {c: max([shelf.count(c.terms), *(len(layout.about.get(e, ())) for e in c.entities)]) for c in clues}
    found: list[ClueScores] = []
    spent = 0
    for clue in sorted(clues, key=counts.__getitem__):
        if spent and spent + counts[clue] > budget:
            break
        held: dict[int, float] = {}
        for share, times in islice(_find_variants(shelf, layout, clue), 1 if exact else None):
            if held and spent + len(times) > budget:
                continue
            spent += len(times)
            # Another process may have indexed memories that this one has not read yet.
            others = [doc for doc in times if doc not in held and doc in sizes]
            worth = share * clue.weight * idf(len(held) + len(others), among) * (_SATURATION + 1)
            held.update({doc: worth * times[doc] / (times[doc] + flat + slope * sizes[doc]) for doc in others})
        found.append(ClueScores(clue, clue.weight * idf(counts[clue] or len(held) or 1, among), held))
    return found


def _find_variants(shelf: FtsTable, layout: Corpus[Any], clue: Clue) -> Iterator[tuple[float, Mapping[int, int]]]:
    if clue.entities:
        about = (doc for entity in clue.entities for doc in layout.about.get(entity, ()))
        yield 1.0, dict.fromkeys([*about, *shelf.holding(clue.terms)], 1)
        return
    yield 1.0, shelf.holding(clue.terms)
    for other in clue.alike():
        yield _SYNONYM_SHARE, shelf.holding(other)
    word = clue.terms[0]
    if len(word) >= _PREFIX_LETTERS and word.isalpha():
        yield _PREFIX_SHARE, shelf.holding_longer(word)
        for size in range(len(word) - 1, max(_PREFIX_LETTERS, len(word) - 4) - 1, -1):
            yield _PREFIX_SHARE, shelf.holding([word[:size]])
