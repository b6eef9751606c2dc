"""Search over every kind of record, and recall of a mind's memories."""

import sqlite3
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import MuseError, NotFoundError, StoreError
from ..mind.memory.records import Memory
from ..mind.recall import embedding_model
from ..mind.recall.question import Question
from ..mind.recall.retriever import RecallResult, Retriever, SimilarMemory, round_scores
from ..people.records import Person
from ..store import Record, Table
from ..store.storage import AREAS
from .database import IndexDatabase
from .documents import collect_names, is_searchable
from .hits import Hit, Match, build_hits, find_matches, load_ranked
from .indexer import TableIndexer
from .query import QueryTerm, parse_query, split_names

if TYPE_CHECKING:
    from ..companion import Companion
    from ..mind.recall.encoder import Encoder, Floats
    from ..mind.recall.vectors import VectorIndex

T = TypeVar("T")

_EMBED_AT_ONCE = 128
_EMBED_WHILE_ASKED = 2_000  # a longer backlog would hold up a question for minutes, so it waits for `warm`


class Search:
    """Reads the store and keeps the index in step with it. Writers never call this. Threads may share it."""

    def __init__(self, muse: "Companion") -> None:
        self._muse = muse
        self._store = muse.store
        self._index = IndexDatabase(muse.store.cache / "search.sqlite")
        self._sources: dict[tuple[str, type], TableIndexer] = {}
        self._recollections: dict[str, Retriever] = {}

    def kinds(self) -> list[str]:
        """The kinds of record that can be found."""
        return [table.kind.stored_as.noun for table in self._tables(self._muse.mind_name)]

    def find(
        self,
        words: str,
        limit: int | None = 20,
        kinds: Collection[str] | None = None,
        *,
        skipped: list[StoreError] | None = None,
    ) -> list[Hit]:
        """The records that hold all of `words`, the best first. Of the minds, only the current one is searched.

        A damaged area is passed over and its error added to `skipped`; if no other area was asked for, it is raised.
        """
        return self._find(words, limit, kinds, skipped, build_hits)

    def records(self, words: str, limit: int, kinds: Collection[str]) -> list[Record]:
        """What `find` finds, as stored records: for a caller that shows no snippets."""
        return self._find(words, limit, kinds, None, lambda ranked, _: (record for _, record in ranked))

    def _find(
        self,
        words: str,
        limit: int | None,
        kinds: Collection[str] | None,
        skipped: list[StoreError] | None,
        shown: Callable[[Iterable[tuple[Match, Record]], list[QueryTerm]], Iterable[T]],
    ) -> list[T]:
        mind, wanted = self._muse.mind_name, parse_query(words)
        tables = self._tables(mind) if kinds is None else self._tables_of(kinds)
        if not wanted or (limit is not None and limit < 1):
            return []
        damaged: dict[str, StoreError] = {}

        def look(connection: sqlite3.Connection, wanted: list[QueryTerm]) -> list[T]:
            found: list[Match] = []
            for source in map(self._source, tables):
                try:
                    if source.table.area not in damaged and (shelf := source.shelf(connection)):
                        found += find_matches(shelf, source, wanted, limit)
                except StoreError as error:
                    damaged[source.table.area] = error
            return list(shown(islice(load_ranked(found, mind), limit), wanted))

        hits = self._use(partial(look, wanted=wanted))
        if not hits and (looser := self._looser(wanted)) not in ([], wanted):
            hits = self._use(partial(look, wanted=looser))
        if damaged and all(table.area in damaged for table in tables):
            raise next(iter(damaged.values()))
        if skipped is not None:
            skipped += damaged.values()
        return hits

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
        """The memories that best answer `query`, among those that `keep` lets through.

        Memories under `confidence_threshold` are dropped; in `shadow_mode` they are only marked.
        `recency_boost` is what a memory from today gains, where a full match of the words is worth 1.
        """
        mind = mind or self._muse.mind_name
        held = self._recollection(mind)

        def read() -> Question:
            return held.question(query, self._muse.mind(mind).subjects.names(held.layout.about))

        meant = None
        if self._muse.settings.mind.embeddings:
            topic = self._use(lambda _: held.follow() or read().topic)
            meant = self._embed(held, _EMBED_WHILE_ASKED, topic)

        def rank(connection: sqlite3.Connection) -> RecallResult:
            held.follow()
            if not (shelf := held.source.shelf(connection)) or not query.strip():
                return RecallResult([])
            question, meaning = read(), None if meant is None else held.vectors and held.vectors.closeness(meant)
            ranked = held.ranked(shelf, question, meaning, limit, keep, recency_boost)
            under = sum(found.confidence < confidence_threshold for found in ranked[:limit])
            kept = (found for found in ranked if shadow_mode or found.confidence >= confidence_threshold)
            return RecallResult([round_scores(found, confidence_threshold) for found in islice(kept, limit)], under)

        return self._use(rank)

    def similar(self, memory_id: str, *, mind: str | None = None, limit: int = 5) -> list[SimilarMemory]:
        """The memories whose words are most like this one's. It never needs the embedding model."""
        held = self._recollection(mind or self._muse.mind_name)

        def look(connection: sqlite3.Connection) -> list[SimilarMemory]:
            held.follow()
            memory, shelf = held.source.table.get(memory_id), held.source.shelf(connection)
            if not (memory and shelf):
                raise NotFoundError(f"There is no {memory_id}. Find its id with `mind recall WORDS`.")
            return held.similar(shelf, memory, limit)

        return self._use(look)

    def warm(self, mind: str | None = None) -> None:
        """Do now what the next search would have to: for a background thread. Searches go ahead between its steps.

        It raises nothing; what is wrong shows in the search that meets it.
        """
        mind = mind or self._muse.mind_name
        for table in self._tables(mind):
            with suppress(StoreError):
                self._use(self._source(table).warm)
        with suppress(MuseError):
            held = self._recollection(mind)
            self._use(lambda _: held.follow())
            if self._muse.settings.mind.embeddings and held.layout.memories:
                self._embed(held, None)

    def embeddings_status(self, mind: str | None = None) -> dict[str, Any]:
        """Whether recall uses embeddings, and how many memories have theirs. Downloads nothing."""
        held = self._recollection(mind or self._muse.mind_name)
        enabled = self._muse.settings.mind.embeddings
        shelf_count = (
            self._use(lambda sql: (shelf := held.source.shelf(sql)) and shelf.vector_count()) if enabled else 0
        )
        return {
            "enabled": enabled,
            "model": embedding_model.MODEL,
            "installed": embedding_model.is_installed(),
            "downloaded": enabled and embedding_model.is_downloaded(),
            "embedded": shelf_count or 0,
            "memories": len(held.source.table),
        }

    @cached_property
    def _encoder(self) -> "Encoder":
        return embedding_model.load_encoder()

    def _embed(self, held: Retriever, most: int | None, topic: str | None = None) -> "Floats | None":
        """Give the memories their vectors, the newest first; only one batch if more than `most` are waiting.

        Return the vector of `topic`, which goes through the model together with the last of them.
        """
        encoder = self._encoder

        def waiting(connection: sqlite3.Connection) -> "tuple[VectorIndex, dict[int, str]]":
            held.follow()
            vectors = held.start_vectors(encoder.width)
            if (vectors.waiting or most is None) and (shelf := held.source.shelf(connection)):
                vectors.take_from(shelf)
                if most is None:  # counting the kept ones takes milliseconds, which no question should pay
                    vectors.give_back(shelf)
            return vectors, {doc: vectors.waiting[doc] for doc in sorted(vectors.waiting)[-_EMBED_AT_ONCE:]}

        def keep(connection: sqlite3.Connection, texts: dict[int, str], made: Any) -> None:
            if held.vectors and (shelf := held.source.shelf(connection)):
                held.vectors.keep(shelf, texts, made)

        while True:
            vectors, texts = self._use(waiting)
            left = len(vectors.waiting) - len(texts)
            last = not left or (most is not None and left > most)
            asked = [topic] if last and topic is not None else []
            # The model runs outside the index's lock, so that other searches go on.
            made = encoder.encode([*texts.values(), *asked])
            if texts:
                self._use(partial(keep, texts=texts, made=made[: len(texts)]))
            if last:
                return made[-1] if asked else None

    def _use(self, work: Callable[[sqlite3.Connection], T]) -> T:
        def on_fresh_records(connection: sqlite3.Connection) -> T:
            # Records read before the file was opened may have been purged since, and must not get into a new index.
            if self._store.session.transaction is None:
                self._store.session.recheck_files()
            with self._store.reading():
                return work(connection)

        return self._index.use(on_fresh_records)

    def _tables(self, mind: str) -> list[Table[Any]]:
        areas = (*AREAS, self._store.table(Memory, mind).area)
        return [table for area in areas for table in self._store.tables(area) if is_searchable(table.kind)]

    def _tables_of(self, kinds: Collection[str]) -> list[Table[Any]]:
        """The tables of these kinds, each named in the singular or the plural."""
        tables = self._tables(self._muse.mind_name)
        names = [{table.kind.stored_as.noun, table.kind.stored_as.table} for table in tables]
        if unknown := set(kinds).difference(*names):
            raise MuseError(f"“{min(unknown)[:80]}” is not a kind of record. Use one of: {', '.join(self.kinds())}.")
        return [table for table, known_as in zip(tables, names, strict=True) if known_as.intersection(kinds)]

    def _looser(self, wanted: list[QueryTerm]) -> list[QueryTerm]:
        """What to look for when nothing holds `wanted`: no small words, and names apart from what follows them."""
        needed = [needle for needle in wanted if not needle.optional]
        if any(len(needle.terms) > 2 for needle in needed):
            with suppress(StoreError):
                return split_names(needed, self._store.table(Person).cached(collect_names))
        return needed

    def _source(self, table: Table[Any]) -> TableIndexer:
        return self._sources.setdefault((table.area, table.kind), TableIndexer(self._store, table))

    def _recollection(self, mind: str) -> Retriever:
        source = self._source(self._store.table(Memory, mind))
        return self._recollections.setdefault(mind, Retriever(source, self._store.clock))
