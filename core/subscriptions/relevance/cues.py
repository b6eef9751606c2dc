"""Cues: the subjects that draw pieces into the Feed, or keep them out."""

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
_ENOUGH = 0.61
_DISTINCTIVE = 1.5 * PLAIN


@dataclass(frozen=True)
class Cue:
    """One subject. `id` names its goal or interest, and `words` are the user's own for it."""

    kind: CueKind
    id: str | None
    words: str
    units: tuple[Keyword, ...]

    @cached_property
    def terms(self) -> frozenset[str]:
        """Every term that finds some part of this subject."""
        return frozenset(term for unit in self.units for term in unit.terms)

    @cached_property
    def weight(self) -> float:
        """How much the subject says: about one for each telling word."""
        return sum(unit.weight for unit in self.units)

    @cached_property
    def is_vague(self) -> bool:
        """Whether it has only common words, which say something only when all are there."""
        return all(unit.weight <= COMMON for unit in self.units)

    def coverage(self, found: Set[str]) -> float:
        """How much of the subject the terms hold, from 0 to 1; 0 where it is too little to mean the subject."""
        held = [unit.weight for unit in self.units if not found.isdisjoint(unit.terms)]
        if len(held) == len(self.units):
            return 1.0
        telling = sum(weight for weight in held if weight > COMMON)
        if telling < PLAIN:
            return 0.0
        share = sum(held) / self.weight
        if self.kind == "goal":
            # No piece repeats a long goal word for word: a rare word of it will do, or two plain ones.
            return max(share, _ENOUGH) if share >= _ENOUGH or telling >= _DISTINCTIVE else 0.0
        # An interest is named with care: `electric cars` are not all things electric.
        needed = any(not unit.is_aspect and found.isdisjoint(unit.terms) for unit in self.units)
        return 0.0 if share < _ENOUGH or (self.kind == "interest" and needed and telling < _DISTINCTIVE) else share

    @property
    def why(self) -> str:
        """The reason that a piece drawn by this cue gives."""
        what = {"goal": "your goal", "interest": "your interest in"}.get(self.kind, "your Feed brief:")
        return f"Matches {what} “{one_line(self.words, 120)}”."


def goal_cues(id: str, title: str) -> list[Cue]:
    """The cue of a goal, if its title names a subject."""
    found = extract_keywords(title, is_goal=True)
    # `Call mom` and `Ship the draft` name none.
    return [Cue("goal", id, title, found)] if sum(unit.weight for unit in found) > COMMON else []


def interest_cues(id: str, title: str) -> list[Cue]:
    """The cues of an interest: one for each subject that it lists."""
    return [Cue("interest", id, title, found) for clause in _CLAUSE.split(title) if (found := extract_keywords(clause))]


def brief_cues(brief: str) -> list[Cue]:
    """The cues of the Feed brief: one a clause. From a “no” to the end of its sentence they are unwanted."""
    return [cue for sentence in _SENTENCE.split(brief) for cue in _sentence_cues(sentence)]


def _sentence_cues(sentence: str) -> Iterator[Cue]:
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
