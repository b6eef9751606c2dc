"""The thesaurus in `thesaurus/`: which everyday subjects a goal names, and the terms that go with each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ...text.tokens import find_words
from .terms import Passage, extract_terms, is_telling, to_phrase

# The points of each kind of term. A piece needs one sure term, two of the next three kinds, or three hints.
SURE = 2.0
AMBIGUOUS = 1.0
TELLING_HINT = 0.85
HINT = 0.65
_KEY = re.compile("[a-z]{1,3}|.")


@dataclass(frozen=True)
class ThesaurusEntry:
    """One line of the thesaurus, as it is written."""

    sure: tuple[str, ...]
    ambiguous: tuple[str, ...]
    hints: tuple[str, ...]
    shared: tuple[str, ...]
    """The hints that it has in common with others of its kind, such as every exam."""


def find_topics(subject: str, *, narrowest: bool = False) -> dict[str, float]:
    """The phrases of the topics that `subject` names, each with the points that finding it gives.

    With `narrowest`, topics that it names surely leave out the others: `sourdough baking` is not all baking.
    """
    named = _find_named(subject)
    sure_only = narrowest and any(is_sure for _, is_sure in named)
    topics = [topic for topic, is_sure in named if is_sure or not sure_only]
    points = {to_phrase(term): HINT for topic in topics for term in topic.shared}
    points |= {(phrase := to_phrase(term)): _weigh_hint(phrase) for topic in topics for term in topic.hints}
    points |= {to_phrase(term, exact=True): AMBIGUOUS for topic in topics for term in topic.ambiguous}
    return points | {to_phrase(term, exact=True): SURE for topic in topics for term in topic.sure}


def find_phrases(phrases: Mapping[str, object], passage: Passage) -> list[str]:
    """Those of `phrases` that `passage` holds, less any that is only a part of another."""
    found = passage.select(phrases)
    return [phrase for phrase in found if not any(phrase in other and phrase != other for other in found)]


def read_topics() -> Iterator[ThesaurusEntry]:
    """Every line of the thesaurus."""
    shared: dict[str, list[str]] = {}
    for path in sorted(Path(__file__).with_name("thesaurus").glob("*.txt"), key=lambda path: path.name):
        for line in path.read_text("utf-8").splitlines():
            if line.startswith("@"):
                name, _, *terms = line.split()
                shared[name] = terms
            elif line and not line.startswith("#"):
                sure, ambiguous, hints = (tuple(part.split()) for part in line.split("|"))
                own = tuple(hint for hint in hints if hint not in shared)
                common = tuple(term for hint in hints for term in shared.get(hint, ()))
                yield ThesaurusEntry(sure, ambiguous, own, common)


def _weigh_hint(phrase: str) -> float:
    words = phrase.split()
    return TELLING_HINT if len(words) > 1 or is_telling(words[0]) else HINT


def _find_named(subject: str) -> list[tuple[ThesaurusEntry, bool]]:
    """The topics that `subject` names, each with whether it does so surely."""
    index = _index_names()
    by_name: dict[str, list[tuple[ThesaurusEntry, bool]]] = defaultdict(list)
    for key in sorted({_to_key(word) for word in (*extract_terms(subject), *find_words(subject.lower()))}):
        for term, topic in index.get(key, ()):
            by_name[to_phrase(term, exact=True)].append((topic, term in topic.sure))
    return [each for name in find_phrases(by_name, Passage(subject)) for each in by_name[name]]


@cache
def _index_names() -> dict[str, list[tuple[str, ThesaurusEntry]]]:
    """The terms that name a topic, by how they begin, so that only a few of them need stemming."""
    index: dict[str, list[tuple[str, ThesaurusEntry]]] = defaultdict(list)
    for topic in read_topics():
        for term in (*topic.sure, *topic.ambiguous):
            index[_to_key(term)].append((term, topic))
    return index


def _to_key(term: str) -> str:
    found = _KEY.match(term)
    return found[0] if found else ""
