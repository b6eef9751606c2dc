"""The Drafts service: messages for the user to send. Muse has no way to send one."""

from __future__ import annotations

import builtins
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from tinydb import where

from .. import limits
from ..errors import MuseError, NotFoundError, Remedy
from ..store.lookup import check_revision, find
from ..text.strings import one_line
from .contact_status import ContactStatus
from .records import DRAFT_STATUSES, Draft, Person
from .service import People

if TYPE_CHECKING:
    from .drafting.openers import Situation

_SAME_OCCASION_DAYS = 180


class Drafts:
    """Drafts to people. They share a counter of plain numbers with notes."""

    def __init__(self, people: People) -> None:
        self._people = people
        self._roster = people.roster
        self._store = people.roster.store

    def add(self, contact: str, text: str | None = None, *, new: bool = False, model: str = "") -> Draft:
        """Keep a draft for whoever has exactly the id, name or alias `contact`, or else for someone new.

        Without `text` it is their `opener`. With `new`, an alias is no match.
        """
        # `model` names a model that wrote it.
        text = limits.check_text(text or "", "draft", required=False)
        with self._store.change("draft"):
            person = self._roster.find_or_add(contact, new=new)
            draft = self._roster.drafts.add(
                Draft(person_id=person.id, text=text or self.opener(person.id), model=model)
            )
            return replace(draft, contact=person.name)

    def opener(self, contact: str) -> str:
        """The most fitting of their `openers`."""
        return self.openers(contact)[0]

    def openers(self, contact: str) -> builtins.list[str]:
        """Three first lines in their language, which ask after recent news and quote no note. Nothing is stored."""
        from .drafting.openers import write_openers

        with self._store.reading():
            return write_openers(self._read_situation(self._people.get(contact)))

    def greet(self, occasion: str, *, tag: str = "", to: str = "") -> builtins.list[Draft]:
        """Keep a greeting for everyone, or everyone with `tag`; for `birthday`, those who have one within a week.

        With `to`, only that person is greeted, and started if need be. Nobody gets a second one for the same occasion.
        Returns all its greetings to them that are still open.
        """
        from .drafting.greetings import GreetingWriter, find_occasion

        found, clock, roster = find_occasion(occasion), self._store.clock, self._roster
        greetings = list[Draft]()
        with self._store.change("greet", found.name):
            writer = GreetingWriter(found, clock.today(), len(roster.drafts.search(where("occasion") == found.name)))
            is_birthday = found.name == "birthday"
            for person in [self._find_or_start(to)] if to else self._list_greeted(tag, birthday=is_birthday):
                greetings += [
                    draft
                    for draft in roster.drafts_of(person)
                    if draft.occasion == found.name and clock.days_since(draft.created) < _SAME_OCCASION_DAYS
                ] or [Draft(person_id=person.id, text=writer.write(self._read_situation(person)), occasion=found.name)]
            kept = [draft if draft.id else roster.drafts.add(draft) for draft in greetings]
            return [roster.with_contact(draft) for draft in kept if _is_open(draft)]

    def get(self, reference: str | int) -> Draft:
        """One draft, by its number or a unique piece of its text."""
        with self._store.reading():
            return self._roster.with_contact(find(self._roster.drafts, reference, _is_open, "wechat drafts all"))

    def list(self, *, all: bool = False, limit: int | None = None) -> builtins.list[Draft]:
        """The open drafts, newest first; with `all`, the sent and dismissed ones too."""
        with self._store.reading():
            table = self._roster.drafts
            drafts = list(table.all()) if all else table.search(where("status") == "open")
            return list(map(self._roster.with_contact, limits.take_first(drafts[::-1], limit)))

    def mark(self, reference: str | int, status: str) -> Draft:
        """Set the status of a draft: open, sent or dismissed. One that is sent counts as contact."""
        status = _check_status(status)
        with self._store.change("reopen" if status == "open" else status):
            draft = find(self._roster.drafts, reference, lambda each: each.status != status, "wechat drafts all")
            return self._roster.with_contact(self._roster.drafts.update(draft, **self._status_changes(draft, status)))

    def update(
        self,
        reference: str | int,
        *,
        text: str | None = None,
        status: str | None = None,
        contact: str | None = None,
        expected_revision: int | None = None,
    ) -> Draft:
        """Reword a draft, `mark` it, or address it to another person."""
        with self._store.change("edit"):
            draft = self.get(reference)
            check_revision(draft, expected_revision)
            changes: dict[str, Any] = {} if status is None else self._status_changes(draft, _check_status(status))
            if text is not None:
                changes["text"] = limits.check_text(text, "draft")
            if contact is not None:
                changes["person_id"] = self._roster.look_up(contact).id
            return self._roster.with_contact(self._roster.drafts.update(draft, **changes))

    def _status_changes(self, draft: Draft, status: str) -> dict[str, Any]:
        return {"status": status, "sent": (draft.sent or self._store.clock.utc()) if status == "sent" else None}

    def _find_or_start(self, name: str) -> Person:
        try:
            return self._people.get(name)
        except NotFoundError:
            return self._people.get(self._roster.find_or_mention(name).id)

    def _list_greeted(self, tag: str, *, birthday: bool) -> builtins.list[Person]:
        from .summaries import BIRTHDAY_DAYS

        people, today = self._people.list(tag=tag, suggestions=False), self._store.clock.today()
        if not people and tag:
            raise MuseError(f"Nobody has the tag “{one_line(tag, 60)}”.", Remedy("wechat contacts", "lists everyone"))
        if birthday:
            near = (
                each for each in people if each.next_birthday and (each.next_birthday - today).days <= BIRTHDAY_DAYS
            )
            people = sorted(near, key=lambda each: each.next_birthday or today)
        elif not tag:  # an import gives the dead this rhythm too
            people = [each for each in people if each.every != "never"]
        if len(people) > limits.GREETINGS:
            raise MuseError(
                f"{len(people):,} people are over the limit of {limits.GREETINGS:,} greetings. Choose some with --tag."
            )
        return people

    def _read_situation(self, person: Person) -> Situation:
        from .drafting.openers import Situation

        clock, roster = self._store.clock, self._roster
        notes = sorted(roster.notes_of(person), key=lambda note: (note.at, note.id), reverse=True)
        due = ContactStatus(roster, self._people.settings.quiet_days, person).due_plan(person)
        sent = [clock.day(draft.sent) for draft in roster.drafts_of(person) if draft.sent and not draft.occasion]
        return Situation(person, notes, due, max(sent, default=None), clock)


def _check_status(status: str) -> str:
    return limits.check_choice(status, "status of a draft", DRAFT_STATUSES)


def _is_open(draft: Draft) -> bool:
    return draft.status == "open"
