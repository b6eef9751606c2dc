"""How well each memory answers a question, as a sum of named parts. docs/search.md explains them."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, time, timedelta, tzinfo
from heapq import nlargest
from itertools import repeat
from typing import Any, NamedTuple, Protocol

from .bm25 import ClueScores, idf
from .corpus import Corpus
from .question import Question

# The best match of the question's words is worth 1. Everything else is measured against that.
_FROM_BEFORE = 0.6
_FROM_AFTER = 0.4
_REPLY = 0.35  # with _FROM_BEFORE and the penalty on a question, just enough to put a reply above its question
_CONTEXT = 0.3
_ENTITY = 0.5
_DATE = 0.7
_DETAIL = 0.1
_MEANING = 0.7
_MEANING_AROUND = 0.6
_MEANING_OF_CONTEXT = 0.6
_MIN_SHARE = 0.3

MOST_DETAIL = 3.5 * _DETAIL
"""The most that `Ranking.score_detail` gives."""

_REACH = 2
_TOLD_WITHIN = timedelta(days=7)  # things are often told some days after they happened
_SEEDS = 50
_SHORT_CONTEXT = 50
_BEST_CONTEXTS = 2

_WHEN = "yesterday today tonight tomorrow ago last next recently week weeks weekend month months year years"
_WHEN_WORDS = frozenset(_WHEN.split())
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
        corpus: Corpus[Any],
        question: Question,
        clue_scores: Sequence[ClueScores],
        zone: tzinfo,
        semantic: SemanticScores | None,
    ) -> None:
        self._corpus, self._clue_scores, self._semantic = corpus, clue_scores, semantic
        self._named = set[int]().union(*(corpus.by_entity.get(entity, ()) for entity in question.entities))
        self._dated = _score_dates(corpus, question, zone)
        self._question_score = sum(each.full_score for each in clue_scores if not each.clue.optional)
        self._own: dict[int, float] = {}
        for each in clue_scores:
            # Few memories hold two clues, so only those are added up one by one.
            both = {doc: self._own[doc] + each.by_doc[doc] for doc in self._own.keys() & each.by_doc.keys()}
            self._own |= each.by_doc
            self._own |= both
        self._contexts = _score_contexts(corpus, clue_scores)

    def score(
        self, count: int, allowed: Callable[[int], bool] | None = None, bonus: Callable[[int], float] | None = None
    ) -> list[MemoryScore]:
        """At least the best `count` of the allowed memories that have anything to do with the question.

        The part `detail` is left at 0. It is slow to find, so `score_detail` gives it for those that still matter.
        `bonus` is what the caller will add to a score, if that is enough to change which are the best.
        """
        corpus = self._corpus
        candidates = self._select_candidates(max(count, _SEEDS), allowed, bonus)
        around = {doc: corpus.around(doc, _REACH) for doc in candidates}
        near, covered = self._score_with_neighbours(around)
        # Where little of the question is found anywhere, the best of that little should not count as a full match.
        # Meaning then counts for up to twice as much: the question may be in another language.
        best = max(near.values(), default=0)
        scale = max(best, _MIN_SHARE * self._question_score) or 1
        found = best / scale
        semantic_scores = self._score_meaning(self._semantic, around) if self._semantic else None
        scored: list[MemoryScore] = []
        for doc, (before, _) in around.items():
            own = self._own.get(doc, 0)
            is_reply = before and before[-1] in self._own and _is_question(corpus.memories[before[-1]].content)
            # A memory outside any context is its own, or a mind's conversations would crowd out its plain facts.
            context = corpus.context_of.get(doc)
            parts = {
                "words": own / scale,
                "neighbours": (max(near.get(doc, 0) - own, 0) + (_REPLY * self._own[before[-1]] if is_reply else 0))
                / scale,
                "context": _CONTEXT * (found * self._contexts.get(context, 0) if context else own / scale),
                "entity": _ENTITY * (doc in self._named),
                "date": _DATE * self._dated.get(doc, 0),
                "detail": 0.0,
            }
            confidence = (
                covered.get(doc, 0) / self._question_score
                if self._question_score
                else float(bool(own or doc in self._dated))
            )
            if semantic_scores:
                closeness, score = semantic_scores[doc]
                parts["meaning"] = (2 - found) * score
                confidence = max(confidence, closeness)
            scored.append(MemoryScore(doc, parts, min(confidence, 1.0)))
        return scored

    def _select_candidates(
        self, count: int, allowed: Callable[[int], bool] | None, bonus: Callable[[int], float] | None
    ) -> set[int]:
        corpus = self._corpus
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

        seeds = first(rough if allowed else _find_highest(rough, count), rough.__getitem__)
        candidates = {*seeds, *(other for doc in seeds for side in corpus.around(doc, _REACH) for other in side)}
        for context in nlargest(_BEST_CONTEXTS, self._contexts, key=self._contexts.__getitem__):
            if len(corpus.contexts[context]) <= _SHORT_CONTEXT:
                candidates.update(corpus.contexts[context])
        if len(seeds) < count:
            candidates.update(first(self._named, float))
        if self._semantic:
            candidates.update(self._semantic.nearest(count))
        return set(filter(allowed, candidates)) if allowed else candidates

    def _score_meaning(self, semantic: SemanticScores, around: Neighbours) -> dict[int, tuple[float, float]]:
        """Each memory's cosine to the question, and a score that adds its neighbours' and its context's best."""
        context_of = self._corpus.context_of
        close = semantic.of({*around, *(other for before, after in around.values() for other in (*before, *after))})
        best: dict[str | int, float] = {}
        for doc in sorted(close, key=close.__getitem__):
            best[context_of.get(doc, doc)] = close[doc]
        semantic_scores: dict[int, tuple[float, float]] = {}
        for doc, (before, after) in around.items():
            neighbours = [close[other] for other in (*before, *after)] or [close[doc]]
            score = _MEANING * close[doc] + _MEANING_AROUND * sum(neighbours) / len(neighbours)
            semantic_scores[doc] = close[doc], score + _MEANING_OF_CONTEXT * best[context_of.get(doc, doc)]
        return semantic_scores

    def _score_with_neighbours(self, around: Neighbours) -> tuple[dict[int, float], dict[int, float]]:
        """Each clue counts once for a memory: where the memory holds it, or for less where a neighbour does."""
        shared_with: dict[int, list[tuple[int, float]]] = defaultdict(list)
        for doc, (before, after) in around.items():
            for share, sources in ((1.0, [doc]), (_FROM_BEFORE, before), (_FROM_AFTER, after)):
                for source in sources:
                    if source in self._own:
                        shared_with[source].append((doc, share))
        near: dict[int, float] = defaultdict(float)
        covered: dict[int, float] = defaultdict(float)
        for clue, full_score, by_doc in self._clue_scores:
            best: dict[int, float] = {}
            for source in by_doc.keys() & shared_with.keys():
                strength = by_doc[source]
                for doc, share in shared_with[source]:
                    if share * strength > best.get(doc, 0):
                        best[doc] = share * strength
            for doc, strength in best.items():
                near[doc] += strength
                if not clue.optional:
                    covered[doc] += min(strength, full_score)
        return near, covered

    def score_detail(self, doc: int) -> float:
        """How far a memory in a conversation is from small talk: it says much, names a time or a thing, opens it."""
        corpus = self._corpus
        if not any(corpus.around(doc, 1)):
            return _DETAIL
        size = max(-1.0, min(math.log(corpus.sizes[doc] / corpus.mean_size or 1), 1.0))
        specifics = _score_specifics(corpus.memories[doc].content[:1_000])
        return _DETAIL * (size / 2 + specifics + corpus.is_first_in_context(doc))


