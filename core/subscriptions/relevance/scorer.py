"""Scoring one feed item against the cues and the user's feedback."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from .cues import Cue
from .opening import Opening
from .support import is_chance_word, is_unrelated_news, measure_support
from .terms import COMMON, PLAIN, TermFinder, extract_keywords, is_homonym, list_parts
from .topics import find_phrases

_SENTENCE = re.compile(r"[。！？\n]|[.!?]\s")
_BODY_CHARS = 4_000
_PICK_THRESHOLD = 0.45
_BEYOND_CHANCE = 2.0
# Only a cue's own words in the title are stronger than this.
_MOST_INDIRECT = 0.75
# Each match beside the best adds a little to the score, up to this many.
_MOST_FURTHER_MATCHES = 3
# Cosines between a cue and an item: enough even in unrelated news, enough alone, enough beside two related words, and
# too little for a partial match.
_VERY_NEAR = 0.5
_NEAR = 0.42
_FAIRLY_NEAR = 0.35
_FAR = 0.3
# An interest is the user's own word for a subject; a goal's title only implies one.
_KIND_BONUS = {"interest": 0.04, "goal": 0.02}


@dataclass(frozen=True)
class Feedback:
    """“More like this” (+1) or “less like this” (-1), said of a piece. `cue_id` is the cue that it matched."""

    sign: int
    title: str
    cue_id: str | None = None
    subscription_id: str | None = None


@dataclass(frozen=True)
class Relevance:
    """Why a piece belongs in the Feed, with the cue that it matches; or, with no cue, why it does not."""

    why: str
    cue: Cue | None = None
    score: float = 0.0


class _ItemTerms:
    """A piece's terms by where they stand: the nearer the title, the more a mention means."""

    def __init__(self, title: str, text: str, tags: Sequence[str], finder: TermFinder) -> None:
        self._text, self._finder = text[:_BODY_CHARS], finder
        self.opening = Opening(title, text, tags)
        self.all = self.opening.title | finder.find(self._text)
        """The title's terms, and those in the text that belong to some cue."""

    @cached_property
    def sentences(self) -> list[set[str]]:
        return [self._finder.find(sentence) for sentence in _SENTENCE.split(self._text)]

    def max_strength(self, cue: Cue) -> float:
        """A limit to `strength` that costs far less to find."""
        return max(_MOST_INDIRECT, self._match_title(cue))

    def strength(self, cue: Cue, cosine: float | None) -> float:
        """How surely the piece is about `cue`, from 0 to 1. `cosine` is the model's opinion, if there is one."""
        support = measure_support(cue, self.opening)
        strength = self._match_own_words(cue)
        if support >= 1:
            strength = max(strength, min(_MOST_INDIRECT, 0.45 + 0.1 * support))
        elif strength and self._is_doubtful(cue):
            strength = 0.0
        if strength and support < _BEYOND_CHANCE and cue.kind != "unwanted" and is_chance_word(cue, self.opening):
            strength = 0.0
        if cosine is None:
            return strength
        is_near = cosine >= _NEAR and (cosine >= _VERY_NEAR or not is_unrelated_news(cue, self.opening))
        if is_near or (cosine >= _FAIRLY_NEAR and support >= 0.8):
            return max(strength, min(_MOST_INDIRECT, 0.15 + cosine))
        return 0.0 if cosine < _FAR and support < 1.5 and cue.coverage(self.all) < 1 else strength

    def _is_doubtful(self, cue: Cue) -> bool:
        """Whether the cue's words may be here by accident, given that nothing else bears them out."""
        if cue.kind != "unwanted" and cue.is_vague and len(cue.keywords) > 1 and cue.pairs:
            return not self.opening.passage.select(cue.pairs)
        if cue.kind == "unwanted" or not self.opening.has_summary:
            return False
        if cue.coverage(self.all) < 1 and is_unrelated_news(cue, self.opening):
            return True
        subject = [keyword for keyword in cue.keywords if not keyword.is_aspect]
        if not cue.related:
            return not cue.coverage(self.all - self.opening.find_lookalikes(cue.terms)) or all(map(is_homonym, subject))
        if any(self.all.isdisjoint(keyword.terms) for keyword in subject) or all(map(is_homonym, subject)):
            return True
        # All its words are here. In the opening, the thesaurus would have seen them if they stood together.
        return cue.coverage(self.opening.terms) == 1 and not find_phrases(cue.related, self.opening.passage)

    def _match_title(self, cue: Cue) -> float:
        in_title = cue.coverage(self.opening.title)
        return in_title and max(in_title, 0.8 * cue.coverage(self.opening.terms))

    def _match_own_words(self, cue: Cue) -> float:
        if not (anywhere := cue.coverage(self.all)):
            return 0.0
        if in_title := self._match_title(cue):
            return in_title
        if cue.is_vague and len(cue.keywords) == 1:
            return 0.0
        mentions = sum(cue.coverage(sentence) == 1 for sentence in self.sentences) if anywhere == 1 else 0
        # One word, once, deep in the text is a passing mention; a whole phrase is more.
        in_body = min(0.7, mentions * (0.5 if cue.weight > 1.6 * PLAIN else 0.25))
        return max(in_body, 0.0 if cue.is_vague and not mentions else 0.7 * cue.coverage(self.opening.terms))


