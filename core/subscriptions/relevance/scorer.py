"""Scoring one feed item against the cues and the user's feedback."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from .cues import Cue
from .terms import COMMON, PLAIN, Passage, extract_keywords, extract_terms, is_homonym
from .topics import find_phrases

_SENTENCE = re.compile(r"[。！？\n]|[.!?]\s")
_LEAD_CHARS = 300
_BODY_CHARS = 4_000
_SUMMARY_CHARS = 12
_PICK_THRESHOLD = 0.45
# Cosines between a cue and an item: enough alone, enough beside two related words, and too little for any words.
_NEAR = 0.5
_FAIRLY_NEAR = 0.3
_FAR = 0.2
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

    def __init__(self, title: str, text: str, tags: Sequence[str]) -> None:
        self._text = text[:_BODY_CHARS]
        self.title = extract_terms(" , ".join([title, *tags]))
        self.all = self.title | extract_terms(self._text)
        self.opening = "\n".join([title, *tags, text[:_LEAD_CHARS]])

    @cached_property
    def lead(self) -> set[str]:
        return self.title | self._below_title

    @cached_property
    def _below_title(self) -> set[str]:
        return extract_terms(self._text[:_LEAD_CHARS])

    @cached_property
    def _passage(self) -> Passage:
        return Passage(self.opening)

    @cached_property
    def sentences(self) -> list[set[str]]:
        return [extract_terms(sentence) for sentence in _SENTENCE.split(self._text)]

    def strength(self, cue: Cue, cosine: float | None) -> float:
        """How surely the piece is about `cue`, from 0 to 1. `cosine` is the model's opinion, if there is one."""
        support = cue.support(self._passage, self.lead, self.title & self._below_title)
        strength = self._match_own_words(cue)
        if support >= 1:
            strength = max(strength, min(0.75, 0.45 + 0.1 * support))
        elif strength and self._is_doubtful(cue):
            strength = 0.0
        if cosine is None:
            return strength
        if cosine >= _NEAR or (cosine >= _FAIRLY_NEAR and support >= 0.8):
            return max(strength, min(0.75, 0.15 + cosine))
        return 0.0 if cosine < _FAR and support < 1.5 and cue.coverage(self.all) < 1 else strength

    def _is_doubtful(self, cue: Cue) -> bool:
        """Whether the cue's words may be here by accident, given that nothing else bears them out."""
        if cue.kind != "unwanted" and cue.is_vague and len(cue.keywords) > 1 and cue.pairs:
            return not any(map(self._passage.holds, cue.pairs))
        if not cue.related or cue.kind == "unwanted" or len(self._text) < _SUMMARY_CHARS:
            return False
        subject = [keyword for keyword in cue.keywords if not keyword.is_aspect]
        if any(self.all.isdisjoint(keyword.terms) for keyword in subject) or all(map(is_homonym, subject)):
            return True
        # All its words are here. In the opening, the thesaurus would have seen them if they stood together.
        return cue.coverage(self.lead) == 1 and not find_phrases(cue.related, self._passage)

    def _match_own_words(self, cue: Cue) -> float:
        if not cue.coverage(self.all):
            return 0.0
        if in_title := cue.coverage(self.title):
            return max(in_title, 0.8 * cue.coverage(self.lead))
        if cue.is_vague and len(cue.keywords) == 1:
            return 0.0
        mentions = sum(cue.coverage(sentence) == 1 for sentence in self.sentences)
        # One word, once, deep in the text is a passing mention; a whole phrase is more.
        in_body = min(0.7, mentions * (0.5 if cue.weight > 1.6 * PLAIN else 0.25))
        return max(in_body, 0.0 if cue.is_vague and not mentions else 0.7 * cue.coverage(self.lead))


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
        for index, cue in enumerate(self._cues):
            for term in cue.terms | cue.related_terms:
                self._by_term[term].append(index)
        self._feedbacks = [(feedback, extract_keywords(feedback.title)) for feedback in feedbacks]

    @property
    def has_cues(self) -> bool:
        """Whether any item could match."""
        return any(cue.kind != "unwanted" for cue in self._cues)

    def score(self, title: str, text: str = "", tags: Sequence[str] = (), subscription_id: str = "") -> Relevance:
        """Whether the piece with this title and plain text belongs in the Feed."""
        if not self.has_cues:
            return Relevance("There was no goal, interest or Feed brief to match it against.")
        piece = _ItemTerms(title, text, tags)
        cosines = dict(enumerate(self._compare_meaning(piece.opening) or ()))
        near = cosines or sorted({index for term in piece.all & self._by_term.keys() for index in self._by_term[term]})
        strengths = ((piece.strength(self._cues[index], cosines.get(index)), self._cues[index]) for index in near)
        matches = [(strength, cue) for strength, cue in strengths if strength]
        for strength, cue in matches:
            if cue.kind == "unwanted" and strength >= _PICK_THRESHOLD:
                return Relevance(f"Your Feed brief rules out “{cue.words}”.")
        wanted = [(strength, cue) for strength, cue in matches if cue.kind != "unwanted"]
        if wanted:
            strength, cue = max(wanted, key=lambda match: match[0] + _KIND_BONUS.get(match[1].kind, 0))
            adjusted = strength + self._score_feedback(piece, cue, subscription_id)
            if adjusted >= _PICK_THRESHOLD:
                return Relevance(cue.why, cue, adjusted + 0.02 * min(3, len(wanted) - 1))
            if strength >= _PICK_THRESHOLD:
                return Relevance("You asked for less like this.")
        return Relevance("It matches no goal, interest or Feed brief.")

    def _score_feedback(self, piece: _ItemTerms, cue: Cue, subscription_id: str) -> float:
        """What earlier feedback adds: much for a similar title, a little for the same cue or source."""
        by_title = by_origin = 0.0
        for feedback, title in self._feedbacks:
            # The cue's own words are in every piece that it matches, so they tell none apart.
            own = [keyword for keyword in title if cue.terms.isdisjoint(keyword.terms)]
            shared = sum(keyword.weight for keyword in own if not piece.lead.isdisjoint(keyword.terms))
            if shared > 2 * COMMON or (own and shared * 2 >= sum(keyword.weight for keyword in own)):
                by_title += feedback.sign * min(0.6, max(0.2 * shared, shared / sum(keyword.weight for keyword in own)))
            same_cue = feedback.cue_id == cue.id if cue.id else any(cue.terms.intersection(u.terms) for u in title)
            by_origin += feedback.sign * (0.1 * same_cue + 0.03 * (feedback.subscription_id == subscription_id))
        return max(-0.8, min(0.8, by_title)) + max(-0.35, min(0.35, by_origin))
