"""The thesaurus in `topics.txt`: which everyday subjects a goal names, and the terms that go with each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .terms import Passage, to_phrase

# The points of each kind of term. A piece needs one sure term, an ambiguous one and a hint, or three hints.
SURE = 2.0
AMBIGUOUS = 1.0
HINT = 0.7


@dataclass(frozen=True)
class ThesaurusEntry:
    """One line of the thesaurus, as it is written."""

    sure: tuple[str, ...]
    ambiguous: tuple[str, ...]
    hints: tuple[str, ...]


def find_topics(subject: str, *, narrowest: bool = False) -> dict[str, float]:
    """The phrases of the topics that `subject` names, each with the points that finding it gives.

    With `narrowest`, topics that it names surely leave out the others: `sourdough baking` is not all baking.
    """
    by_name = _load_topics()
    named = [each for name in find_phrases(by_name, Passage(subject)) for each in by_name[name]]
    sure_only = narrowest and any(is_sure for _, is_sure in named)
    topics = [topic for topic, is_sure in named if is_sure or not sure_only]
    points = {to_phrase(term): HINT for topic in topics for term in topic.hints}
    points |= {to_phrase(term, exact=True): AMBIGUOUS for topic in topics for term in topic.ambiguous}
    return points | {to_phrase(term, exact=True): SURE for topic in topics for term in topic.sure}


def find_phrases(phrases: Mapping[str, object], passage: Passage) -> list[str]:
    """Those of `phrases` that `passage` holds, less any that is only a part of another."""
    found = [phrase for phrase in phrases if passage.holds(phrase)]
    return [phrase for phrase in found if not any(phrase in other and phrase != other for other in found)]


def read_topics() -> Iterator[ThesaurusEntry]:
    """Every line of the thesaurus."""
    shared: dict[str, list[str]] = {}
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        if line.startswith("@"):
            name, _, *terms = line.split()
            shared[name] = terms
        elif line and not line.startswith("#"):
            parts = (part.split() for part in line.split("|"))
            yield ThesaurusEntry(*(tuple(term for each in part for term in shared.get(each, [each])) for part in parts))


@cache
def _load_topics() -> dict[str, list[tuple[ThesaurusEntry, bool]]]:
    """The topics that each phrase names, and whether it does so surely."""
    by_name: dict[str, list[tuple[ThesaurusEntry, bool]]] = {}
    for topic in read_topics():
        for term in (*topic.sure, *topic.ambiguous):
            by_name.setdefault(to_phrase(term, exact=True), []).append((topic, term in topic.sure))
    return by_name
