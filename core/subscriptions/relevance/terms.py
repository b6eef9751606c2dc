"""Text as the terms that matching compares: English stems, and pairs of Chinese characters."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, filterfalse
from string import digits
from unicodedata import normalize

from ...text.chinese_script import fold_script
from ...text.lexicon import HAN_STOP_WORDS, STOP_WORDS
from ...text.tokens import BREAK, find_runs, find_words, fold_token, is_unspaced, stem, to_bigrams, to_term, tokenize
from . import frequency, vocabulary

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
_FREQUENT_ZH = _COMMON_ZH.union(frequency.EVERYDAY_ZH.split(), frequency.CHARACTERS_ZH)
_AGENT_ENDING = re.compile(r"(?<=\w{4})(?:er|or|ist|ian)$")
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
    kin: tuple[str, ...] = ()
    """Terms that suggest it: `climber` for `climb`, `hive` for `beehive`, 钓 for 野钓, 一建 for 一级建造师."""
    halves: tuple[tuple[str, str], ...] = ()
    """Each two terms of which it may be a compound: `tree` and `house`."""


class Passage:
    """A text in which to look for the phrases that `to_phrase` makes."""

    def __init__(self, text: str) -> None:
        clauses = [tokenize(clause) for clause in _CLAUSE_END.split(_normalize(text))]
        exact = (_to_exact_phrase(token) for tokens in clauses for token in tokens if token.isascii())
        self._text = BREAK.join([*map(_join_stems, clauses), *exact])

    def select(self, phrases: Iterable[str]) -> list[str]:
        """Those of `phrases` whose words stand together in it."""
        return [phrase for phrase in phrases if phrase in self._text]


class TermFinder:
    """Looks for the same terms in many texts. It remembers the words that give none of them, which are nearly all."""

    def __init__(self, terms: Iterable[str]) -> None:
        self._terms = frozenset(terms)
        self._other_words: set[str] = set()

    def find(self, text: str) -> set[str]:
        """Those of its terms that `extract_terms(text)` has."""
        text = _normalize(text)
        found = set(self._terms.intersection(_list_run_terms(text)))
        for word in set(filterfalse(self._other_words.__contains__, _split_words(text))):
            if terms := self._terms.intersection(_list_word_terms(word)):
                found |= terms
            else:
                self._other_words.add(word)
        return found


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
    return {*chain.from_iterable(map(_list_word_terms, _split_words(text))), *_list_run_terms(text)}


def _split_words(text: str) -> list[str]:
    # Splitting at spaces is several times quicker than the tokeniser, which then sees each spelling once.
    return text.split() if text.isascii() else find_words(text)


def _list_run_terms(text: str) -> list[str]:
    return [term for run in find_runs(text) for term in (*run, *to_bigrams(run))]


@lru_cache(maxsize=50_000)
def _list_word_terms(text: str) -> tuple[str, ...]:
    return tuple(term for word in find_words(text) for term in _to_terms(fold_token(word)))


def list_terms(phrases: Iterable[str]) -> set[str]:
    """The terms by which a keyword would be found in `phrases`, whose words are stems already."""
    words = [word for phrase in phrases for word in phrase.replace("=", "").split()]
    return {*words, *(pair for word in words if not word.isascii() for pair in to_bigrams(word))}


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


def is_common(term: str) -> bool:
    """Whether the English `term` is in every other headline."""
    return term in _stem_all(vocabulary.COMMON)


def is_frequent_pair(pair: str) -> bool:
    """Whether two Chinese characters make a word of any day's news."""
    return pair in _FREQUENT_ZH


@lru_cache(maxsize=50_000)
def is_telling(term: str) -> bool:
    """Whether `term` is rare enough that a piece which has it is likely to be about it."""
    if not term.isascii():
        return term not in _FREQUENT_ZH
    return (len(term) > 2 or not term.isalpha()) and not any(
        term in _stem_all(words) for words in (vocabulary.COMMON, frequency.EVERYDAY)
    )


@lru_cache(maxsize=50_000)
def list_parts(term: str) -> tuple[str, ...]:
    """The words of which the English `term` may be a compound. With no dictionary, most are no words at all."""
    cuts = range(3, len(term) - 2) if term.isascii() and len(term) > 5 else ()
    return tuple(part for at in cuts for part in (term[:at], term[at:]) if len(part) > 3 or len(term) - len(part) > 3)


