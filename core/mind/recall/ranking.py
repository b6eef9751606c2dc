"""How well each memory answers a question, as a sum of named parts. docs/search.md explains them."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, time, timedelta, tzinfo
from heapq import nlargest
from typing import Any, NamedTuple, Protocol

from .bm25 import ClueScores, idf
from .corpus import Corpus
from .question import Question

# The best match of the question's words is worth 1. Everything else is measured against that.
_FROM_BEFORE = 0.6
_FROM_AFTER = 0.4
_REPLY = 0.35  # with _FROM_BEFORE and the cost of asking, just enough to put a reply above its question
_CONTEXT = 0.3
_ENTITY = 0.5
_DATE = 0.7
_DETAIL = 0.1
_MEANING = 0.7
_MEANING_AROUND = 0.6
_MEANING_OF_CONTEXT = 0.6
_LEAST_SHARE = 0.3

_REACH = 2
_TOLD_WITHIN = timedelta(days=7)  # things are often told some days after they happened
_SEEDS = 50
_SHORT_CONTEXT = 50
_BEST_CONTEXTS = 2

_WHEN = "yesterday today tonight tomorrow ago last next recently week weeks weekend month months year years"
_WHEN_WORDS = frozenset(_WHEN.split())
_PUNCTUATION_TO_SPACES = str.maketrans(".,!?;:", "      ")
_WHEN_HAN = re.compile("[昨今明前后去][天晚年]|[上下这]个?(?:周|星期|月)|周末|最近")
_SPECIFIC_DETAIL = re.compile(
    r"[A-Z\"“\d《「](?:(?<=[a-z] .)|(?<![A-Z\"“]))"
)  # a name or quote within a sentence, a number, a title

Neighbours = Mapping[int, tuple[list[int], list[int]]]
"""For each memory, those just before it and those just after it."""


class SemanticScores(Protocol):
    """How close each memory's meaning is to the question's."""

    def nearest(self, count: int) -> list[int]:
        """The memories that are close enough to be results without sharing a word, the closest first."""
        ...

    def of(self, docs: Iterable[int]) -> Mapping[int, float]:
        """The closeness of these memories, from 0 to 1."""
        ...


class MemoryScore(NamedTuple):
    """One memory's relevance. `confidence` is the share of the question that it accounts for."""

    doc: int
    parts: dict[str, float]
    confidence: float


