"""Matching a typed name to people: exactly, by substring or by pinyin."""

import re
from collections.abc import Iterable, Iterator, Mapping

from ..text.han import HAN, has_han, is_han
from ..text.strings import fold, fold_case
from .pinyin import spell_name, strip_accents, to_pinyin_query
from .records import Person

PeopleByName = Mapping[str, Mapping[str, Person]]
"""People by `name_key`, and then by id."""


def name_key(name: str) -> str:
    """The normalised form by which names are compared. An input method types `王伟 (Acme)` as 王伟（Acme）."""
    return fold(name).replace(" (", "(")


def is_written_alike(one: str, other: str) -> bool:
    """Whether two names are the same, and in the same Chinese script too."""
    return fold_case(one).replace(" (", "(") == fold_case(other).replace(" (", "(")


class NameIndex:
    """Everyone's names and aliases. Each method answers with people's ids."""

    def __init__(self, names: PeopleByName, aliases: PeopleByName) -> None:
        self._names = names
        self._aliases = aliases

    def find_exact(self, name: str) -> list[str]:
        """The people with this name or, failing that, this alias. Namesakes share an alias."""
        return self.find_by_name(name) or list(self._aliases.get(name_key(name), ()))

    def find_by_name(self, name: str) -> list[str]:
        """The people with this name. Where a home holds both 張偉 and 张伟, the script that was typed decides."""
        found = self._names.get(name_key(name), {})
        alike = len(found) > 1 and [id for id, person in found.items() if is_written_alike(person.name, name)]
        return alike or list(found)

    def look_up(self, name: str) -> list[str]:
        """The best tier of matches: exact, or else by substring, or else by pinyin."""
        return next((found for found in self._matches_by_closeness(name) if found), list[str]())

    def find_all(self, name: str, *, pinyin: bool = True) -> list[str]:
        """The matches of every tier, closest first."""
        tiers = self._matches_by_closeness(name, pinyin=pinyin)
        return list(dict.fromkeys(person_id for found in tiers for person_id in found))

    def find_similar(self, name: str) -> list[str]:
        """People whose name contains `name` as a whole word, or as two or more Chinese characters."""
        key = name_key(name)
        containing = [(known, ids) for known, ids in self._all() if key in known]
        if containing and sum(map(is_han, key)) < 2:
            letter = r"\w" if has_han(key) else rf"[^\W{HAN}]"
            word = re.compile(rf"(?<!{letter}){re.escape(key)}(?!{letter})")
            containing = [(known, ids) for known, ids in containing if word.search(known)]
        return _unique_ids(ids for _, ids in containing)

    def find_by_pinyin(self, typed: str) -> list[str]:
        """The people whose whole name or alias is spelled `typed` in pinyin, or has those initials."""
        letters = to_pinyin_query(fold(typed))
        spelled = ((known, ids) for known, ids in self._all() if letters and has_han(known))
        return _unique_ids(ids for known, ids in spelled if letters in spell_name(known).full)

    def match_prefix(self, line: str) -> tuple[list[str], int]:
        """The people with the longest name or alias at the start of `line`, and where in the line it ends."""
        longest = max(map(len, (*self._names, *self._aliases)), default=0)
        for end in range(min(len(line), 2 * longest + 8), 0, -1):
            if _ends_a_name(line, end) and (found := self.find_exact(line[:end])):
                return found, end
        return [], 0

    def _all(self) -> Iterator[tuple[str, Iterable[str]]]:
        yield from self._names.items()
        yield from self._aliases.items()

    def _matches_by_closeness(self, name: str, *, pinyin: bool = True) -> Iterator[list[str]]:
        if not (key := name_key(name)):
            return
        yield self.find_exact(name)
        yield _unique_ids(ids for known, ids in self._all() if key in known)
        if not has_han(key):
            bare = strip_accents(key)
            yield _unique_ids(ids for known, ids in self._all() if bare in strip_accents(known))
        if pinyin and (letters := to_pinyin_query(key)):
            spelled = [(spell_name(known), ids) for known, ids in self._all() if has_han(known)]
            yield _unique_ids(ids for spelling, ids in spelled if letters in spelling.full)
            yield _unique_ids(ids for spelling, ids in spelled if f" {letters}" in spelling.suffixes)


def _unique_ids(groups: Iterable[Iterable[str]]) -> list[str]:
    return list(dict.fromkeys(person_id for ids in groups for person_id in ids))


def _ends_a_name(line: str, end: int) -> bool:
    """Whether a name can end at `end`: not inside “Linda” or “Lin-Manuel”, but anywhere in Chinese."""
    last, rest = line[end - 1], line[end : end + 2]
    if last.isspace():
        return False
    if not rest or is_han(last) or is_han(rest[0]) or not last.isalnum():
        return True
    if rest[0] in "'’":
        return re.match(r"[^\W\d]{2}|[^\W\ds]", line[end + 1 : end + 3].lower()) is None
    return not (rest[0].isalnum() or (rest[0] in "-_.@" and rest[1:].isalnum()))
