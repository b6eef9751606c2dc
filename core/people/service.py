"""The People service: looking up, listing and editing people."""

from __future__ import annotations

import builtins
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Unpack

from .. import limits
from ..errors import AmbiguousError, MuseError, Remedy
from ..settings import Settings
from ..store import Store
from ..store.lookup import check_revision
from ..text.strings import fold, one_line
from ..when.instants import resolve_past_time
from . import removal
from .addressing import AddressedLine, split_line
from .contact_status import ContactStatus
from .histories import read_histories
from .pinyin import to_sort_key
from .records import Note, Person
from .roster import Roster, clean_name, format_candidate

if TYPE_CHECKING:
    from .details import Details
    from .summaries import Attention, Brief, Report, Upcoming

SNOOZE_DAYS = 7


class _StatusCache:
    """Everyone's derived fields, and the `state` (tables, day, snoozes, setting) for which they are valid."""

    def __init__(self, _: Iterable[Person]) -> None:
        self.state: object = None
        self.everyone: list[Person] = []
        self.quiet: list[Person] = []
        self.attention: Attention | None = None


def _version_token(_: Iterable[object]) -> object:
    """Cached on a table, this gives a new object after each write to that table."""
    return object()


def _snooze_ends(people: Iterable[Person]) -> list[datetime]:
    return sorted(person.snoozed_until for person in people if person.snoozed_until)


def _folded_details(people: Iterable[Person]) -> dict[str, str]:
    return {person.id: fold(person.words()) for person in people}


def _folded_notes(_: Iterable[Note]) -> dict[str, str]:
    """Filled a person at a time, since most searches are answered by a name."""
    return {}