def _find_highest(scores: Mapping[int, float], count: int) -> list[int]:
    """The `count` memories with the highest scores, and any that tie with the last of them."""
    least = min(nlargest(count, scores.values()), default=0)
    return [doc for doc, score in scores.items() if score >= least]


def _score_specifics(content: str) -> int:
    words = content.lower()
    for mark in ".,!?;:":  # several times quicker than `translate`
        words = words.replace(mark, " ")
    when = not _WHEN_WORDS.isdisjoint(words.split())
    when = when or (not content.isascii() and bool(_WHEN_HAN.search(content)))
    return when + bool(_SPECIFIC_DETAIL.search(content)) - _is_question(content)


def _is_question(content: str) -> bool:
    return "?" in content or "？" in content


def _score_dates(corpus: Corpus[Any], question: Question, zone: tzinfo) -> dict[int, float]:
    """1 for the memories from the period that the question names, and a half for those from just after it."""
    if question.period is None:
        return {}
    dated: dict[int, float] = {}
    for first, last in question.period.within(corpus.years()):
        with suppress(OverflowError):  # the first or last days of the calendar
            start, end = (datetime.combine(day, time.min, zone) for day in (first, last + timedelta(1)))
            dated.update(dict.fromkeys(corpus.between(end, end + _TOLD_WITHIN), 0.5))
            dated.update(dict.fromkeys(corpus.between(start, end), 1.0))
    return dated


def _score_contexts(corpus: Corpus[Any], clue_scores: Sequence[ClueScores]) -> dict[str, float]:
    """BM25 again, with each context as one text; the best is 1."""
    scores: dict[str, float] = {}
    for clue, full_score, by_doc in clue_scores if corpus.contexts else ():
        amounts: dict[str, float] = {}
        for context, strength in zip(map(corpus.context_of.get, by_doc, repeat("")), by_doc.values(), strict=True):
            amounts[context] = amounts.get(context, 0.0) + strength
        amounts.pop("", None)
        weight = clue.weight * idf(len(amounts), len(corpus.contexts))
        for context, amount in amounts.items():
            scores[context] = scores.get(context, 0) + weight * amount / (amount + full_score)
    best = max(scores.values(), default=1)
    return {context: score / best for context, score in scores.items()}
