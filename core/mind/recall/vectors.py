"""One mind's sentence vectors: kept in the index, held as one matrix. Needs the embeddings extra."""

import zlib
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from ...search.fts_table import FtsTable
from .encoder import Floats

_LEAST_CLOSENESS = 0.3  # unrelated sentences score up to about this


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode())


class VectorIndex:
    """The vector of each memory that has one, and the texts that still wait for theirs."""

    def __init__(self, width: int) -> None:
        self.waiting: dict[int, str] = {}
        self._rows: dict[int, int] = {}
        self._stamps: dict[int, int] = {}
        self._matrix: Floats = np.zeros((0, width), np.float32)

    def change(self, fresh: Mapping[int, str], gone: Iterable[int] = ()) -> None:
        """Note new and changed texts, and memories that are gone."""
        changed = {doc: text for doc, text in fresh.items() if self._stamps.get(doc) != _checksum(text)}
        for doc in (*gone, *fresh):
            self.waiting.pop(doc, None)
        for doc in (*gone, *changed):
            if self._stamps.pop(doc, None) is not None:
                self._matrix[self._rows[doc]] = 0
        self.waiting.update(changed)

    def give_back(self, shelf: FtsTable) -> None:
        """Give the index the vectors that it lost in a rebuild."""
        if shelf.vector_count() < len(self._stamps):
            halves = self._matrix.astype("<f2")
            shelf.keep_vectors((doc, stamp, halves[self._rows[doc]].tobytes()) for doc, stamp in self._stamps.items())

    def take_from(self, shelf: FtsTable) -> None:
        """Take the waiting vectors that the index has."""
        size = self._matrix.shape[1] * 2
        for doc, stamp, vector in shelf.vectors(self.waiting):
            if stamp == _checksum(self.waiting[doc]) and len(vector) == size:
                self._hold(doc, stamp, vector)

    def keep(self, shelf: FtsTable, texts: Mapping[int, str], vectors: Floats) -> None:
        """Keep the `vectors` that were made from `texts`, except where a text has changed meanwhile."""
        rows = [
            (doc, _checksum(text), vector.tobytes())
            for (doc, text), vector in zip(texts.items(), vectors.astype("<f2"), strict=True)
            if self.waiting.get(doc) == text
        ]
        shelf.keep_vectors(rows)
        for row in rows:
            self._hold(*row)

    def closeness(self, vector: Floats) -> "CosineScores":
        """Every memory's closeness to `vector`."""
        return CosineScores(list(self._rows), self._rows, self._matrix[: len(self._rows)] @ vector)

    def _hold(self, doc: int, stamp: int, vector: bytes) -> None:
        row = self._rows.setdefault(doc, len(self._rows))
        if row == len(self._matrix):
            room = np.zeros((max(len(self.waiting), row // 4, 64), self._matrix.shape[1]), np.float32)
            self._matrix = np.concatenate([self._matrix, room])
        self._matrix[row] = np.frombuffer(vector, "<f2")
        self._stamps[doc] = stamp
        del self.waiting[doc]


class CosineScores:
    """Cosines to one question. A memory without a vector has 0."""

    def __init__(self, docs: Sequence[int], rows: Mapping[int, int], cosines: Floats) -> None:
        self._docs, self._rows, self._cosines = docs, rows, cosines

    def nearest(self, count: int) -> list[int]:
        """The memories that are close enough to be results without sharing a word, the closest first."""
        (rows,) = np.nonzero(self._cosines > _LEAST_CLOSENESS)
        best: list[int] = rows[np.argsort(-self._cosines[rows])[:count]].tolist()
        return [self._docs[row] for row in best]

    def of(self, docs: Iterable[int]) -> dict[int, float]:
        """The closeness of these memories, from 0 to 1."""
        return {doc: max(float(self._cosines[self._rows[doc]]), 0.0) if doc in self._rows else 0.0 for doc in docs}
