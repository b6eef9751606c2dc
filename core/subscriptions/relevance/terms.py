"""Text as the terms that matching compares: English stems, and pairs of Chinese characters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from unicodedata import normalize

from ...text.chinese_script import fold_script
from ...text.lexicon import HAN_STOP_WORDS, STOP_WORDS
from ...text.tokens import find_runs, find_words, fold_token, stem, to_bigrams
from . import vocabulary

# In “short pieces on writing”, `short` describes the pieces and not their subject.
_GENRE = re.compile(r"\b[\w-]{1,20} (?:pieces|articles|essays|posts|stories|reads|guides|news) (?=(?:on|about) )")
_E_BIKE = re.compile(r"\be-?bike")
_PLUS_PLUS = re.compile(r"\+\+(?<=[a-z]\+\+)")
_SHARP = re.compile(r"#(?<=\b[a-z]#)")
_MEASURE = re.compile(rf" (?<=\d )(?=(?:{vocabulary.UNITS})\b)")
_IGNORED = STOP_WORDS | set(vocabulary.PHRASING.split())
_INTENTS = frozenset(vocabulary.INTENTS.split())
_COMMON_ZH = frozenset(vocabulary.COMMON_ZH.split())
_SPELLINGS_ZH = re.compile("|".join(vocabulary.SPELLINGS_ZH))
# A particle splits only between words: 的 is also the middle of 目的地.
_SEPARATOR_ZH = re.compile(
    "|".join([*HAN_STOP_WORDS, *vocabulary.PHRASING_ZH.split()])
    + r"|(?<=..)[的和与及或到在](?=..)|^的(?=..)|(?<=..)[的了]$"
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
    found = {term for word in set(find_words(text)) for term in _to_terms(fold_token(word))}
    for run in find_runs(text):
        found.update(run, to_bigrams(run))
    return found


def extract_keywords(subject: str, *, is_goal: bool = False) -> tuple[Keyword, ...]:
    """What `subject` is about, without the words that could be about anything."""
    subject = _GENRE.sub("", _normalize(subject))
    words = [word for word in map(fold_token, find_words(subject)) if word not in _IGNORED and not word.isdigit()]
    chinese = [keyword for run in find_runs(subject) for keyword in _split_chinese(run, is_goal)]
    while is_goal and words and words[0] in _INTENTS and (len(words) > 1 or chinese):
        del words[0]
    return tuple(dict.fromkeys(map(_to_keyword, words))) + tuple(chinese)


def _normalize(text: str) -> str:
    """`text` folded, with one spelling for each subject, and `10 km`, `C++` and `C#` each made one word."""
    text = _MEASURE.sub("", fold_script(normalize("NFKC", text).casefold()))
    text = _SHARP.sub("sharp", _PLUS_PLUS.sub("pp", text))
    if not text.isascii():
        text = _SPELLINGS_ZH.sub(lambda found: vocabulary.SPELLINGS_ZH[found[0]], text)
    return _E_BIKE.sub("electric bike", text) if "bike" in text else text


@lru_cache(maxsize=50_000)
def _to_terms(word: str) -> tuple[str, ...]:
    """The terms of one word, the most exact first."""
    if word in _IGNORED:
        return ()
    if word[0].isdigit():
        return (word.replace("km", "k"),)
    root = stem(word)
    root = _main_spellings().get(root, root)
    # `running` and `writing` are subjects, where `run` and `write` are in every headline.
    return (word, root) if word.endswith("ing") and root in _stem_all(vocabulary.COMMON) else (root,)


def _to_keyword(word: str) -> Keyword:
    terms = _to_terms(word)
    if terms[-1] in _stem_all(vocabulary.ASPECTS):
        return Keyword(terms[:1], COMMON, is_aspect=True)
    if terms[-1] in _stem_all(vocabulary.COMMON) or len(word) == 1:
        return Keyword(terms[:1], COMMON)
    # Long words are rare words, unless an ending made them long.
    return Keyword(terms, RARE if len(terms[0]) >= 8 and not word.endswith(("al", "ic", "ive", "ion")) else PLAIN)


def _split_chinese(run: str, is_goal: bool) -> Iterator[Keyword]:
    for phrase in _SEPARATOR_ZH.split(_AMOUNT_ZH.sub("", run) if is_goal else run):
        for part in _AROUND_COMMON_ZH.split(phrase):
            part = _INTENT_ZH.sub("", part) if is_goal else part
            if len(part) == 1 and phrase.endswith(part) and (is_goal or part == run):
                yield Keyword((part,), COMMON)
            elif len(part) > 1:
                # With no dictionary to cut words by, a character counts as found inside either of its pairs.
                pairs = to_bigrams(part)
                weight = (COMMON if part in _COMMON_ZH else PLAIN) / 2
                yield from (
                    Keyword(tuple(pairs[max(0, at - 1) : at + 1]), weight, part in _COMMON_ZH)
                    for at in range(len(part))
                )


@cache
def _stem_all(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


@cache
def _main_spellings() -> dict[str, str]:
    groups = (line.split() for line in vocabulary.SPELLINGS.splitlines())
    return {stem(word): stem(group[0]) for group in groups for word in group}
