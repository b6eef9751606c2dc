"""Looking at a mind's words without an index: lists of them, phrases in a text, and what two texts share."""

import re
from collections.abc import Iterable, Mapping

from .. import limits
from ..errors import MuseError
from ..text.han import HAN
from ..text.strings import fold

MAX_LIST_ITEMS = 100

# Unlike the search tokeniser this keeps punctuation, since a phrase must match as it is written: C++ is not C.
_PIECES = re.compile(rf"[{HAN}]|[^\W{HAN}]+|[^\w\s]")


def parse_word_list(given: Iterable[str], what: str) -> tuple[str, ...]:
    """Tags or feeling words, trimmed and each once. One item may hold several, parted by commas."""
    words = (limits.title(word, what, required=False) for item in given for word in re.split("[,，、]", item))
    kept: dict[str, str] = {}
    for word in filter(None, words):
        kept.setdefault(fold(word), word)
    if len(kept) > MAX_LIST_ITEMS:
        raise MuseError(f"That is {len(kept):,} {what}s and the limit is {MAX_LIST_ITEMS}. Give fewer.")
    return tuple(kept.values())


def parse_line_list(given: Iterable[str], what: str) -> tuple[str, ...]:
    """Key points, actions and the like: each item whole, trimmed and once."""
    lines = tuple(dict.fromkeys(filter(None, (limits.title(line, what, required=False) for line in given))))
    if len(lines) > MAX_LIST_ITEMS:
        raise MuseError(f"That is {len(lines):,} items of {what} and the limit is {MAX_LIST_ITEMS}. Give fewer.")
    return lines


def overlap(first: set[str], second: set[str]) -> float:
    """The share of the smaller set that is in the other, from 0 to 1."""
    return len(first & second) / min(len(first), len(second)) if first and second else 0.0


class PhraseMatcher:
    """Finds known phrases in a text as whole words: Lin is not in “Linda”, nor 小林 in 小林妈妈 if she is known too."""

    def __init__(self, phrases: Mapping[str, Iterable[str]], *, nested: bool = False) -> None:
        self._nested = nested
        self._owners: dict[tuple[str, ...], list[str]] = {}
        lengths: dict[str, set[int]] = {}
        for owner, spellings in phrases.items():
            for pieces in {tuple(_PIECES.findall(fold(spelling))) for spelling in spellings} - {()}:
                self._owners.setdefault(pieces, []).append(owner)
                lengths.setdefault(pieces[0], set()).add(len(pieces))
        self._lengths = {first: sorted(sizes, reverse=True) for first, sizes in lengths.items()}

    def within(self, text: str) -> list[str]:
        """The owners of the phrases in `text`, in order. Unless `nested`, the longest phrase at a place wins."""
        pieces, found, free = _PIECES.findall(fold(text)), list[str](), 0
        for at, piece in enumerate(pieces):
            for size in self._lengths.get(piece, ()):
                if at >= free and (owners := self._owners.get(tuple(pieces[at : at + size]))):
                    found += owners
                    free = 0 if self._nested else at + size
        return list(dict.fromkeys(found))