class Ranking:
    """Scores the memories that could answer one question.

    A rough score over every match picks seeds; only they and the memories around them get the full score.
    """

    def __init__(
        self,
        layout: Corpus[Any],
        question: Question,
        evidence: Sequence[ClueScores],
        zone: tzinfo,
        meaning: SemanticScores | None,
    ) -> None:
        self._layout, self._evidence, self._meaning = layout, evidence, meaning
        self._named = set[int]().union(*(layout.about.get(entity, ()) for entity in question.entities))
        self._dated = _score_dates(layout, question, zone)
        self._asked = sum(each.worth for each in evidence if not each.clue.optional)
        self._own: dict[int, float] = {}
        for each in evidence:
            # Few memories hold two clues, so only those are added up one by one.
            both = {doc: self._own[doc] + each.held[doc] for doc in self._own.keys() & each.held.keys()}
            self._own |= each.held
            self._own |= both
        self._contexts = _score_contexts(layout, evidence)

    def scores(
        self, count: int, allowed: Callable[[int], bool] | None = None, bonus: Callable[[int], float] | None = None
    ) -> list[MemoryScore]:
        """At least the best `count` of the allowed memories that have anything to do with the question.

        `bonus` is what the caller will add to a score, if that is enough to change which are the best.
        """
        layout = self._layout
        pool = self._pool(max(count, _SEEDS), allowed, bonus)
        around = {doc: (layout.before(doc, _REACH), layout.after(doc, _REACH)) for doc in pool}
        near, covered = self._spread(around)
        # Where little of the question is found anywhere, the best of that little should not count as a full match.
        # Meaning then counts for up to twice as much: the question may be in another language.
        best = max(near.values(), default=0)
        scale = max(best, _LEAST_SHARE * self._asked) or 1
        found = best / scale
        meant = self._meant(self._meaning, around) if self._meaning else None
        usual = layout.usual_size
        scored: list[MemoryScore] = []
        for doc, (before, after) in around.items():
            own = self._own.get(doc, 0)
            asked = before and before[-1] in self._own and _is_question(layout.memories[before[-1]].content)
            # A memory outside any context is its own, or a mind's conversations would crowd out its plain facts.
            context = layout.context_of.get(doc)
            parts = {
                "words": own / scale,
                "neighbours": (max(near.get(doc, 0) - own, 0) + (_REPLY * self._own[before[-1]] if asked else 0))
                / scale,
                "context": _CONTEXT * (found * self._contexts.get(context, 0) if context else own / scale),
                "entity": _ENTITY * (doc in self._named),
                "date": _DATE * self._dated.get(doc, 0),
                "detail": _DETAIL * (self._detail(doc, usual) if before or after else 1),
            }
            confidence = covered.get(doc, 0) / self._asked if self._asked else float(bool(own or doc in self._dated))
            if meant:
                closeness, worth = meant[doc]
                parts["meaning"] = (2 - found) * worth
                confidence = max(confidence, closeness)
            scored.append(MemoryScore(doc, parts, min(confidence, 1.0)))
        return scored

    def _pool(
        self, count: int, allowed: Callable[[int], bool] | None, bonus: Callable[[int], float] | None
    ) -> set[int]:
        layout = self._layout
        best = max(self._own.values(), default=1)
        rough = dict(self._own)
        for doc, share in self._dated.items():
            rough[doc] = rough.get(doc, 0) + _DATE * best * share
        for doc in self._named & rough.keys():
            rough[doc] += _ENTITY * best
        if bonus:
            rough = {doc: score + best * bonus(doc) for doc, score in rough.items()}

        def first(docs: Iterable[int], score: Callable[[int], float]) -> list[int]:
            # Among equals, the newest.
            return sorted(sorted(filter(allowed, docs) if allowed else docs), key=score)[-count:]

        seeds = first(rough, rough.__getitem__)
        pool = {
            *seeds,
            *(other for doc in seeds for other in (*layout.before(doc, _REACH), *layout.after(doc, _REACH))),
        }
        for context in nlargest(_BEST_CONTEXTS, self._contexts, key=self._contexts.__getitem__):
            if len(layout.contexts[context]) <= _SHORT_CONTEXT:
                pool.update(layout.contexts[context])
        if len(seeds) < count:
            pool.update(first(self._named, float))
        if self._meaning:
            pool.update(self._meaning.nearest(count))
        return set(filter(allowed, pool)) if allowed else pool

    def _meant(self, meaning: SemanticScores, around: Neighbours) -> dict[int, tuple[float, float]]:
        """Each memory's closeness to the question, and its worth with that of its neighbours and its context's best."""
        context_of = self._layout.context_of
        close = meaning.of({*around, *(other for before, after in around.values() for other in (*before, *after))})
        best: dict[str | int, float] = {}
        for doc in sorted(close, key=close.__getitem__):
            best[context_of.get(doc, doc)] = close[doc]
        meant: dict[int, tuple[float, float]] = {}
        for doc, (before, after) in around.items():
            beside = [close[other] for other in (*before, *after)] or [close[doc]]
            worth = _MEANING * close[doc] + _MEANING_AROUND * sum(beside) / len(beside)
            meant[doc] = close[doc], worth + _MEANING_OF_CONTEXT * best[context_of.get(doc, doc)]
        return meant

    def _spread(self, around: Neighbours) -> tuple[dict[int, float], dict[int, float]]:
        """Each clue counts once for a memory: where the memory holds it, or for less where a neighbour does."""
        lent: dict[int, list[tuple[int, float]]] = defaultdict(list)
        for doc, (before, after) in around.items():
            for share, lenders in ((1.0, [doc]), (_FROM_BEFORE, before), (_FROM_AFTER, after)):
                for lender in lenders:
                    if lender in self._own:
                        lent[lender].append((doc, share))
        near: dict[int, float] = defaultdict(float)
        covered: dict[int, float] = defaultdict(float)
        for clue, worth, held in self._evidence:
            best: dict[int, float] = {}
            for lender in held.keys() & lent.keys():
                strength = held[lender]
                for doc, share in lent[lender]:
                    if share * strength > best.get(doc, 0):
                        best[doc] = share * strength
            for doc, strength in best.items():
                near[doc] += strength
                if not clue.optional:
                    covered[doc] += min(strength, worth)
        return near, covered

    def _detail(self, doc: int, usual_size: float) -> float:
        """How far a memory in a conversation is from small talk: it says much, names a time or a thing, opens it."""
        size = max(-1.0, min(math.log(self._layout.sizes[doc] / usual_size or 1), 1.0))
        return size / 2 + _score_specifics(self._layout.memories[doc].content[:1_000]) + self._layout.opens(doc)


def _score_specifics(content: str) -> int:
    when = not _WHEN_WORDS.isdisjoint(content.lower().translate(_PUNCTUATION_TO_SPACES).split())
    when = when or (not content.isascii() and bool(_WHEN_HAN.search(content)))
    return when + bool(_SPECIFIC_DETAIL.search(content)) - _is_question(content)


def _is_question(content: str) -> bool:
    return "?" in content or "？" in content


def _score_dates(layout: Corpus[Any], question: Question, zone: tzinfo) -> dict[int, float]:
    """1 for the memories from the period that the question names, and a half for those from just after it."""
    if question.period is None:
        return {}
    dated: dict[int, float] = {}
    for first, last in question.period.within(layout.years()):
        with suppress(OverflowError):  # the first or last days of the calendar
            start, end = (datetime.combine(day, time.min, zone) for day in (first, last + timedelta(1)))
            dated.update(dict.fromkeys(layout.between(end, end + _TOLD_WITHIN), 0.5))
            dated.update(dict.fromkeys(layout.between(start, end), 1.0))
    return dated


def _score_contexts(layout: Corpus[Any], evidence: Sequence[ClueScores]) -> dict[str, float]:
    """BM25 again, with each context as one text; the best is 1."""
    scores: dict[str, float] = {}
    for clue, worth, held in evidence if layout.contexts else ():
        amounts: dict[str, float] = {}
        for context, strength in zip(map(layout.context_of.get, held), held.values(), strict=True):
            if context:
                amounts[context] = amounts[context] + strength if context in amounts else strength
        weight = clue.weight * idf(len(amounts), len(layout.contexts))
        for context, amount in amounts.items():
            scores[context] = scores.get(context, 0) + weight * amount / (amount + worth)
    best = max(scores.values(), default=1)
    return {context: score / best for context, score in scores.items()}
