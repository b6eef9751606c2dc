"""Which memories hold each clue of a question, and how strongly: BM25, with the counts of one mind alone."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from .layout import Layout
from .question import Clue
from .shelf import Shelf

_SATURATION = 1.2
_LENGTH_SHARE = 0.5
_KIN_SHARE = 0.5  # a longer or shorter form of the word: paint, painter
_ALIKE_SHARE = 0.7
_KIN_LETTERS = 4
_BUDGET = 6_000  # matches read for one question; past it the commonest clues, which say least, are left out


class Evidence(NamedTuple):
    """One clue: what a plain match of it is worth, and what each memory that holds it gets."""

    clue: Clue
    worth: float
    held: dict[int, float]


def rarity(count: int, among: int) -> float:
    """How much it says that something is true of only `count` among so many."""
    return math.log(1 + (max(among - count, 0) + 0.5) / (count + 0.5))


def gather(
    shelf: Shelf, layout: Layout[Any], clues: Sequence[Clue], budget: int = _BUDGET, *, exact: bool = False
) -> list[Evidence]:
    """The evidence for `clues`, the rarest first. With `exact`, other words for a clue do not count."""
    sizes, among = layout.sizes, len(layout.sizes)
    flat, slope = _SATURATION * (1 - _LENGTH_SHARE), _SATURATION * _LENGTH_SHARE / layout.usual_size
    counts = {c: max([shelf.count(c.terms), *(len(layout.about.get(e, ())) for e in c.entities)]) for c in clues}
    found: list[Evidence] = []
    spent = 0
    for clue in sorted(clues, key=counts.__getitem__):
        if spent and spent + counts[clue] > budget:
            break
        held: dict[int, float] = {}
        for share, times in islice(_forms(shelf, layout, clue), 1 if exact else None):
            if held and spent + len(times) > budget:
                continue
            spent += len(times)
            # Another process may have indexed memories that this one has not read yet.
            others = [doc for doc in times if doc not in held and doc in sizes]
            worth = share * clue.weight * rarity(len(held) + len(others), among) * (_SATURATION + 1)
            held.update({doc: worth * times[doc] / (times[doc] + flat + slope * sizes[doc]) for doc in others})
        found.append(Evidence(clue, clue.weight * rarity(counts[clue] or len(held) or 1, among), held))
    return found


def _forms(shelf: Shelf, layout: Layout[Any], clue: Clue) -> Iterator[tuple[float, Mapping[int, int]]]:
    if clue.entities:
        about = (doc for entity in clue.entities for doc in layout.about.get(entity, ()))
        yield 1.0, dict.fromkeys([*about, *shelf.holding(clue.terms)], 1)
        return
    yield 1.0, shelf.holding(clue.terms)
    for other in clue.alike():
        yield _ALIKE_SHARE, shelf.holding(other)
    word = clue.terms[0]
    if len(word) >= _KIN_LETTERS and word.isalpha():
        yield _KIN_SHARE, shelf.holding_longer(word)
        for size in range(len(word) - 1, max(_KIN_LETTERS, len(word) - 4) - 1, -1):
            yield _KIN_SHARE, shelf.holding([word[:size]])
