"""The tokeniser of search, the Feed and the mind: English stems, Chinese characters and their pairs, emoji."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from .chinese_script import fold_script
from .han import HAN
from .lexicon import HAN_STOP_CHARS, HAN_STOP_WORDS, IRREGULAR_FORMS, STOP_WORDS

# Scripts that do not set words apart: Han, kana, Hangul (whose particles join the word) and Thai.
_UNSPACED = f"{HAN}\u3007\u3041-\u30fa\u30fc\uac00-\ud7a3\u0e01-\u0e4e"
_EMOJI = (
    "\u231a\u231b\u23e9-\u23fa\u2600-\u27bf\u2b50\u2b55\U0001f191-\U0001f19a\U0001f300-\U0001f3fa\U0001f400-\U0001faff"
)
_FLAG_HALVES = "\U0001f1e6-\U0001f1ff"
_FLAG = f"[{_FLAG_HALVES}]{{2}}"
_LETTER = f"[^\\W_{_UNSPACED}]"
_MARKS = "\u0300-\u036f\u0900-\u0963"
_WORD = f"{_LETTER}+(?:[{_MARKS}]+{_LETTER}*)*(?:['’]t\\b)?"
_TOKEN = re.compile(
    f"({_WORD}|[{_UNSPACED}{_EMOJI}]|{_FLAG}"
    f"|(?<=[{_UNSPACED}])[^\\w{_UNSPACED}{_EMOJI}{_FLAG_HALVES}]+(?=[{_UNSPACED}]))"
)
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_NOT_ALPHANUMERIC = re.compile("[\\W_]")
# Letters that Unicode does not take apart into a plain one and an accent.
_UNACCENTED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})
# Snowball is slow, and changes no word that ends otherwise.
_STEMMED_ENDINGS = ("s", "y", "i", "e", "l", "ed", "ing", "ism", "ion", "er", "ator", "ic", "ant", "ent", "ogist")
_MOST_CHARS = 64
_KEYWORD_TEXT_CHARS = 4_000
_KEYWORD_LETTERS = 4

BREAK = "¦"
"""Stands for what lies between two runs of Chinese, so that no phrase matches across it."""


def tokenize(text: str) -> list[str]:
    """The words and characters of `text` as they are written."""
    return _TOKEN.findall(text)


def find_tokens(text: str) -> Iterator[re.Match[str]]:
    """Where each of `tokenize(text)` stands."""
    return _TOKEN.finditer(text)


def split_at_tokens(text: str) -> list[str]:
    """All of `text` in parts, with its tokens at the odd indexes and what lies between them at the even ones."""
    return _TOKEN.split(text)


def find_words(text: str) -> list[str]:
    """Only those tokens of `text` that are words of a script with spaces, such as English."""
    return re.findall(_WORD, text)


def find_runs(text: str) -> list[str]:
    """The unbroken runs of characters of a script without spaces, such as Chinese."""
    return [] if text.isascii() else _UNSPACED_RUN.findall(text)


def to_bigrams(run: str) -> list[str]:
    """Each two neighbouring characters of `run`. They stand in for words, since Muse has no Chinese dictionary."""
    return [run[at : at + 2] for at in range(len(run) - 1)]


def strip_han_stop_words(text: str) -> str:
    """`text` with a space in place of each Chinese stop word."""
    return text if text.isascii() else re.sub("|".join(HAN_STOP_WORDS), " ", text)


def is_unspaced(token: str) -> bool:
    """Whether `token` is one character of a script, such as Chinese, that is searched by runs of characters."""
    return _UNSPACED_RUN.match(token) is not None


@lru_cache(maxsize=1 << 16)
def fold_token(token: str) -> str:
    """`token` without case, width or accents, and in Simplified if it is Chinese."""
    if is_unspaced(token) or re.fullmatch(f"[{_EMOJI}]|{_FLAG}", token):
        return fold_script(unicodedata.normalize("NFC", token))
    decomposed = unicodedata.normalize("NFKD", token).casefold().translate(_UNACCENTED)
    return _NOT_ALPHANUMERIC.sub("", decomposed)[:_MOST_CHARS] or BREAK


def stem(word: str) -> str:
    """The Snowball stem of a folded English `word`. Any other word stays as it is."""
    if not (word.endswith(_STEMMED_ENDINGS) and word.isascii() and word.isalpha()):
        return word
    from snowballstemmer.english_stemmer import EnglishStemmer

    # A stemmer holds its word as state, so threads cannot share one.
    return str(EnglishStemmer().stemWord(word))  # pyright: ignore


@lru_cache(maxsize=1 << 16)
def to_term(token: str) -> str:
    """The form under which `token` is indexed, the same for `Running`, `runs` and `ran`."""
    word = fold_token(token)
    return stem(IRREGULAR_FORMS.get(word, word))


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


def keywords(text: str) -> set[str]:
    """What the opening of `text` is about: stems of its longer words and pairs of Chinese characters, no stop words."""
    text = strip_han_stop_words(fold_script(text[:_KEYWORD_TEXT_CHARS]))
    words = set(map(fold_token, find_words(text))) - STOP_WORDS
    found = {to_term(word) for word in words if len(word) >= _KEYWORD_LETTERS and word.isalpha()}
    return found | {pair for run in find_runs(text) for pair in to_bigrams(run) if not HAN_STOP_CHARS.issuperset(pair)}
