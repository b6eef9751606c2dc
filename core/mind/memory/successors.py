"""Facts that change: which memory took the place of which, and which ones a new memory may replace."""

from collections.abc import Callable, Iterable, Iterator

from .records import Memory

_MAX_CANDIDATES = 3
_MIN_LIKENESS = 0.25


def follow_successors(memory: Memory, get: Callable[[str], Memory | None]) -> Iterator[Memory]:
    """The memory that superseded `memory`, then the one that superseded that, and so on."""
    seen = {memory.id}
    while memory.superseded_by and memory.superseded_by not in seen and (newer := get(memory.superseded_by)):
        seen.add(newer.id)
        yield (memory := newer)


def choose_replaceable(
    new: Memory, similar: Iterable[tuple[Memory, float]], same_subject: Iterable[Memory]
) -> list[Memory]:
    """The few current memories that `new` may replace: those with like words, then all of a subject that has few."""

    def is_candidate(other: Memory) -> bool:
        subjects_agree = new.entity == other.entity or not (new.entity and other.entity)
        return other.id != new.id and not other.superseded_by and subjects_agree

    alike = [other for other, likeness in similar if likeness >= _MIN_LIKENESS and is_candidate(other)]
    known = list(filter(is_candidate, same_subject))
    found = {other.id: other for other in (*alike, *(known if len(known) <= _MAX_CANDIDATES else ()))}
    return list(found.values())[:_MAX_CANDIDATES]
