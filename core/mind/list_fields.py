"""Validating the lists that a mind's records hold: tags, charges, key points and the like."""

from collections.abc import Iterable

from .. import limits
from ..errors import MuseError
from ..text.strings import fold, split_commas

MAX_LIST_ITEMS = 100


def parse_word_list(given: Iterable[str], what: str) -> tuple[str, ...]:
    """Tags or feeling words, trimmed and each once. One item may hold several, separated by commas."""
    words = (limits.check_title(word, what, required=False) for word in split_commas(list(given)))
    kept: dict[str, str] = {}
    for word in filter(None, words):
        kept.setdefault(fold(word), word)
    if len(kept) > MAX_LIST_ITEMS:
        raise MuseError(f"That is {len(kept):,} {what}s and the limit is {MAX_LIST_ITEMS}. Give fewer.")
    return tuple(kept.values())


def parse_line_list(given: Iterable[str], what: str) -> tuple[str, ...]:
    """Key points, actions and the like: each item whole, trimmed and once."""
    lines = tuple(dict.fromkeys(filter(None, (limits.check_title(line, what, required=False) for line in given))))
    if len(lines) > MAX_LIST_ITEMS:
        raise MuseError(f"That is {len(lines):,} items of {what} and the limit is {MAX_LIST_ITEMS}. Give fewer.")
    return lines
