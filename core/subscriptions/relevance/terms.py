"""Text as the terms that matching compares: English stems, and pairs of Chinese characters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from unicodedata import normalize

from ...text.chinese_script import fold_script
from ...text.lexicon import HAN_STOP_WORDS, STOP_WORDS
from ...text.tokens import BREAK, find_runs, find_words, fold_token, is_unspaced, stem, to_bigrams, to_term, tokenize
from . import vocabulary

# In “short pieces on writing”, `short` describes the pieces and not their subject.
_GENRE = re.compile(r"\b[\w-]{1,20} (?:pieces|articles|essays|posts|stories|reads|guides|news) (?=(?:on|about) )")
_E_BIKE = re.compile(r"\be-?bike")
_LOSE_WEIGHT = re.compile(r"\blose (?:\w+ ){0,3}\d*(?:kg|kilos|lbs?|pounds|stone)\b")
_CLAUSE_END = re.compile(r"[,.;:!?()\n](?!\d)")
_PLUS_PLUS = re.compile(r"\+\+(?<=[a-z]\+\+)")
_SHARP = re.compile(r"#(?<=\b[a-z]#)")
_MEASURE = re.compile(rf" (?<=\d )(?=(?:{vocabulary.UNITS})\b)")
_IGNORED = STOP_WORDS | set(vocabulary.PHRASING.split())
_INTENTS = frozenset(vocabulary.INTENTS.split())
_CIRCUMSTANCES = frozenset(vocabulary.CIRCUMSTANCES.split())
# A phrase is the same without these: `pay off my debt`, `learn to drive`.
_LINKING = frozenset(("a", "an", "the", "my", "our", "your", "his", "her", "their", "to", "of", "off", "and"))
_COMMON_ZH = frozenset(vocabulary.COMMON_ZH.split())
_SPELLINGS_ZH = re.compile("|".join(vocabulary.SPELLINGS_ZH))
# A particle splits only between words: 的 is also the middle of 目的地.
_SEPARATOR_ZH = re.compile(
    "|".join([*HAN_STOP_WORDS, *vocabulary.PHRASING_ZH.split()])
    + r"|(?<=..)[的和与及或到在](?=..)|^的(?=..)|(?<=..)[的了]$"
)
_INTENT_ZH = re.compile(rf"^(?:(?:{'|'.join(vocabulary.INTENTS_ZH.split())})[完好会]?(?=..|$))+")
_AMOUNT_ZH = re.compile("第?[半一二两三四五六七八九十百千万]+(?:个月|小时|公斤|[字页本个次篇天斤年周场趟首])内?")
# In `雅思考到7分` and `攒够首付`, the verb with its result is no part of the subject.
_RESULT_ZH = re.compile("[考存攒学练读写做拿减降跑背看][到够完过会好满]")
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


class Passage:
    """A text in which to look for the phrases that `to_phrase` makes."""

    def __init__(self, text: str) -> None:
        clauses = [tokenize(clause) for clause in _CLAUSE_END.split(_normalize(text))]
        exact = (_to_exact_phrase(token) for tokens in clauses for token in tokens if token.isascii())
        self._text = BREAK.join([*map(_join_stems, clauses), *exact])

    def holds(self, phrase: str) -> bool:
        """Whether the words of `phrase` stand together in it."""
        return phrase in self._text


def to_phrase(words: str, *, exact: bool = False) -> str:
    """`words` in the form that a `Passage` holds. With `exact`, a long ending counts: `mindfulness` is not `mind`."""
    tokens = tokenize(_normalize(words))
    return (exact and len(tokens) == 1 and _to_exact_phrase(tokens[0])) or _join_stems(tokens)


def _join_stems(tokens: list[str]) -> str:
    spellings = _main_spellings()
    kept = (token for token in tokens if token not in _LINKING)
    parts = (each if is_unspaced(each) else f" {spellings.get(root := to_term(each), root)} " for each in kept)
    return "".join(parts).replace("  ", " ").replace("km ", "k ")


@lru_cache(maxsize=50_000)
def _to_exact_phrase(word: str) -> str:
    """Its stem and then the word itself, or nothing where the two hardly differ."""
    singular = word.removesuffix("s")
    return f"{_join_stems([word])}={singular} " if len(singular) - len(to_term(word)) >= 2 else ""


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
    if is_goal:
        words = [word for word in words if word.removesuffix("s") not in _CIRCUMSTANCES and word not in _CIRCUMSTANCES]
    while is_goal and words and words[0] in _INTENTS and (len(words) > 1 or chinese):
        if words[0] in vocabulary.UNDERTAKINGS.split() and len(words) == 2 and _to_keyword(words[1]).weight <= COMMON:
            break
        del words[0]
    return tuple(dict.fromkeys(map(_to_keyword, words))) + tuple(chinese)


def is_homonym(keyword: Keyword) -> bool:
    """Whether `keyword` has a second common meaning, like `rust`."""
    return keyword.terms[-1] in _stem_all(vocabulary.HOMONYMS)


def _normalize(text: str) -> str:
    """`text` folded, with one spelling for each subject, and `10 km`, `C++` and `C#` each made one word."""
    text = _MEASURE.sub("", fold_script(normalize("NFKC", text).casefold()))
    text = _SHARP.sub("sharp", _PLUS_PLUS.sub("pp", text))
    if not text.isascii():
        text = _SPELLINGS_ZH.sub(lambda found: vocabulary.SPELLINGS_ZH[found[0]], fold_script(text))
    text = _LOSE_WEIGHT.sub("lose weight", text) if "lose" in text else text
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
    run = _RESULT_ZH.sub(" ", _AMOUNT_ZH.sub("", run)) if is_goal else run
    for phrase in (phrase for part in run.split() for phrase in _SEPARATOR_ZH.split(part)):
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