def _list_kin(word: str, root: str) -> tuple[str, ...]:
    """The terms of whoever does `word`, of what they do, and of its parts."""
    base = _AGENT_ENDING.sub("", root)
    bare = base.removesuffix("e")
    forms = [base, f"{base}e", f"{bare}er", f"{base}{base[-1]}er", f"{bare}ist"]
    whole = word.removesuffix("s")
    # Three letters are a part only beside a known word: `bee` of `beekeeping`, but not `con` of `conversation`.
    parts = [part for part in list_parts(whole) if len(part) > 3 or not is_telling(stem(whole.replace(part, "", 1)))]
    parts = [part for part in parts if part not in _IGNORED]
    return tuple(sorted({*map(stem, forms), *filter(is_telling, map(stem, parts))} - {root}))


def _normalize(text: str) -> str:
    """`text` folded, with one spelling for each subject, and `10 km`, `C++` and `C#` each made one word."""
    text = fold_script(normalize("NFKC", text).casefold())
    if not text.isascii() or any(map(text.__contains__, digits)):
        text = _MEASURE.sub("", text)
    text = _PLUS_PLUS.sub("pp", text) if "+" in text else text
    text = _SHARP.sub("sharp", text) if "#" in text else text
    if not text.isascii():
        text = _SPELLINGS_ZH.sub(lambda found: vocabulary.SPELLINGS_ZH[found[0]], text)
    text = _LOSE_WEIGHT.sub("lose weight", text) if "lose" in text else text
    return _E_BIKE.sub("electric bike", text) if "bike" in text else text


@lru_cache(maxsize=50_000)
def _to_terms(word: str) -> tuple[str, ...]:
    """The terms of one word, the most exact first."""
    if word in _IGNORED:
        return ()
    if word[0].isdigit():
        return (word.replace("km", "k"),)
    root = to_term(word)
    root = _main_spellings().get(root, root)
    # `running` and `writing` are subjects, where `run` and `write` are in every headline.
    return (word, root) if word.endswith("ing") and is_common(root) else (root,)


def _to_keyword(word: str) -> Keyword:
    terms = _to_terms(word)
    if terms[-1] in _stem_all(vocabulary.ASPECTS):
        return Keyword(terms[:1], COMMON, is_aspect=True)
    if is_common(terms[-1]) or len(word) == 1:
        return Keyword(terms[:1], COMMON)
    # Long words are rare words, unless an ending made them long.
    is_rare = len(terms[0]) >= 8 and not word.endswith(("al", "ic", "ive", "ion")) and is_telling(terms[-1])
    cuts = (at for at in range(3, len(word) - 2) if word.isascii())
    halves = tuple((to_term(word[:at]), to_term(word[at:])) for at in cuts)
    return Keyword(terms, RARE if is_rare else PLAIN, kin=_list_kin(word, terms[-1]), halves=halves)


def _split_chinese(run: str, is_goal: bool) -> Iterator[Keyword]:
    run = _RESULT_ZH.sub(" ", _AMOUNT_ZH.sub("", run)) if is_goal else run
    for phrase in (phrase for part in run.split() for phrase in _SEPARATOR_ZH.split(part)):
        for part in _AROUND_COMMON_ZH.split(phrase):
            part = _INTENT_ZH.sub("", part) if is_goal else part
            if len(part) == 1 and phrase.endswith(part) and (is_goal or part == run):
                yield Keyword((part,), COMMON, kin=(part,) if is_telling(part) else ())
            elif len(part) > 1:
                # With no dictionary to cut words by, a character counts as found inside either of its pairs.
                pairs = to_bigrams(part)
                weight = (COMMON if part in _COMMON_ZH else PLAIN) / 2
                for at, character in enumerate(part):
                    # A long name is shortened to the first characters of its first two words.
                    short = [part[0] + part[2]] if len(part) > 3 and at in (0, 2) else []
                    kin = tuple(filter(is_telling, [character, *short]))
                    yield Keyword(tuple(pairs[max(0, at - 1) : at + 1]), weight, part in _COMMON_ZH, kin)


@cache
def _stem_all(words: str) -> frozenset[str]:
    return frozenset(map(to_term, words.split()))


@cache
def _main_spellings() -> dict[str, str]:
    groups = (line.split() for line in vocabulary.SPELLINGS.splitlines())
    return {stem(word): stem(group[0]) for group in groups for word in group}
