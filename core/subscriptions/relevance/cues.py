"""Cues: the subjects, parsed from goals, interests and the brief, that Feed items are matched against."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ...text.strings import one_line
from .terms import COMMON, PLAIN, Keyword, extract_keywords

CueKind = Literal["goal", "interest", "brief", "unwanted"]

_SENTENCE = re.compile(r"[;；。!！?？\n]|\.(?:\s|$)")
_CLAUSE = re.compile(r"[,，、:：/()（）]|\b(?:and|or|but|plus)\b|以及|还有|或者|但是?|(?<=\w\w)[和与](?=\w\w)", re.I)
_REFUSAL = re.compile(
    r"\b(?:no|not|nothing|never|without|except|avoid|skip|exclude|less|fewer|don['’]t)\b(?!-)"
    r"|不要|不想看?|不看|不喜欢|不需要|别推荐?|少推荐?|除了",
    re.IGNORECASE,
)
_MIN_COVERAGE = 0.61
_DISTINCTIVE = 1.5 * PLAIN


@dataclass(frozen=True)
class Cue:
    """One subject. `id` names its goal or interest, and `words` are the user's own for it."""

    kind: CueKind
    id: str | None
    words: str
    keywords: tuple[Keyword, ...]

    @cached_property
    def terms(self) -> frozenset[str]:
        """Every term that finds some part of this subject."""
        return frozenset(term for keyword in self.keywords for term in keyword.terms)

    @cached_property
    def weight(self) -> float:
        """How specific the subject is: about 1 for each uncommon word."""
        return sum(keyword.weight for keyword in self.keywords)

    @cached_property
    def is_vague(self) -> bool:
        """Whether it has only common words, which say something only when all are there."""
        return all(keyword.weight <= COMMON for keyword in self.keywords)

    def coverage(self, found: Set[str]) -> float:
        """How much of the subject the terms hold, from 0 to 1; 0 where it is too little to mean the subject."""
        held = [keyword.weight for keyword in self.keywords if not found.isdisjoint(keyword.terms)]
        if len(held) == len(self.keywords):
            return 1.0
        specific = sum(weight for weight in held if weight > COMMON)
        if specific < PLAIN:
            return 0.0
        share = sum(held) / self.weight
        if self.kind == "goal":
            # No piece repeats a long goal word for word: a rare word of it will do, or two plain ones.
            return max(share, _MIN_COVERAGE) if share >= _MIN_COVERAGE or specific >= _DISTINCTIVE else 0.0
        # An interest is named with care: `electric cars` are not all things electric.
        needed = any(not keyword.is_aspect and found.isdisjoint(keyword.terms) for keyword in self.keywords)
        return (
            0.0 if share < _MIN_COVERAGE or (self.kind == "interest" and needed and specific < _DISTINCTIVE) else share
        )

    @property
    def why(self) -> str:
        """The `why` of an article that matched this cue."""
        what = {"goal": "your goal", "interest": "your interest in"}.get(self.kind, "your Feed brief:")
        return f"Matches {what} “{one_line(self.words, 120)}”."


def parse_goal(id: str, title: str) -> list[Cue]:
    """The cue of a goal, if its title names a subject."""
    found = extract_keywords(title, is_goal=True)
    # `Call mom` and `Ship the draft` name none.
    return [Cue("goal", id, title, found)] if sum(keyword.weight for keyword in found) > COMMON else []


def parse_interest(id: str, title: str) -> list[Cue]:
    """The cues of an interest: one for each subject that it lists."""
    return [Cue("interest", id, title, found) for clause in _CLAUSE.split(title) if (found := extract_keywords(clause))]


def parse_brief(brief: str) -> list[Cue]:
    """The cues of the Feed brief: one a clause. From a “no” to the end of its sentence they are unwanted."""
    return [cue for sentence in _SENTENCE.split(brief) for cue in _parse_sentence(sentence)]


def _parse_sentence(sentence: str) -> Iterator[Cue]:
    wanted, *refused = _REFUSAL.split(sentence)
    parts: list[tuple[CueKind, str]] = [("brief", wanted)]
    for part in refused:
        unwanted, *again = re.split(r"\b(?:but|more|just|only)\b|但是?|只要|只看|多推荐?", part, maxsplit=1, flags=re.I)
        parts.extend((("unwanted", unwanted), ("brief", "".join(again))))
    for kind, part in parts:
        yield from (
            Cue(kind, None, clause.strip(), found)
            for clause in _CLAUSE.split(part)
            if (found := extract_keywords(clause))
        )
