"""Searching a mind's memories: recall by a question, similar memories, and embeddings."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from ...errors import MuseError, NotFoundError, Remedy
from ...search import embedding_model
from ...search.documents import Owners
from ...search.index import SearchIndex
from ...settings import Settings
from ..memory.records import Memory
from .question import Question
from .retriever import RecallResult, Retriever, SimilarMemory, round_scores

if TYPE_CHECKING:
    from ...search.encoder import Encoder, Floats
    from .vectors import VectorIndex

_EMBED_BATCH = 128
_MAX_BACKLOG = 2_000  # a longer backlog would hold up a question for minutes, so it waits for `warm`


class MemorySearch:
    """Recall for every mind of a home. It keeps a `Retriever` for each between questions. Threads may share it."""

    def __init__(
        self,
        index: SearchIndex,
        settings: Settings,
        current_mind: Callable[[], str],
        subject_names: Callable[[str, Iterable[str]], Owners],
    ) -> None:
        """`subject_names(mind, ids)` gives the names and aliases of those subjects that the caller may see."""
        self._index = index
        self._use_embeddings = settings.mind.embeddings
        self._current_mind = current_mind
        self._subject_names = subject_names
        self._retrievers: dict[str, Retriever] = {}

    def recall(
        self,
        query: str,
        *,
        mind: str | None = None,
        limit: int = 10,
        keep: Callable[[Memory], bool] | None = None,
        confidence_threshold: float = 0.0,
        shadow_mode: bool = False,
        recency_boost: float = 0.0,
    ) -> RecallResult:
        """The memories that best answer `query`, among those that `keep` accepts.

        Memories under `confidence_threshold` are dropped; in `shadow_mode` they are only marked.
        `recency_boost` is what a memory from today gains, where a full match of the words is worth 1.
        """
        mind = mind or self._current_mind()
        retriever = self._retriever_for(mind)

        def parse() -> Question:
            retriever.sync()
            return retriever.parse(query, self._subject_names(mind, retriever.corpus.by_entity))

        vector = None
        if self._use_embeddings:
            vector = self._embed(retriever, _MAX_BACKLOG, self._index.run(lambda _: parse().topic))

        def rank(connection: sqlite3.Connection) -> RecallResult:
            if not (fts := retriever.indexer.sync(connection)) or not query.strip():
                return RecallResult([])
            question = parse()
            semantic = None if vector is None else retriever.vectors and retriever.vectors.compare(vector)
            drops_some = confidence_threshold > 0 and not shadow_mode
            ranked = retriever.rank(fts, question, semantic, limit, keep, recency_boost, with_spares=drops_some)
            under = sum(found.confidence < confidence_threshold for found in ranked[:limit])
            kept = (found for found in ranked if shadow_mode or found.confidence >= confidence_threshold)
            return RecallResult([round_scores(found, confidence_threshold) for found in islice(kept, limit)], under)

        return self._index.run(rank)

    def similar(self, memory_id: str, *, mind: str | None = None, limit: int = 5) -> list[SimilarMemory]:
        """The memories whose words are most like this one's. It never needs the embedding model."""
        retriever = self._retriever_for(mind)

        def find(connection: sqlite3.Connection) -> list[SimilarMemory]:
            retriever.sync()
            memory, fts = retriever.indexer.table.get(memory_id), retriever.indexer.sync(connection)
            if not (memory and fts):
                raise NotFoundError(f"There is no {memory_id}.", Remedy("mind recall WORDS", lead="Find its id with"))
            return retriever.find_similar(fts, memory, limit)

        return self._index.run(find)

    def warm(self, mind: str | None = None) -> None:
        """Index and embed the memories ahead of a recall: for a background thread. Searches run between its steps.

        It raises nothing; an error shows in the recall that meets it.
        """
        with suppress(MuseError):
            retriever = self._retriever_for(mind)
            self._index.run(retriever.indexer.warm)
            self._index.run(lambda _: retriever.sync())
            if self._use_embeddings and retriever.corpus.memories:
                self._embed(retriever, None)

    def embeddings_status(self, mind: str | None = None) -> dict[str, Any]:
        """Whether recall uses embeddings, and how many memories have theirs. Downloads nothing."""
        indexer, enabled = self._retriever_for(mind).indexer, self._use_embeddings

        def count(connection: sqlite3.Connection) -> int:
            fts = indexer.sync(connection)
            return fts.count_vectors() if fts else 0

        return {
            "enabled": enabled,
            "model": embedding_model.MODEL,
            "installed": embedding_model.is_installed(),
            "downloaded": enabled and embedding_model.is_downloaded(),
            "embedded": self._index.run(count) if enabled else 0,
            "memories": len(indexer.table),
        }

    @cached_property
    def _encoder(self) -> "Encoder":
        return embedding_model.load_encoder()

    def _embed(self, retriever: Retriever, max_backlog: int | None, topic: str | None = None) -> "Floats | None":
        """Embed the memories that have no vector, the newest first; only one batch if over `max_backlog` wait.

        Return the vector of `topic`, which goes through the model together with the last batch.
        """
        encoder = self._encoder

        def next_batch(connection: sqlite3.Connection) -> "tuple[VectorIndex, dict[int, str]]":
            retriever.sync()
            vectors = retriever.start_vectors(encoder.width)
            if (vectors.pending or max_backlog is None) and (fts := retriever.indexer.sync(connection)):
                vectors.load(fts)
                if max_backlog is None:  # counting the stored ones takes milliseconds, which no question should pay
                    vectors.restore(fts)
            return vectors, {doc: vectors.pending[doc] for doc in sorted(vectors.pending)[-_EMBED_BATCH:]}

        def save(connection: sqlite3.Connection, texts: dict[int, str], encoded: Any) -> None:
            if retriever.vectors and (fts := retriever.indexer.sync(connection)):
                retriever.vectors.save(fts, texts, encoded)

        while True:
            vectors, texts = self._index.run(next_batch)
            left = len(vectors.pending) - len(texts)
            is_last = not left or (max_backlog is not None and left > max_backlog)
            topics = [topic] if is_last and topic is not None else []
            # The model runs outside the index's lock, so that other searches go on.
            encoded = encoder.encode([*texts.values(), *topics])
            if texts:
                self._index.run(partial(save, texts=texts, encoded=encoded[: len(texts)]))
            if is_last:
                return encoded[-1] if topics else None

    def _retriever_for(self, mind: str | None) -> Retriever:
        mind, store = mind or self._current_mind(), self._index.store
        indexer = self._index.indexer_for(store.table(Memory, mind))
        return self._retrievers.setdefault(mind, Retriever(indexer, store.clock))
