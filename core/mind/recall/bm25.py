"""BM25 scores for each clue of a question, from the counts of one mind alone."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from ...search.fts_table import FtsTable
from .corpus import Corpus
from .question import Clue

_K1 = 1.2
_B = 0.5
_PREFIX_SHARE = 0.5  # a longer or shorter form of the word: paint, painter
_SYNONYM_SHARE = 0.7
_PREFIX_LETTERS = 4
_MAX_MATCHES = 6_000  # matches read for one question; past it the commonest clues, which say least, are left out


class ClueScores(NamedTuple):
    """One clue: what a plain match of it is worth, and what each memory that holds it gets."""

    clue: Clue
    full_score: float
    by_doc: dict[int, float]


def idf(count: int, total: int) -> float:
    """The inverse document frequency of a term that `count` of `total` documents hold."""
    return math.log(1 + (max(total - count, 0) + 0.5) / (count + 0.5))


def score_clues(
    fts: FtsTable, corpus: Corpus[Any], clues: Sequence[Clue], budget: int = _MAX_MATCHES, *, exact: bool = False
) -> list[ClueScores]:
    """The scores for `clues`, the rarest first. With `exact`, other words for a clue do not count."""
    sizes, total = corpus.sizes, len(corpus.sizes)
    flat, slope = _K1 * (1 - _B), _K1 * _B / corpus.mean_size
    counts = {c: max([fts.count(c.terms), *(len(corpus.by_entity.get(e, ())) for e in c.entities)]) for c in clues}
    found: list[ClueScores] = []
    spent = 0
    for clue in sorted(clues, key=counts.__getitem__):
        if spent and spent + counts[clue] > budget:
            break
        by_doc: dict[int, float] = {}
        for share, times in islice(_find_variants(fts, corpus, clue), 1 if exact else None):
            if by_doc and spent + len(times) > budget:
                continue
            spent += len(times)
            if by_doc:
                times = {doc: n for doc, n in times.items() if doc not in by_doc}
            # Another process may have indexed memories that this one has not read yet. They have no size.
            known = list(map(sizes.get, times))
            full_score = share * clue.weight * idf(len(by_doc) + len(known) - known.count(None), total) * (_K1 + 1)
            scores = {
                doc: full_score * n / (n + flat + slope * size)
                for (doc, n), size in zip(times.items(), known, strict=True)
                if size is not None
            }
            by_doc.update(scores)
        found.append(ClueScores(clue, clue.weight * idf(counts[clue] or len(by_doc) or 1, total), by_doc))
    return found


def _find_variants(fts: FtsTable, corpus: Corpus[Any], clue: Clue) -> Iterator[tuple[float, Mapping[int, int]]]:
    if clue.entities:
        by_entity = (doc for entity in clue.entities for doc in corpus.by_entity.get(entity, ()))
        yield 1.0, dict.fromkeys([*by_entity, *fts.find_docs(clue.terms)], 1)
        return
    yield 1.0, fts.find_docs(clue.terms)
    for other in clue.synonyms():
        yield _SYNONYM_SHARE, fts.find_docs(other)
    word = clue.terms[0]
    if len(word) >= _PREFIX_LETTERS and word.isalpha():
        yield _PREFIX_SHARE, fts.find_docs_by_prefix(word)
        for size in range(len(word) - 1, max(_PREFIX_LETTERS, len(word) - 4) - 1, -1):
            yield _PREFIX_SHARE, fts.find_docs([word[:size]])
