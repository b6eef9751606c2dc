"""The Relations service: who is whose daughter, partner or manager."""

from __future__ import annotations

import builtins
import re

from .. import limits
from ..errors import MuseError
from ..store.lookup import find
from ..text.strings import one_line
from .roster import clean_name
from .service import People
from .tie_records import PersonRelation


class Relations:
    """Relations between people, in the user's own words. Each is stored once and listed for both."""

    def __init__(self, people: People) -> None:
        self._roster = people.roster
        self._store = people.roster.store

    def add(self, name: str, relation: str, of: str, *, new: bool = False) -> PersonRelation:
        """Say that `name` is the `relation` of `of`. Someone unknown is started, and saying it twice adds nothing.

        An `of` of `me` or 我 is the user. With `new`, a `name` that is only part of somebody's starts a person too.
        """
        roster, relation = self._roster, _clean_relation(relation)
        with self._store.change("relate"):
            if roster.is_user(name):
                raise MuseError("Say it from their side: who they are to you, as in Ana, sister, of me.")
            other = None if roster.is_user(of) else roster.find_or_mention(of)
            person = roster.find_or_mention(name, new=new, besides=other)
            if other and person.id == other.id:
                raise MuseError(f"Both names mean {one_line(other.name, 60)}. Name two different people.")
            wanted = PersonRelation(person_id=person.id, relation=relation, of_id=other.id if other else "")
            same = next((each for each in roster.relations_of(person) if each.key == wanted.key), None)
            return roster.with_names(same or roster.relations.add(wanted))

    def get(self, reference: str | int) -> PersonRelation:
        """One relation, by its id."""
        with self._store.reading():
            return self._roster.with_names(find(self._roster.relations, reference, listing="wechat brief NAME"))

    def list(self, name: str = "", *, limit: int | None = None) -> builtins.list[PersonRelation]:
        """The relations in which a person stands on either side, or everyone's, oldest first."""
        with self._store.reading():
            roster = self._roster
            found = roster.relations_of(roster.look_up(name)) if name else [*roster.relations.all()]
            return [roster.with_names(each) for each in limits.take_first(found, limit)]

    def update(self, reference: str | int, *, relation: str) -> PersonRelation:
        """Change the word for a relation."""
        with self._store.change("edit"):
            changed = self._roster.relations.update(self.get(reference), relation=_clean_relation(relation))
            return self._roster.with_names(changed)


def _clean_relation(relation: str) -> str:
    """The bare word, from “the daughter of” or 的女儿 too."""
    words = clean_name(relation, "relation")
    return re.sub(r"^(?:the |my |我?的)| of$", "", words) or words
