"""Parsing a recall question into clues (terms to look for), the entities that it names, and a period."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from ...text.lexicon import HAN_STOP_CHARS, STOP_WORDS, SYNONYMS
from ...text.strings import fold
from ...text.tokens import (
    BREAK,
    find_tokens,
    fold_token,
    is_unspaced,
    strip_han_stop_words,
    to_term,
    to_terms,
    tokenize,
)
from .periods import Period, find_period

Terms = tuple[str, ...]

_MOST_CHARS = 2_000
_MOST_CLUES = 64
_NAME_TOKENS = 8


class Clue(NamedTuple):
    """Terms in a row to look for. Lacking an `optional` one does not lower a memory's confidence."""

    terms: Terms
    weight: float = 1.0
    optional: bool = False
    entities: frozenset[str] = frozenset()

    def synonyms(self) -> tuple[Terms, ...]:
        """Other words for the same thing."""
        return _synonym_table().get(self.terms, ())


class Question(NamedTuple):
    """What was asked. `topic` is the text without the names, which would drown its meaning in an embedding."""

    clues: list[Clue]
    entities: frozenset[str]
    period: Period | None
    topic: str


class EntityMatcher:
    """Finds entities in a text: by a whole name or alias, by a first name, or by a Chinese given name."""

    def __init__(self, names: Mapping[str, Iterable[str]]) -> None:
        whole: dict[Terms, set[str]] = {}
        short: dict[Terms, set[str]] = {}
        for entity, known_as in names.items():
            for name in known_as:
                key = tuple(map(fold_token, tokenize(name)))
                whole.setdefault(key, set()).add(entity)
                if len(key) == 3 and all(map(is_unspaced, key)):
                    short.setdefault(key[1:], set()).add(entity)
                elif len(key) > 1 and name.istitle() and not is_unspaced(key[0]) and key[0] not in STOP_WORDS:
                    short.setdefault(key[:1], set()).add(entity)
        self._entities = short | whole

    def find(self, text: str) -> Iterator[tuple[int, int, frozenset[str]]]:
        """Where names stand in `text`, the longest first, and whom each means."""
        found = list(find_tokens(text))
        words = tuple(fold_token(match[0]) for match in found)
        at = 0
        while at < len(words):
            sizes = range(min(_NAME_TOKENS, len(words) - at), 0, -1)
            size = next((size for size in sizes if words[at : at + size] in self._entities), 0)
            # "Will" may be someone, but not in lower case or at the head of "Will Ana come?".
            common = size == 1 and words[at] in STOP_WORDS and (found[at][0].islower() or (at == 0 and len(words) > 1))
            if size and not common:
                yield found[at].start(), found[at + size - 1].end(), frozenset(self._entities[words[at : at + size]])
            at += size or 1


def parse_question(text: str, names: EntityMatcher, today: date) -> Question:
    """Parse `text`, which may be a question or just some words."""
    text = text[:_MOST_CHARS]
    clues: list[Clue] = []
    rest = text
    for start, end, entities in reversed(list(names.find(text))):
        clues.append(Clue(tuple(to_terms(text[start:end])), entities=entities))
        rest = f"{rest[:start]} {re.sub(r'^.s(?![a-z])', '', rest[end:])}"
    named = frozenset[str]().union(*(clue.entities for clue in clues))
    topic = " ".join(rest.split()) if tokenize(rest) else text
    rest = fold(rest)
    period = None
    if dated := find_period(rest, today):
        period, phrase = dated
        rest = rest.replace(phrase, " ")
        clues += [clue._replace(weight=clue.weight / 2, optional=True) for clue in extract_clues(phrase)]
    clues = [*extract_clues(rest), *clues] or [Clue((each,)) for each in to_terms(text) if each != BREAK]
    return Question(list({clue.terms: clue for clue in clues}.values())[:_MOST_CLUES], named, period, topic)


def extract_clues(text: str) -> Iterator[Clue]:
    """The words of `text` that say what it is about. With no dictionary, Chinese gives its characters and pairs."""
    for unspaced, group in groupby(tokenize(strip_han_stop_words(text)), is_unspaced):
        run = list(group)
        if not unspaced:
            yield from (
                Clue((to_term(word),)) for word in run if fold_token(word) not in STOP_WORDS and to_term(word) != BREAK
            )
            continue
        yield from (Clue((to_term(char),), 0.5) for char in run if char not in HAN_STOP_CHARS)
        for pair in pairwise(run):
            if (stops := sum(char in HAN_STOP_CHARS for char in pair)) < 2:
                yield Clue(tuple(map(to_term, pair)), 0.25 if stops else 0.5, optional=True)


@cache
def _synonym_table() -> dict[Terms, tuple[Terms, ...]]:
    groups = [[tuple(to_terms(word)) for word in group] for group in SYNONYMS]
    return {word: tuple(other for other in group if other != word) for group in groups for word in group}
