"""Text as the terms that matching compares: English stems, and pairs of Chinese characters."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, cast

from . import vocabulary

_HAN = "\u3400-\u9fff\uf900-\ufaff"
_RUN = re.compile(rf"[{_HAN}]+")
_WORD = re.compile(rf"\d+ ?(?:{vocabulary.UNITS})\b|[^\W_{_HAN}]+(?:\+\+|#)?")
# In “short pieces on writing”, `short` describes the pieces and not their subject.
_FORM = re.compile(r"\b[\w-]{1,20} (?:pieces|articles|essays|posts|stories|reads|guides|news) (?=(?:on|about) )")
_E_BIKE = re.compile(r"\be-?bike")
_FUNCTION = frozenset(vocabulary.FUNCTION.split())
_INTENTS = frozenset(vocabulary.INTENTS.split())
_COMMON_ZH = frozenset(vocabulary.COMMON_ZH.split())
_TWINS_ZH = re.compile("|".join(vocabulary.TWINS_ZH))
# A particle splits only between words: 的 is also the middle of 目的地.
_JOINT_ZH = re.compile(
    "|".join(vocabulary.FUNCTION_ZH.split()) + r"|(?<=..)[的和与及或到在](?=..)|^的(?=..)|(?<=..)[的了]$"
)
_INTENT_ZH = re.compile(rf"^(?:(?:{'|'.join(vocabulary.INTENTS_ZH.split())})[完好会]?(?=..|$))+")
_AMOUNT_ZH = re.compile("[二两三四五六七八九十百千万]+(?:[字页本个次篇天斤]|公斤)")
_AROUND_COMMON_ZH = re.compile(f"({'|'.join(sorted(_COMMON_ZH))})")

COMMON = 0.35
PLAIN = 1.0
RARE = 1.6


@dataclass(frozen=True)
class Keyword:
    """A word or Chinese character of a subject. Any one of `terms` finds it; `weight` is how much it says."""

    terms: tuple[str, ...]
    weight: float
    is_aspect: bool = False
    """Whether the subject is the same without it."""


def extract_terms(text: str) -> set[str]:
    """Every term by which `text` can be found."""
    text = _normalize(text)
    found = {term for word in set(_WORD.findall(text)) for term in _forms(word)}
    if not text.isascii():
        for run in _RUN.findall(text):
            found.update(run, _pairs(run))
    return found


def extract_keywords(subject: str, *, is_goal: bool = False) -> tuple[Keyword, ...]:
    """What `subject` is about, without the words that could be about anything."""
    subject = _FORM.sub("", _normalize(subject))
    words = [word for word in _WORD.findall(subject) if word not in _FUNCTION and not word.isdigit()]
    chinese = [unit for run in _RUN.findall(subject) for unit in _chinese_units(run, is_goal)]
    while is_goal and words and words[0] in _INTENTS and (len(words) > 1 or chinese):
        del words[0]
    return tuple(dict.fromkeys(map(_english_unit, words))) + tuple(chinese)


def _normalize(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold()
    if not text.isascii():
        text = _TWINS_ZH.sub(lambda twin: vocabulary.TWINS_ZH[twin[0]], text)
    return _E_BIKE.sub("electric bike", text) if "bike" in text else text


def _pairs(run: str) -> list[str]:
    return [run[at : at + 2] for at in range(len(run) - 1)]


@lru_cache(maxsize=50_000)
def _forms(word: str) -> tuple[str, ...]:
    """The terms of one word, the most exact first."""
    if word in _FUNCTION:
        return ()
    if word[0].isdigit():
        return (word.replace(" ", "").replace("km", "k"),)
    stem = _stem(word)
    stem = _twins().get(stem, stem)
    # `running` and `writing` are subjects, where `run` and `write` are in every headline.
    return (word, stem) if word.endswith("ing") and stem in _stems(vocabulary.COMMON) else (stem,)


def _english_unit(word: str) -> Keyword:
    forms = _forms(word)
    if forms[-1] in _stems(vocabulary.ASPECTS):
        return Keyword(forms[:1], COMMON, is_aspect=True)
    if forms[-1] in _stems(vocabulary.COMMON) or len(word) == 1:
        return Keyword(forms[:1], COMMON)
    # Long words are rare words, unless an ending made them long.
    return Keyword(forms, RARE if len(forms[0]) >= 8 and not word.endswith(("al", "ic", "ive", "ion")) else PLAIN)


def _chinese_units(run: str, is_goal: bool) -> Iterator[Keyword]:
    for phrase in _JOINT_ZH.split(_AMOUNT_ZH.sub("", run) if is_goal else run):
        for part in _AROUND_COMMON_ZH.split(phrase):
            part = _INTENT_ZH.sub("", part) if is_goal else part
            if len(part) == 1 and phrase.endswith(part) and (is_goal or part == run):
                yield Keyword((part,), COMMON)
            elif len(part) > 1:
                # With no dictionary to cut words by, a character counts as found inside either of its pairs.
                pairs = _pairs(part)
                weight = (COMMON if part in _COMMON_ZH else PLAIN) / 2
                yield from (
                    Keyword(tuple(pairs[max(0, at - 1) : at + 1]), weight, part in _COMMON_ZH)
                    for at in range(len(part))
                )


def _stem(word: str) -> str:
    from snowballstemmer.english_stemmer import EnglishStemmer

    # A stemmer keeps state while it works, so threads cannot share one.
    return cast(Any, EnglishStemmer()).stemWord(word) if word.isascii() and len(word) < 40 else word


@cache
def _stems(words: str) -> frozenset[str]:
    return frozenset(map(_stem, words.split()))


@cache
def _twins() -> dict[str, str]:
    groups = (line.split() for line in vocabulary.TWINS.splitlines())
    return {_stem(word): _stem(group[0]) for group in groups for word in group}
