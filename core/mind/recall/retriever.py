"""Retrieving one mind's memories: the ranking, with texture and age to break near-ties."""

import math
from collections.abc import Callable
from heapq import heappushpop, nlargest
from typing import TYPE_CHECKING

import msgspec

from ...clock import Clock
from ...search.documents import Owners
from ...search.fts_table import FtsTable
from ...search.indexer import TableIndexer, diff_records
from ..memory.records import Memory
from ..memory.successors import follow_successors
from .bm25 import score_clues
from .corpus import Corpus
from .question import EntityMatcher, Question, extract_clues, parse_question
from .ranking import MOST_DETAIL, MemoryScore, Ranking, SemanticScores

if TYPE_CHECKING:
    from .vectors import VectorIndex

# Steps up or down from the default texture, each worth a hundredth of a full match of the words.
_STEP = 0.01
_GRIP = {"iron": 2, "strong": 1, "loose": -1, "dormant": -2}
_SALIENCE = {"foundational": 1, "background": -0.5, "archive": -1}
_VIVIDNESS = {"crystalline": 0.5, "soft": -0.5, "fragmentary": -1, "faded": -1.5}
_PHASE = {"active": 0.5, "processing": 0.5, "metabolized": -0.5}
_MOST_TEXTURE = _STEP * sum(max(steps.values()) for steps in (_GRIP, _SALIENCE, _VIVIDNESS, _PHASE))
_HALF_LIFE_DAYS = 30
_ROUNDING = 1e-6

_SIMILAR_CHARS = 1_000
_SIMILAR_BUDGET = 2_000


class RecalledMemory(msgspec.Struct, frozen=True, kw_only=True):
    """A memory that answers a question. `parts` sum to `score`; `confidence` runs from 0 to 1."""

    memory: Memory
    score: float
    confidence: float
    parts: dict[str, float]
    below_threshold: bool = False


class RecallResult(msgspec.Struct, frozen=True):
    """The best memories first, and how many of the best fell under the confidence threshold."""

    results: list[RecalledMemory]
    below_threshold: int = 0


class SimilarMemory(msgspec.Struct, frozen=True):
    """A memory like another one: 1 means the same words, 0 none in common."""

    memory: Memory
    likeness: float


