"""One mind's sentence vectors: kept in the index, held as one matrix. Needs the embeddings extra."""

import zlib
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from ...search.encoder import Floats
from ...search.fts_table import FtsTable

_MIN_COSINE = 0.3  # unrelated sentences score up to about this


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode())


class VectorIndex:
    """The vector of each memory that has one, and the texts that still wait for theirs."""

    def __init__(self, width: int) -> None:
        self.pending: dict[int, str] = {}
        self._rows: dict[int, int] = {}
        self._stamps: dict[int, int] = {}
        self._matrix: Floats = np.zeros((0, width), np.float32)

    def update(self, fresh: Mapping[int, str], gone: Iterable[int] = ()) -> None:
        """Note new and changed texts, and memories that are gone."""
        changed = {doc: text for doc, text in fresh.items() if self._stamps.get(doc) != _checksum(text)}
        for doc in (*gone, *fresh):
            self.pending.pop(doc, None)
        for doc in (*gone, *changed):
            if self._stamps.pop(doc, None) is not None:
                self._matrix[self._rows[doc]] = 0
        self.pending.update(changed)

    def restore(self, fts: FtsTable) -> None:
        """Give the index the vectors that it lost in a rebuild."""
        if fts.count_vectors() < len(self._stamps):
            halves = self._matrix.astype("<f2")
            fts.save_vectors((doc, stamp, halves[self._rows[doc]].tobytes()) for doc, stamp in self._stamps.items())

    def load(self, fts: FtsTable) -> None:
        """Load the pending vectors that the index has."""
        size = self._matrix.shape[1] * 2
        for doc, stamp, vector in fts.read_vectors(self.pending):
            if stamp == _checksum(self.pending[doc]) and len(vector) == size:
                self._set_vector(doc, stamp, vector)

    def save(self, fts: FtsTable, texts: Mapping[int, str], vectors: Floats) -> None:
        """Store the `vectors` that were made from `texts`, except where a text has changed meanwhile."""
        rows = [
            (doc, _checksum(text), vector.tobytes())
            for (doc, text), vector in zip(texts.items(), vectors.astype("<f2"), strict=True)
            if self.pending.get(doc) == text
        ]
        fts.save_vectors(rows)
        for row in rows:
            self._set_vector(*row)

    def compare(self, vector: Floats) -> "CosineScores":
        """Every memory's closeness to `vector`."""
        return CosineScores(list(self._rows), self._rows, self._matrix[: len(self._rows)] @ vector)

    def _set_vector(self, doc: int, stamp: int, vector: bytes) -> None:
        row = self._rows.setdefault(doc, len(self._rows))
        if row == len(self._matrix):
            room = np.zeros((max(len(self.pending), row // 4, 64), self._matrix.shape[1]), np.float32)
            self._matrix = np.concatenate([self._matrix, room])
        self._matrix[row] = np.frombuffer(vector, "<f2")
        self._stamps[doc] = stamp
        del self.pending[doc]


class CosineScores:
    """Cosines to one question. A memory without a vector has 0."""

    def __init__(self, docs: Sequence[int], rows: Mapping[int, int], cosines: Floats) -> None:
        self._docs, self._rows, self._cosines = docs, rows, cosines

    def nearest(self, count: int) -> list[int]:
        """The memories that are close enough to be results without sharing a word, the closest first."""
        (rows,) = np.nonzero(self._cosines > _MIN_COSINE)
        best: list[int] = rows[np.argsort(-self._cosines[rows])[:count]].tolist()
        return [self._docs[row] for row in best]

    def of(self, docs: Iterable[int]) -> dict[int, float]:
        """The closeness of these memories, from 0 to 1."""
        return {doc: max(float(self._cosines[self._rows[doc]]), 0.0) if doc in self._rows else 0.0 for doc in docs}
