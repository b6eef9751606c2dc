"""Recalling one mind's memories: the ranking, with texture and age to break near-ties."""

import math
from collections.abc import Callable
from heapq import nlargest
from typing import TYPE_CHECKING

import msgspec

from ..clock import Clock
from ..mind.records import Memory
from .entries import Owners
from .evidence import gather
from .layout import Layout
from .question import Names, Question, clues_in, read_question
from .ranking import Meaning, Ranking
from .shelf import Shelf
from .source import Source, differences

if TYPE_CHECKING:
    from .vectors import Vectors

# Steps up or down from the default texture, each worth a hundredth of a full match of the words.
_STEP = 0.01
_GRIP = {"iron": 2, "strong": 1, "loose": -1, "dormant": -2}
_SALIENCE = {"foundational": 1, "background": -0.5, "archive": -1}
_VIVIDNESS = {"crystalline": 0.5, "soft": -0.5, "fragmentary": -1, "faded": -1.5}
_PHASE = {"active": 0.5, "processing": 0.5, "metabolized": -0.5}
_HALF_LIFE_DAYS = 30

_SIMILAR_CHARS = 1_000
_SIMILAR_BUDGET = 2_000


class Recalled(msgspec.Struct, frozen=True, kw_only=True):
    """A memory that answers a question. `parts` sum to `score`; `confidence` runs from 0 to 1."""

    memory: Memory
    score: float
    confidence: float
    parts: dict[str, float]
    below_threshold: bool = False


class Recall(msgspec.Struct, frozen=True):
    """The best memories first, and how many of the best fell under the confidence threshold."""

    results: list[Recalled]
    below_threshold: int = 0


class Similar(msgspec.Struct, frozen=True):
    """A memory like another one: 1 means the same words, 0 none in common."""

    memory: Memory
    likeness: float


class Recollection:
    """What search holds in memory of one mind between questions."""

    def __init__(self, source: Source, clock: Clock) -> None:
        self.source = source
        self.layout = Layout[Memory]()
        self.vectors: Vectors | None = None
        self._clock = clock
        self._seen: list[Memory] = []
        self._names: tuple[Owners, Names] = {}, Names({})

    def follow(self) -> None:
        """Take in what has changed in the store."""
        now = self.source.records()
        if now is self._seen:
            return
        changed, removed = differences(self._seen, now)
        fresh, gone = {memory.number: memory for memory in changed}, [memory.number for memory in removed]
        self.layout.change(fresh, gone)
        if self.vectors:
            self.vectors.change({doc: memory.content for doc, memory in fresh.items()}, gone)
        self._seen = now

    def start_vectors(self, width: int) -> "Vectors":
        """This mind's vectors, which from now on follow the store too."""
        if self.vectors is None:
            from .vectors import Vectors

            self.vectors = Vectors(width)
            self.vectors.change({doc: memory.content for doc, memory in self.layout.memories.items()})
        return self.vectors

    def question(self, text: str, names: Owners) -> Question:
        """Read `text`, given the names of the entities that the memories are about."""
        if names != self._names[0]:
            self._names = names, Names(names)
        return read_question(text, self._names[1], self._clock.today())

    def ranked(
        self,
        shelf: Shelf,
        question: Question,
        meaning: Meaning | None,
        count: int,
        keep: Callable[[Memory], bool] | None,
        recency_boost: float,
    ) -> list[Recalled]:
        """At least the best `count` memories that `keep` lets through, the best first."""
        memories, now = self.layout.memories, self._clock.utc()
        evidence = gather(shelf, self.layout, question.clues)
        ranking = Ranking(self.layout, question, evidence, self._clock.zone, meaning)

        def recency(doc: int) -> float:
            days = max((now - memories[doc].at).total_seconds() / 86_400, 0)
            return (_STEP + recency_boost) * 0.5 ** (days / _HALF_LIFE_DAYS)

        def allowed(doc: int) -> bool:
            return keep is None or keep(memories[doc])

        scored = ranking.scores(count, allowed if keep else None, recency if recency_boost else None)
        for doc, parts, _ in scored:
            parts["texture"], parts["recency"] = _texture(memories[doc]), recency(doc)
        # Rounded, so that a tie goes to the newer memory however a Python adds floats.
        scored.sort(
            key=lambda each: (round(sum(each.parts.values()), 9), memories[each.doc].at, each.doc), reverse=True
        )
        return [
            Recalled(memory=memories[doc], score=sum(parts.values()), confidence=confidence, parts=parts)
            for doc, parts, confidence in scored
        ]

    def similar(self, shelf: Shelf, memory: Memory, limit: int) -> list[Similar]:
        """The memories that share most of `memory`'s words. Its rarest words find them."""
        memories, clues = self.layout.memories, list(dict.fromkeys(clues_in(memory.content[:_SIMILAR_CHARS])))
        shared: dict[int, float] = {}
        for each in gather(shelf, self.layout, clues, _SIMILAR_BUDGET, exact=True):
            for doc, strength in each.held.items():
                shared[doc] = shared.get(doc, 0) + strength
        shared.pop(memory.number, None)
        own = set(clues_in(memory.content))
        found: list[Similar] = []
        for doc in nlargest(limit * 3, shared, key=shared.__getitem__):
            other = set(clues_in(memories[doc].content))
            if common := len(own & other):
                found.append(Similar(memories[doc], round(common / math.sqrt(len(own) * len(other)), 3)))
        return sorted(found, key=lambda each: -each.likeness)[:limit]


def rounded(found: Recalled, threshold: float) -> Recalled:
    """`found` with figures fit to show, marked if its confidence is under `threshold`."""
    parts = {name: round(value, 4) for name, value in found.parts.items()}
    return Recalled(
        memory=found.memory,
        score=round(found.score, 4),
        confidence=round(found.confidence, 3),
        parts=parts,
        below_threshold=found.confidence < threshold,
    )


def _texture(memory: Memory) -> float:
    steps = _GRIP.get(memory.grip, 0) + _SALIENCE.get(memory.salience, 0)
    return _STEP * (steps + _VIVIDNESS.get(memory.vividness, 0) + _PHASE.get(memory.phase, 0))
