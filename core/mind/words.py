"""Looking at a mind's words without an index: lists of them, phrases in a text, and what two texts share."""

import re
from collections.abc import Iterable, Mapping

from .. import limits
from ..errors import MuseError
from ..text.strings import fold

MAX_LIST_ITEMS = 100

_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_PIECES = re.compile(rf"[{_HAN}]|[^\W{_HAN}]+|[^\w\s]")
_RUNS = re.compile(rf"([{_HAN}]{{2,}})|([^\W\d{_HAN}]{{4,}})")
_PLAIN = frozenset(
    """about after again also because been before being between both cannot could does doing down each even ever every
    from have here into just like made make many more most much never only other over really said same should some
    something still such than that their them then there these they thing things this those though through today
    very want wants were what when where whether which while will with without would your
    我们 你们 他们 自己 这个 那个 一个 什么 没有 不是 就是 还是 但是 因为 所以 可以 已经 今天 的时 时候""".split()  # noqa: SIM905
)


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


def keywords(text: str) -> set[str]:
    """The pieces of `text` that say what it is about: longer words cut to a rough stem, and pairs of Han characters."""
    found: set[str] = set()
    for han, word in _RUNS.findall(fold(text[:4000])):
        if han:
            found.update(pair for at in range(len(han) - 1) if (pair := han[at : at + 2]) not in _PLAIN)
        elif word not in _PLAIN:
            found.add(word[:6] if len(word) > 6 or len(word) == 4 else word.removesuffix("s"))
    return found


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
