"""Text cut into the terms that the index holds: English stems, single Chinese characters, emoji."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from .lexicon import IRREGULAR_FORMS

# Scripts that do not set words apart: Han, kana, Hangul (whose particles join the word) and Thai.
_UNSPACED = "\u0e01-\u0e4e\u3007\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\U00020000-\U000323af"
_EMOJI = (
    "\u231a\u231b\u23e9-\u23fa\u2600-\u27bf\u2b50\u2b55\U0001f191-\U0001f19a\U0001f300-\U0001f3fa\U0001f400-\U0001faff"
)
_FLAG_HALVES = "\U0001f1e6-\U0001f1ff"
_FLAG = f"[{_FLAG_HALVES}]{{2}}"
_LETTER = f"[^\\W_{_UNSPACED}]"
_MARKS = "\u0300-\u036f\u0900-\u0963"
_TOKEN = re.compile(
    f"{_LETTER}+(?:[{_MARKS}]+{_LETTER}*)*(?:['’]t\\b)?"
    f"|[{_UNSPACED}{_EMOJI}]|{_FLAG}"
    f"|(?<=[{_UNSPACED}])[^\\w{_UNSPACED}{_EMOJI}{_FLAG_HALVES}]+(?=[{_UNSPACED}])"
)
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_NOT_ALPHANUMERIC = re.compile("[\\W_]")
# Letters that Unicode does not take apart into a plain one and an accent.
_UNACCENTED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})
_MOST_CHARS = 64

BREAK = "¦"
"""Stands for what lies between two runs of Chinese, so that no phrase matches across it."""


def tokenize(text: str) -> list[str]:
    """The words and characters of `text` as they are written."""
    return _TOKEN.findall(text)


def find_tokens(text: str) -> Iterator[re.Match[str]]:
    """Where each of `tokens(text)` stands."""
    return _TOKEN.finditer(text)


def is_unspaced(token: str) -> bool:
    """Whether `token` is one character of a script, such as Chinese, that is searched by runs of characters."""
    return _IS_UNSPACED.match(token) is not None


@lru_cache(maxsize=1 << 16)
def fold_token(token: str) -> str:
    """`token` without case, width or accents."""
    if is_unspaced(token) or re.fullmatch(f"[{_EMOJI}]|{_FLAG}", token):
        return unicodedata.normalize("NFC", token)
    return (
        _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", token).casefold().translate(_UNACCENTED))[:_MOST_CHARS]
        or BREAK
    )


@lru_cache(maxsize=1 << 16)
def to_term(token: str) -> str:
    """The form under which `token` is indexed, the same for `Running`, `runs` and `ran`."""
    word = fold_token(token)
    if not (word.isascii() and word.isalpha()):
        return word
    from snowballstemmer.english_stemmer import EnglishStemmer

    # A stemmer holds its word as state, so threads cannot share one.
    return str(EnglishStemmer().stemWord(IRREGULAR_FORMS.get(word, word)))  # pyright: ignore


def to_terms(text: str) -> list[str]:
    """The terms of `text`, in order."""
    return list(map(to_term, tokenize(text)))


def to_index_text(text: str) -> str:
    """What the index holds for `text`: its terms, each between spaces.

    After the terms come the words that stemming shortened, so that a half-typed `meetin` finds `meeting`.
    """
    written = tokenize(text)
    whole = [fold_token(token) for token in dict.fromkeys(written) if fold_token(token) != to_term(token)]
    return " ".join(["", *map(to_term, written), BREAK, *whole, ""])
