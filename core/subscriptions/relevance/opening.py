"""A feed item's title, tags and first lines, and what their wording says about the words in them."""

import re
from collections.abc import Sequence, Set
from functools import cache, cached_property

from ...text.chinese_script import fold_script
from . import vocabulary
from .terms import Passage, extract_terms, is_common, is_frequent_pair, list_parts

_LEAD_CHARS = 300
_SUMMARY_CHARS = 12
_CAPITALISED_RUN = re.compile(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+)+")
_LOWER_CASE_WORD = re.compile(r"\b[a-z]{5}")
_TASK_TITLE = re.compile(r"[A-Z][a-z]{2,}ing (?:an?|the|your|my|our|[a-z]+ (?:for|in|on|with|without)) ")
_SCORELINE = re.compile(r"[A-Z][a-z]+ \d{1,2}[-–]\d{1,2} [A-Z]|[\u4e00-\u9fff]\d{1,3}比\d")


class Opening:
    """The part of a piece that says what it is about."""

    def __init__(self, title: str, text: str, tags: Sequence[str]) -> None:
        self._headline, self._lead = title, text[:_LEAD_CHARS]
        self.text = "\n".join([title, *tags, self._lead])
        self.title = extract_terms(" , ".join([title, *tags]))

    @cached_property
    def title_parts(self) -> set[str]:
        """What the title's compounds may be made of."""
        return {part for term in self.title for part in list_parts(term)}

    @cached_property
    def terms(self) -> set[str]:
        return self.title | self._below_title

    @cached_property
    def repeated(self) -> set[str]:
        """The terms that stand both in the title and below it."""
        return self.title & self._below_title

    @cached_property
    def _below_title(self) -> set[str]:
        return extract_terms(self._lead)

    @cached_property
    def passage(self) -> Passage:
        return Passage(self.text)

    @cached_property
    def is_advice(self) -> bool:
        """Whether it teaches or tells from experience. A goal's word is seldom in such a piece by accident."""
        advice = _compile(vocabulary.ADVICE, vocabulary.ADVICE_ZH)
        return bool(_TASK_TITLE.match(self._headline) or advice.search(self._folded))

    @property
    def has_summary(self) -> bool:
        """Whether there is enough below the title to bear a word of it out."""
        return len(self._lead) >= _SUMMARY_CHARS

    @cached_property
    def news_terms(self) -> set[str]:
        """The terms that mark it as a report on markets, courts, politics, accidents, sport or celebrities."""
        found = _compile(vocabulary.NEWS, vocabulary.NEWS_ZH).findall(self._folded)
        found += ["scoreline"] if _SCORELINE.search(self._headline) else []
        return {term for term in extract_terms(" ".join(found)) if len(term) > 1}

    def find_lookalikes(self, terms: Set[str]) -> set[str]:
        """Those of `terms` that are here only as part of something else: `cook` in `Tim Cook`, 行书 in 银行书面."""
        foreign = [name for name in self._names if not all(map(is_common, name - terms))]
        named = {term for name in foreign for term in name & terms} - self._outside_names if foreign else set[str]()
        return named | {term for term in self.terms & terms if not term.isascii() and self._is_split(term, terms)}

    def _is_split(self, term: str, own: Set[str]) -> bool:
        """Whether the first or last character of `term` belongs to the word beside it, wherever it stands."""
        text = f" {self._folded} "
        places = re.finditer(re.escape(term), text)
        edges = [{text[at.start() - 1] + term[0], term[-1] + text[at.end()]} - own for at in places]
        return len(term) > 1 and bool(edges) and all(any(map(is_frequent_pair, pairs)) for pairs in edges)

    @cached_property
    def _folded(self) -> str:
        return fold_script(self.text.lower())

    @cached_property
    def _names(self) -> list[set[str]]:
        # Capitals say nothing in a headline that gives one to every word.
        parts = [part for part in (self._headline, self._lead) if _LOWER_CASE_WORD.search(part)]
        return [extract_terms(name) for part in parts for name in _CAPITALISED_RUN.findall(part)]

    @cached_property
    def _outside_names(self) -> set[str]:
        return extract_terms(_CAPITALISED_RUN.sub("", self.text))


@cache
def _compile(english: str, chinese: str) -> re.Pattern[str]:
    words = "|".join(english.split()).replace("_", " ")
    # The lookahead spares trying each Chinese word at every character.
    initials = "".join(word[0] for word in chinese.split())
    return re.compile(rf"\b(?:{words})(?:(?<=\w\w\w)s)?\b|(?=[{initials}])(?:{'|'.join(chinese.split())})")