class Retriever:
    """Ranks one mind's memories. It keeps their corpus and vectors in memory between questions."""

    def __init__(self, indexer: TableIndexer, clock: Clock) -> None:
        self.indexer = indexer
        self.corpus = Corpus[Memory]()
        self.vectors: VectorIndex | None = None
        self._clock = clock
        self._seen: list[Memory] = []
        self._names: tuple[Owners, EntityMatcher] = {}, EntityMatcher({})

    def sync(self) -> None:
        """Update the corpus and the vectors with what has changed in the store."""
        now = self.indexer.records()
        if now is self._seen:
            return
        changed, removed = diff_records(self._seen, now)
        fresh, gone = {memory.number: memory for memory in changed}, [memory.number for memory in removed]
        self.corpus.update(fresh, gone)
        if self.vectors:
            self.vectors.update({doc: memory.content for doc, memory in fresh.items()}, gone)
        self._seen = now

    def start_vectors(self, width: int) -> "VectorIndex":
        """This mind's vectors, which from now on follow the store too."""
        if self.vectors is None:
            from .vectors import VectorIndex

            self.vectors = VectorIndex(width)
            self.vectors.update({doc: memory.content for doc, memory in self.corpus.memories.items()})
        return self.vectors

    def parse(self, text: str, names: Owners) -> Question:
        """Parse `text`, given the names of the entities that the memories are about."""
        if names != self._names[0]:
            self._names = names, EntityMatcher(names)
        return parse_question(text, self._names[1], self._clock.today())

    def rank(
        self,
        fts: FtsTable,
        question: Question,
        semantic: SemanticScores | None,
        count: int,
        keep: Callable[[Memory], bool] | None,
        recency_boost: float,
        *,
        with_spares: bool = True,
    ) -> list[RecalledMemory]:
        """At least the best `count` memories that `keep` accepts, the best first.

        Without `with_spares` it is quicker, but good ones may be missing after the first `count`.
        """
        memories, now = self.corpus.memories, self._clock.utc()
        with fts.reading():
            clue_scores = score_clues(fts, self.corpus, question.clues)
        ranking = Ranking(self.corpus, question, clue_scores, self._clock.zone, semantic)

        def recency(doc: int) -> float:
            days = max((now - memories[doc].at).total_seconds() / 86_400, 0)
            return (_STEP + recency_boost) * 0.5 ** (days / _HALF_LIFE_DAYS)

        def allowed(doc: int) -> bool:
            return keep is None or keep(memories[doc])

        def complete(each: MemoryScore) -> MemoryScore:
            doc, parts, _ = each
            parts["detail"] = ranking.score_detail(doc)
            parts["texture"], parts["recency"] = _score_texture(memories[doc]), recency(doc)
            return each

        scored = ranking.score(count, allowed if keep else None, recency if recency_boost else None)
        if with_spares:
            scored = list(map(complete, scored))
        else:
            most_gain = MOST_DETAIL + _MOST_TEXTURE + _STEP + abs(recency_boost)
            scored = self._complete_contenders(scored, count, complete, most_gain)
        # Rounded, so that a tie goes to the newer memory however a Python adds floats.
        scored.sort(
            key=lambda each: (round(sum(each.parts.values()), 9), memories[each.doc].at, each.doc), reverse=True
        )
        ranked = [
            RecalledMemory(memory=memories[doc], score=sum(parts.values()), confidence=confidence, parts=parts)
            for doc, parts, confidence in scored
        ]
        return self._lift_successors(ranked, keep) if any(each.memory.superseded_by for each in ranked) else ranked

    def _complete_contenders(
        self, scored: list[MemoryScore], count: int, complete: Callable[[MemoryScore], MemoryScore], most_gain: float
    ) -> list[MemoryScore]:
        """Complete each score that `most_gain` could put in the best `count`, or that `_lift_successors` reads."""
        memories = self.corpus.memories
        superseded = [memories[each.doc] for each in scored if memories[each.doc].superseded_by]
        linked = {each.number for old in superseded for each in (old, *follow_successors(old, self.indexer.table.get))}
        completed: list[MemoryScore] = []
        best = [-math.inf] * min(max(count, 1), len(scored))  # a heap
        for each in sorted(scored, key=lambda each: sum(each.parts.values()), reverse=True):
            if sum(each.parts.values()) + most_gain + _ROUNDING >= best[0] or each.doc in linked:
                completed.append(complete(each))
                heappushpop(best, sum(each.parts.values()))
        return completed

    def _lift_successors(
        self, ranked: list[RecalledMemory], keep: Callable[[Memory], bool] | None
    ) -> list[RecalledMemory]:
        """Put each superseded memory's successors just above it, even those that share no word with the question."""
        best = {each.memory.id: each for each in ranked}
        for old in ranked:
            score, confidence = old.score, old.confidence
            for newer in filter(keep, follow_successors(old.memory, self.indexer.table.get)):
                own = best.get(newer.id) or RecalledMemory(memory=newer, score=0, confidence=0, parts={})
                score, confidence = max(own.score, score + _STEP), max(own.confidence, confidence)
                lift = own.parts.get("supersedes", 0) + score - own.score
                parts = own.parts | {"supersedes": lift} if lift else own.parts
                best[newer.id] = RecalledMemory(memory=newer, score=score, confidence=confidence, parts=parts)
        return sorted(best.values(), key=lambda each: -round(each.score, 9))

    def find_similar(self, fts: FtsTable, memory: Memory, limit: int) -> list[SimilarMemory]:
        """The memories that share most of `memory`'s words. Its rarest words find them."""
        memories, clues = self.corpus.memories, list(dict.fromkeys(extract_clues(memory.content[:_SIMILAR_CHARS])))
        shared: dict[int, float] = {}
        with fts.reading():
            clue_scores = score_clues(fts, self.corpus, clues, _SIMILAR_BUDGET, exact=True)
        for each in clue_scores:
            for doc, strength in each.by_doc.items():
                shared[doc] = shared.get(doc, 0) + strength
        shared.pop(memory.number, None)
        own = set(extract_clues(memory.content))
        found: list[SimilarMemory] = []
        for doc in nlargest(limit * 3, shared, key=shared.__getitem__):
            other = set(extract_clues(memories[doc].content))
            if common := len(own & other):
                found.append(SimilarMemory(memories[doc], round(common / math.sqrt(len(own) * len(other)), 3)))
        return sorted(found, key=lambda each: -each.likeness)[:limit]


def round_scores(found: RecalledMemory, threshold: float) -> RecalledMemory:
    """`found` with figures fit to show, marked if its confidence is under `threshold`."""
    parts = {name: round(value, 4) for name, value in found.parts.items()}
    return RecalledMemory(
        memory=found.memory,
        score=round(found.score, 4),
        confidence=round(found.confidence, 3),
        parts=parts,
        below_threshold=found.confidence < threshold,
    )


def _score_texture(memory: Memory) -> float:
    steps = _GRIP.get(memory.grip, 0) + _SALIENCE.get(memory.salience, 0)
    return _STEP * (steps + _VIVIDNESS.get(memory.vividness, 0) + _PHASE.get(memory.phase, 0))
