"""Cues: the subjects, parsed from goals, interests and the brief, that Feed items are matched against."""

import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal

from ...text.chinese_script import fold_script
from ...text.lexicon import STOP_WORDS
from ...text.strings import one_line
from ...text.tokens import find_words
from .terms import (
    COMMON,
    PLAIN,
    Keyword,
    extract_keywords,
    extract_terms,
    is_homonym,
    is_telling,
    list_terms,
    to_phrase,
)
from .topics import find_topics

CueKind = Literal["goal", "interest", "brief", "unwanted"]

_SENTENCE = re.compile(r"[;；。!！?？\n]|\.(?:\s|$)")
_CLAUSE = re.compile(r"[,，、:：/()（）]|\b(?:and|or|but|plus)\b|以及|还有|或者|但是?|(?<=\w\w)[和与](?=\w\w)", re.I)
_REFUSAL = re.compile(
    r"\b(?:no|not|nothing|never|without|except|avoid|skip|exclude|less|fewer|don['’]?t|hate|(?:sick|tired) of)\b(?!-)"
    r"|(?:(?<![特个分区级类性告识])别|不要|不用|不必|请?勿|(?<![多减至很])少)(?:再|老|总)?是?(?:[给跟向]我)?再?"
    r"(?:推荐|推送|[推发来看])点?|不要|不想[看要]?|不爱?看|不喜欢|不需要|不关心|不感兴趣|没有?兴趣|讨厌|屏蔽|除了",
    re.IGNORECASE,
)
_AGAIN = re.compile(r"\b(?:but|more|just|only)\b|但是?|只要|只想?看|多(?:给我)?(?:推荐?|来点)|我?想看|我?喜欢", re.I)
# `广告就别推了` and `对八卦不感兴趣` name what they refuse first.
_REFUSED_FIRST = re.compile(r"(?:^|(?<=[,，]))\s*我?对?([^,，]+?)(?:之类)?的?[我就都也]*$")
_NOTHING_MORE = re.compile(r"\s*(?:给我|thanks|please)?[了啦吧]*\s*(?:[,，]|$)", re.IGNORECASE)
# `before Thanksgiving` says when, and not what.
_DEADLINE = re.compile(r"\b(?:before|by|until) (?i:easter|thanksgiving|halloween|new year|(?:my|\w+'s) birthday)\b")
# Goals that give an amount or a creditor in place of their subject.
_IMPLIED_SUBJECTS = (
    (re.compile(r"\b(?:save|put aside)(?: up)? [$£€¥]?\d[\d,.]*k?\b", re.I), "save money"),
    (re.compile(r"\bpay (?:off|down)\b(?!.*\b(?:mortgage|house|student|debt))", re.I), "pay debt, pay off"),
    (re.compile(r"[减瘦降][到至掉回]?[\d一二三四五六七八九十百两]+(?:公斤|斤|kg)", re.I), "减肥"),
)
_MIN_COVERAGE = 0.61
_DISTINCTIVE = 1.5 * PLAIN
_DISTINCTIVE_KIN_LETTERS = 6