class RelevanceScorer:
    """Scores feed items against a fixed set of cues and feedback."""

    def __init__(
        self,
        cues: Iterable[Cue],
        feedbacks: Iterable[Feedback] = (),
        compare_meaning: Callable[[str], Sequence[float] | None] = lambda _: None,
    ) -> None:
        """`compare_meaning` gives a text's cosine with each of `cues`, or None to go by words alone."""
        self._cues = list(cues)
        self._compare_meaning = compare_meaning
        self._by_term: dict[str, list[int]] = defaultdict(list)
        self._by_first_half: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for index, cue in enumerate(self._cues):
            for term in cue.all_terms:
                self._by_term[term].append(index)
            for first, second in (halves for keyword in cue.keywords for halves in keyword.halves):
                self._by_first_half[first].append((second, index))
        self._own_terms = {term for cue in self._cues for term in cue.terms}
        self._finder = TermFinder(self._by_term)
        self._feedbacks = [(feedback, extract_keywords(feedback.title)) for feedback in feedbacks]

    @property
    def has_cues(self) -> bool:
        """Whether any item could match."""
        return any(cue.kind != "unwanted" for cue in self._cues)

    def score(self, title: str, text: str = "", tags: Sequence[str] = (), subscription_id: str = "") -> Relevance:
        """Whether the piece with this title and plain text belongs in the Feed."""
        if not self.has_cues:
            return Relevance("There was no goal, interest or Feed brief to match it against.")
        piece = _ItemTerms(title, text, tags, self._finder)
        cosines = dict(enumerate(self._compare_meaning(piece.opening.text) or ()))
        near = cosines or self._find_near_cues(piece)
        for index in near:
            cue = self._cues[index]
            if cue.kind == "unwanted" and piece.strength(cue, cosines.get(index)) >= _PICK_THRESHOLD:
                return Relevance(f"Your Feed brief rules out “{cue.words}”.")
        if near and (matches := self._find_best_matches(piece, near, cosines)):
            index = max(matches, key=lambda index: self._rank(index, matches[index]))
            strength, cue = matches[index], self._cues[index]
            adjusted = strength + self._score_feedback(piece, cue, subscription_id)
            if adjusted >= _PICK_THRESHOLD:
                return Relevance(cue.why, cue, adjusted + 0.02 * min(_MOST_FURTHER_MATCHES, len(matches) - 1))
            if strength >= _PICK_THRESHOLD:
                return Relevance("You asked for less like this.")
        return Relevance("It matches no goal, interest or Feed brief.")

    def _find_best_matches(
        self, piece: _ItemTerms, near: Iterable[int], cosines: Mapping[int, float]
    ) -> dict[int, float]:
        """The strengths, by place, of the best wanted cue among `near` and of as many others as can add to a score."""
        wanted = (index for index in near if self._cues[index].kind != "unwanted")
        limits = {index: self._rank(index, piece.max_strength(self._cues[index])) for index in wanted}
        matches: dict[int, float] = {}
        best = (0.0, 0)
        for index in sorted(limits, key=limits.__getitem__, reverse=True):
            if len(matches) > _MOST_FURTHER_MATCHES and limits[index] < best:
                break
            if strength := piece.strength(self._cues[index], cosines.get(index)):
                matches[index] = strength
                best = max(best, self._rank(index, strength))
        return matches

    def _rank(self, index: int, strength: float) -> tuple[float, int]:
        """What orders the matches. Of two equals, the earlier cue is the better."""
        return strength + _KIND_BONUS.get(self._cues[index].kind, 0), -index

    def _find_near_cues(self, piece: _ItemTerms) -> list[int]:
        """The places of the cues that have some term in common with `piece`. No other can match by words."""
        title = piece.opening.title
        near = {index for term in piece.all if term in self._by_term for index in self._by_term[term]}
        for part in self._own_terms.intersection(chain.from_iterable(map(list_parts, title))):
            near.update(index for index in self._by_term[part] if part in self._cues[index].terms)
        for first in self._by_first_half.keys() & title:
            near.update(index for second, index in self._by_first_half[first] if second in title)
        return sorted(near)

    def _score_feedback(self, piece: _ItemTerms, cue: Cue, subscription_id: str) -> float:
        """What earlier feedback adds: much for a similar title, a little for the same cue or source."""
        by_title = by_origin = 0.0
        for feedback, title in self._feedbacks:
            # The cue's own words are in every piece that it matches, so they tell none apart.
            own = [keyword for keyword in title if cue.terms.isdisjoint(keyword.terms)]
            shared = sum(keyword.weight for keyword in own if not piece.opening.terms.isdisjoint(keyword.terms))
            if shared > 2 * COMMON or (own and shared * 2 >= sum(keyword.weight for keyword in own)):
                by_title += feedback.sign * min(0.6, max(0.2 * shared, shared / sum(keyword.weight for keyword in own)))
            same_cue = feedback.cue_id == cue.id if cue.id else any(cue.terms.intersection(u.terms) for u in title)
            by_origin += feedback.sign * (0.1 * same_cue + 0.03 * (feedback.subscription_id == subscription_id))
        return max(-0.8, min(0.8, by_title)) + max(-0.35, min(0.35, by_origin))
