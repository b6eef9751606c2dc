"""Matching texts without an index: known phrases in a text, and the overlap of two sets of keywords."""

from collections.abc import Iterable, Mapping

from ..text.strings import fold
from ..text.tokens import find_tokens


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
            for tokens in {tuple(_split(spelling)) for spelling in spellings} - {()}:
                self._owners.setdefault(tokens, []).append(owner)
                lengths.setdefault(tokens[0], set()).add(len(tokens))
        self._lengths = {first: sorted(sizes, reverse=True) for first, sizes in lengths.items()}

    def find(self, text: str) -> list[str]:
        """The owners of the phrases in `text`, in order. Unless `nested`, the longest phrase at a place wins."""
        tokens, found, next_start = _split(text), list[str](), 0
        for at, token in enumerate(tokens):
            for size in self._lengths.get(token, ()):
                if at >= next_start and (owners := self._owners.get(tuple(tokens[at : at + size]))):
                    found += owners
                    next_start = 0 if self._nested else at + size
        return list(dict.fromkeys(found))


def _split(text: str) -> list[str]:
    """The tokens of `text` and each symbol between them. A phrase must match as it is written: C++ is not C."""
    text, tokens, end = fold(text), list[str](), 0
    for match in find_tokens(text):
        if match[0][0].isalnum():
            tokens += (*"".join(text[end : match.start()].split()), match[0])
            end = match.end()
    return [*tokens, *"".join(text[end:].split())]