@dataclass(frozen=True)
class Cue:
    """One subject. `id` names its goal or interest, and `words` are the user's own for it."""

    kind: CueKind
    id: str | None
    words: str
    keywords: tuple[Keyword, ...]
    related: Mapping[str, float] = field(default_factory=dict[str, float], compare=False)
    """The thesaurus's phrases for it, each with its points."""
    qualifiers: frozenset[str] = frozenset()
    """What narrows an interest within its topic, as `Portland` does housing. A related piece needs one of them."""

    @cached_property
    def terms(self) -> frozenset[str]:
        """Every term that finds some part of this subject."""
        return frozenset(term for keyword in self.keywords for term in keyword.terms)

    @cached_property
    def pairs(self) -> tuple[str, ...]:
        """Each two neighbouring English words of it as a phrase, the opening verb included."""
        words = [word for word in find_words(self.words.lower()) if word not in STOP_WORDS]
        pairs = [pair for pair in pairwise(words) if self.terms & extract_terms(pair[1])]
        # `History of science` is `science history`, but `Jobs and the new` is no `new job`.
        pairs += [] if self.kind == "goal" else [(second, first) for first, second in pairs]
        return tuple(to_phrase(" ".join(pair)) for pair in pairs)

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
        if self.keywords and found.isdisjoint(self.terms):
            return 0.0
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

    @cached_property
    def distinctive(self) -> frozenset[str]:
        """The terms of a goal of which one is enough. An interest is named with care, and needs more."""
        words = [each for each in self.keywords if self.kind == "goal" and each.weight > COMMON]
        # 乌克 is no word of 乌克丽丽.
        fragments = list_terms(phrase for phrase in self.related if not phrase.isascii()) - self.related.keys()
        terms = frozenset(term for each in words for term in each.terms if is_telling(term))
        long_kin = {term for each in words for term in each.kin if len(term) >= _DISTINCTIVE_KIN_LETTERS}
        return (terms | long_kin) - fragments - self.homonyms

    @cached_property
    def headline_terms(self) -> frozenset[str]:
        """The words of a short goal, such as `Paint the kitchen`. Even an everyday one is enough in a title."""
        words = [keyword for keyword in self.keywords if keyword.weight > COMMON]
        is_short = self.kind == "goal" and len(words) <= 2
        terms = frozenset(each.terms[-1] for each in words if is_short and each.weight >= PLAIN)
        # Neither word of `blood pressure` means it.
        return terms - list_terms(self.related.keys() & self.pairs) - self.homonyms

    @cached_property
    def homonyms(self) -> frozenset[str]:
        """Those of its terms that have a second common meaning."""
        return frozenset(term for keyword in self.keywords if is_homonym(keyword) for term in keyword.terms)

    @cached_property
    def kin(self) -> frozenset[str]:
        """Every term that suggests some word of this subject."""
        return frozenset(term for keyword in self.keywords for term in keyword.kin)

    @cached_property
    def related_terms(self) -> set[str]:
        """Every term that finds some part of a related phrase."""
        return list_terms(self.related)

    @cached_property
    def all_terms(self) -> frozenset[str]:
        """Its own terms, their kin and its related terms."""
        return self.terms | self.kin | self.related_terms

    @property
    def why(self) -> str:
        """The `why` of an article that matched this cue."""
        what = {"goal": "your goal", "interest": "your interest in"}.get(self.kind, "your Feed brief:")
        return f"Matches {what} “{one_line(self.words, 120)}”."


def parse_goal(id: str, title: str) -> list[Cue]:
    """The cue of a goal, if its title names a subject."""
    subject = _DEADLINE.sub("", fold_script(title))
    for wording, implied in _IMPLIED_SUBJECTS:
        subject = wording.sub(implied, subject)
    cue = Cue("goal", id, title, extract_keywords(subject, is_goal=True), find_topics(subject))
    # `Call mom` and `Ship the draft` name none.
    return [cue] if cue.weight > COMMON or cue.related else []


def parse_interest(id: str, title: str) -> list[Cue]:
    """The cues of an interest: one for each subject that it lists."""
    return [cue for clause in _split(_CLAUSE, title) if (cue := _build_cue("interest", id, title, clause)).keywords]


def parse_brief(brief: str) -> list[Cue]:
    """The cues of the Feed brief: one a clause. From a “no” to the end of its sentence they are unwanted."""
    return [cue for sentence in _SENTENCE.split(brief) for cue in _parse_sentence(sentence)]


def _parse_sentence(sentence: str) -> Iterator[Cue]:
    wanted, *refused = _split(_REFUSAL, sentence)
    parts: list[tuple[CueKind, str]] = [("brief", wanted)]
    for part in refused:
        before = parts[-1][1]
        if (end := _NOTHING_MORE.match(fold_script(part))) and (named := _REFUSED_FIRST.search(fold_script(before))):
            subject = before[named.start(1) : named.end(1)]
            parts[-1:] = [("brief", before[: named.start()]), ("unwanted", subject), ("brief", part[end.end() :])]
        else:
            unwanted, *again = _split(_AGAIN, part)
            parts.extend((("unwanted", unwanted), ("brief", ",".join(again))))
    for kind, part in parts:
        clauses = (clause.strip() for clause in _split(_CLAUSE, part))
        yield from (cue for clause in clauses if (cue := _build_cue(kind, None, clause, clause)).keywords)


def _split(separator: re.Pattern[str], text: str) -> list[str]:
    """`text` split wherever its Simplified form matches, so that the parts keep the user's script."""
    edges = [0, *(edge for found in separator.finditer(fold_script(text)) for edge in found.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _build_cue(kind: CueKind, id: str | None, words: str, subject: str) -> Cue:
    keywords = extract_keywords(subject)
    related = find_topics(subject, narrowest=True)
    named = list_terms(related)
    narrowing = (each for each in keywords if not each.is_aspect and named.isdisjoint(each.terms))
    return Cue(kind, id, words, keywords, related, frozenset(term for each in narrowing for term in each.terms))
