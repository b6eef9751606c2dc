"""The Tags service: people's tags, and the rhythm that a tag can carry."""

from __future__ import annotations

import builtins
from typing import Literal

from msgspec import Struct

from ..text.strings import fold
from .details import parse_rhythm
from .roster import clean_name
from .service import People
from .tie_records import TagRhythm


class PeopleTag(Struct, frozen=True):
    """A tag, how many people have it, and its rhythm in days."""

    tag: str
    people: int = 0
    every: int | Literal["never"] | None = None


class Tags:
    """The tags on people. `People.update` adds and removes them."""

    def __init__(self, people: People) -> None:
        self._roster = people.roster
        self._store = people.roster.store

    def list(self) -> builtins.list[PeopleTag]:
        """Every tag that someone has or that carries a rhythm, the most used first."""
        with self._store.reading():
            uses: dict[str, builtins.list[str]] = {}
            for person in self._roster.people.all():
                for tag in person.tags:
                    uses.setdefault(fold(tag), []).append(tag)
            found = {key: PeopleTag(tags[0], len(tags)) for key, tags in uses.items()}
            for rhythm in self._roster.rhythms.all():
                found[fold(rhythm.tag)] = PeopleTag(rhythm.tag, len(uses.get(fold(rhythm.tag), ())), rhythm.every)
            return sorted(found.values(), key=lambda each: (-each.people, fold(each.tag)))

    def get(self, tag: str) -> PeopleTag:
        """One tag, which nobody need have yet."""
        return next((each for each in self.list() if fold(each.tag) == fold(tag)), PeopleTag(tag))

    def set_rhythm(self, tag: str, every: int | str) -> PeopleTag:
        """Give everyone with `tag` this rhythm, unless they have their own. Of several tags, the shortest counts."""
        tag, days, rhythms = clean_name(tag, "tag"), parse_rhythm(every), self._roster.rhythms
        with self._store.change("rhythm"):
            known = next((each for each in rhythms.all() if fold(each.tag) == fold(tag)), None)
            if known and days:
                rhythms.update(known, every=days)
            elif known:
                rhythms.remove(known)
            elif days:
                rhythms.add(TagRhythm(tag=tag, every=days))
            return self.get(tag)