class People:
    """Everyone the user keeps up with.

    A `name` is looked up as the commands do: an id, a name or alias, a unique piece of one, then pinyin.
    """

    def __init__(self, store: Store, settings: Settings, complete_brief: Callable[[Brief], Brief]) -> None:
        """`complete_brief` adds to a brief what other areas know of the person."""
        self._store = store
        self._complete_brief = complete_brief
        self.settings = settings.wechat
        self.roster = Roster(store)
        """The stored records, for the other services and for importers. It is not part of the released API."""

    def __len__(self) -> int:
        return len(self.roster.people)

    def get(self, name: str) -> Person:
        """One person. Several who fit are refused with a list of them."""
        with self._store.reading():
            return self._with_status(self.roster.look_up(name))

    def find(self, name: str) -> Person | None:
        """The person with exactly this id, name or alias, if any. A note under that name would go to them."""
        with self._store.reading():
            person = self.roster.find_exact(name)
            return person and self._with_status(person)

    def find_similar(self, name: str) -> builtins.list[str]:
        """The other names of which `name` is a whole word, or two or more Chinese characters."""
        with self._store.reading():
            found = self.roster.by_ids(self.roster.names.find_similar(name))
            return [person.name for person in found if fold(person.name) != fold(name)]

    def complete(self, typed: str, limit: int = 10) -> builtins.list[str]:
        """Completions for a partly typed name, closest first; with nothing typed, the people seen last."""
        with self._store.reading():
            if not typed.strip():
                return [person.name for person in self.list(limit=limit, suggestions=False)]
            names = self.roster.names
            ids = names.find_all(typed, pinyin=False)
            people = self.roster.by_ids(ids if len(ids) >= limit else names.find_all(typed))
            key = fold(typed)
            return sorted((person.name for person in people), key=lambda name: not fold(name).startswith(key))[:limit]

    def match_prefix(self, line: str) -> AddressedLine | None:
        """The longest existing name or alias that opens `line` and the words after it, if there is one."""
        with self._store.reading():
            names = self.roster.names
            return split_line(line, names) if names.match_prefix(line.strip())[0] else None

    def split_name(self, line: str, *, name: str = "", new: bool = False) -> AddressedLine:
        """Split a typed line into whom it is for and the words, unless `name` was given apart from it.

        A name that is nobody's but is close to somebody's is refused until `new` is set.
        """
        with self._store.reading():
            roster = self.roster
            addressed = AddressedLine(name, line) if name else roster.split_addressed(line, new=new)
            name = clean_name(addressed.name)
            if not new:
                roster.refuse_user(name)
            if not (new or roster.find_exact(name)) and (near := roster.by_ids(roster.names.find_similar(name))):
                raise AmbiguousError(
                    f"Nobody is called just “{one_line(name, 60)}”.",
                    list(map(format_candidate, near)),
                    Remedy("--new", "for someone new", lead="Use a whole name, or", verb="add"),
                )
            return addressed

    def list(
        self,
        word: str = "",
        *,
        tag: str = "",
        limit: int | None = None,
        suggestions: bool = True,
        by_name: bool = False,
    ) -> builtins.list[Person]:
        """Everyone, last seen first, or those with `word` in a name, a detail or a note.

        A long listing is cheaper without `suggestions`; `with_suggestions` adds them to the rows that are shown.
        """
        with self._store.reading():
            people = self._cached_status().everyone
            if word.strip():
                ids = self._ids_matching(fold(word))
                people = [person for person in people if person.id in ids]
            if wanted := fold(tag):
                people = [person for person in people if wanted in map(fold, person.tags)]
            if by_name:  # from A to Z, Chinese names by their pinyin
                people = sorted(people, key=lambda person: to_sort_key(fold(person.name)))
            found = limits.take_first(people, limit)
            return self.with_suggestions(found) if suggestions else found

    def quiet(
        self, days: int | None = None, *, limit: int | None = None, suggestions: bool = True
    ) -> builtins.list[Person]:
        """Those with no contact for their own rhythm, or else for `days` or the setting, quietest first."""
        with self._store.reading():
            if days:
                status = self._status(limits.check_number(days, "days", 1))
                people = _quietest_first(map(status.with_derived, self.roster.people.all()))
            else:
                people = self._cached_status().quiet
            found = limits.take_first(people, limit)
            return self.with_suggestions(found) if suggestions else found

    def with_suggestions(self, people: Sequence[Person]) -> builtins.list[Person]:
        """Fill in `suggestion` and `subject` for people from a listing."""
        with self._store.reading():
            return list(map(self._status().with_suggestion, people))

    def brief(self, name: str, notes: int | None = None) -> Brief:
        """One person with their facts, last `notes` notes (default: the setting), and all else that is known."""
        from .summaries import build_brief

        count = limits.check_number(notes, "the number of notes", 1, 10**9) if notes else self.settings.brief_notes
        with self._store.reading():
            return self._complete_brief(build_brief(self.roster, self.get(name), count))

    def report(self, days: int | None = None, *, suggestions: bool = True) -> Report:
        """Notes by kind and week, who was seen, who is quiet and the open drafts, over `days` or the setting."""
        from .summaries import build_report

        days = limits.check_number(days, "days", 1) if days else self.settings.report_days
        with self._store.reading():
            everyone = self.list(suggestions=suggestions)
            quiet = _quietest_first(everyone) if suggestions else self.quiet(suggestions=False)
            return build_report(self.roster, everyone, quiet, days)

    def upcoming(self, days: int = 30, *, limit: int | None = None) -> builtins.list[Upcoming]:
        """Birthdays, yearly dates and dated plans from today to `days` ahead, soonest first."""
        from .summaries import list_upcoming

        with self._store.reading():
            ahead = list_upcoming(self.roster, limits.check_number(days, "days", 0))
            return limits.take_first(ahead, limit)

    def attention(self) -> Attention:
        """Who is quiet, whose plan has come due, whose birthday is near, and who awaits a reply."""
        from .summaries import build_attention

        with self._store.reading():
            cache = self._cached_status()
            if cache.attention is None:
                cache.attention = build_attention(self.roster, self._status(), cache.everyone, cache.quiet)
            return cache.attention

    def add(self, called: str, /, **details: Unpack[Details]) -> Person:
        """Start a person without a note, with any of the details that `update` takes. A name in use is refused."""
        with self._store.change("add"):
            return self.update(self.roster.add_person(called).id, **details)

    def update(self, who: str, /, *, expected_revision: int | None = None, **details: Unpack[Details]) -> Person:
        """Change the details that are given: `name`, `every`, `birthday`, `lunar`, `about`, `call` and `polite`.

        `aliases`, `tags`, `phones` and `emails` are added to those that are there, and `without` takes some away.
        """
        from .details import validate_details

        with self._store.change("edit"):
            person = self.roster.look_up(who)
            check_revision(person, expected_revision)
            person = self.roster.people.update(person, **validate_details(self.roster, person, details))
            self.roster.link_relations(person)
            return self._with_status(person)

    def touch(self, name: str, at: datetime | str | None = None) -> Person:
        """Record “we talked”, now or at an earlier time, with no note."""
        moment = resolve_past_time(at, self._store.clock)
        with self._store.change("touch"):
            person = self.roster.look_up(name)
            touches = removal.latest_touches((*person.touches, moment))
            return self._with_status(self.roster.people.update(person, touches=touches))

    def snooze(self, name: str, until: datetime | str | None = None) -> Person:
        """Keep a person off the quiet list, for a week unless told. `off` ends a snooze."""
        from ..when import parse_due

        clock = self._store.clock
        if isinstance(until, str) and fold(until) == "off":
            moment = None
        elif (
            moment := parse_due(until or clock.now() + timedelta(SNOOZE_DAYS), clock.now(), clock.country)
        ) <= clock.utc():
            raise MuseError("That time has passed. Snooze until a later one, like 2w or next month, or say off.")
        with self._store.change("snooze"):
            return self._with_status(self.roster.people.update(self.roster.look_up(name), snoozed_until=moment))

    def merge(self, name: str, into: str) -> Person:
        """Make one person of two. The first name becomes an alias, and its id still leads to them."""
        with self._store.reading():
            subject = " into ".join(one_line(self.roster.look_up(each).name, 40) for each in (name, into))
        with self._store.change("merge", subject):
            person, kept = self.roster.look_up(name), self.roster.look_up(into)
            # Of three proposals to merge three cards of one person, the last finds its work done.
            done = person == kept and any(self.roster.was_merged(each) for each in (name, into))
            return self._with_status(kept if done else removal.merge(self.roster, person, kept))

    def _status(self, days: int | None = None, only: Person | None = None) -> ContactStatus:
        return ContactStatus(self.roster, days or self.settings.quiet_days, only)

    def _with_status(self, person: Person) -> Person:
        status = self._status(only=person)
        return status.with_suggestion(status.with_derived(person))

    def _cached_status(self) -> _StatusCache:
        """Everyone with derived fields, last seen first. Cached until a write, the next day or a snooze's end."""
        roster, clock = self.roster, self._store.clock
        cache = roster.people.cached(_StatusCache)
        snoozes_ended = bisect(roster.people.cached(_snooze_ends), clock.utc())
        state = (
            read_histories(self._store),
            roster.drafts.cached(_version_token),
            roster.dates.cached(_version_token),
            roster.rhythms.cached(_version_token),
            clock.today(),
            snoozes_ended,
            self.settings.quiet_days,
        )
        if cache.state != state:
            cache.everyone = _last_seen_first(map(self._status().with_derived, roster.people.all()))
            cache.state, cache.quiet, cache.attention = state, _quietest_first(cache.everyone), None
        return cache

    def _ids_matching(self, key: str) -> set[str]:
        roster = self.roster
        found, noted = set(roster.names.find_all(key, pinyin=False)), roster.notes.cached(_folded_notes)
        found.update(id for id, details in roster.people.cached(_folded_details).items() if key in details)
        for person in roster.people.all():
            if person.id not in found:
                if person.id not in noted:
                    noted[person.id] = fold("\0".join(note.text for note in roster.notes_of(person)))
                if key in noted[person.id]:
                    found.add(person.id)
        return found or set(roster.names.find_all(key))


def _last_seen_first(people: Iterable[Person]) -> list[Person]:
    """Those never seen come last, in the order in which they were added."""
    everyone = list(people)
    seen = [person for person in reversed(everyone) if person.last_contact]
    seen.sort(key=lambda person: person.last_contact or person.created, reverse=True)
    return seen + [person for person in everyone if not person.last_contact]


def _quietest_first(people: Iterable[Person]) -> list[Person]:
    quiet = (person for person in people if person.quiet)
    return sorted(quiet, key=lambda person: (not person.last_contact, person.last_contact or person.created, person.id))
