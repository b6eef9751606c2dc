"""Summaries of people and their notes: the brief, the report, upcoming dates and the people's part of Today."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise, takewhile
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from tinydb import where

from ..store import Record
from ..text.strings import one_line
from ..text.wording import format_count
from .contact_status import ContactStatus
from .histories import read_histories
from .records import NOTE_KINDS, Draft, Note, Person
from .roster import Roster
from .tie_records import Gift, PersonRelation, YearlyDate, open_first

BIRTHDAY_DAYS = 7
DUE_DAYS = 30
OCCASION_DAYS = 30


class Brief(Struct, frozen=True, kw_only=True):
    """What to know about one person before talking to them."""

    person: Person
    notes: list[Note]
    """The last ones, newest first."""
    drafts: list[Draft]
    """The open ones."""
    suggestion: str
    since: date | None
    """The day of the first note."""
    months: dict[str, int]
    """Notes, touches, sent drafts and messages in each of the last twelve months, as `YYYY-MM`, oldest first."""
    memories: Sequence[Record] = ()
    """The minds' latest memories about them."""
    facts: Sequence[Note] = ()
    """Every note of the kind `fact`, however old, newest first."""
    plans: Sequence[Note] = ()
    """Every plan whose day is still ahead, however old its note, soonest first."""
    relations: Sequence[PersonRelation] = ()
    dates: Sequence[YearlyDate] = ()
    """The next first."""
    gifts: Sequence[Gift] = ()
    """Open loans, open ideas, then the rest."""
    occasion: "Upcoming | None" = None
    """Their next birthday or yearly date, if it is within a month."""


class Week(Struct, frozen=True):
    """The notes of one week, by kind."""

    monday: date
    kinds: dict[str, int]


class Report(Struct, frozen=True, kw_only=True):
    """Notes, contact and open drafts over the last `days`."""

    days: int
    since: date
    notes: int
    kinds: dict[str, int]
    weeks: list[Week]
    seen: list[Person]
    quiet: list[Person]
    drafts: list[Draft]


class Upcoming(Struct, frozen=True, kw_only=True):
    """A birthday, another yearly date or a plan that lies ahead."""

    kind: Literal["birthday", "date", "plan"]
    day: date
    days: int
    """From today."""
    name: str
    person_id: str
    text: str
    note_id: int | None = None
    turning: int | None = None
    """The age, or the years since a yearly date's first."""
    date_id: str | None = None
    others: tuple[str, ...] = ()
    """The names of those who share a plan."""

    @property
    def when(self) -> str:
        """`today`, `tomorrow` or `in 5 days`."""
        return ("today", "tomorrow")[self.days] if self.days < 2 else f"in {self.days} days"


class Attention(Struct, frozen=True, kw_only=True):
    """The people's part of Today. Lines worth saying are left out; `People.with_suggestions` adds them."""

    quiet: list[Person]
    plans_due: list[Note]
    """A plan for each person that came due in the last month and has not been asked after, the latest first."""
    birthdays: list[Upcoming]
    """Within a week."""
    waiting: list[Person]
    dates: Sequence[Upcoming] = ()
    """Yearly dates within a week."""


def build_brief(roster: Roster, person: Person, count: int) -> Brief:
    """The brief of `person`, whose derived fields are filled in. It has no memories yet."""
    clock = roster.store.clock
    notes = sorted(roster.notes_of(person), key=lambda note: (note.at, note.id), reverse=True)
    drafts = sorted(roster.drafts_of(person), key=lambda draft: draft.id, reverse=True)
    contacts = [note.at for note in notes if note.kind != "fact" and not note.in_group] + list(person.touches)
    contacts += [draft.sent for draft in drafts if draft.sent]
    by_month = Counter(clock.day(at).isoformat()[:7] for at in contacts)
    for chat in person.chats:
        by_month.update(chat.months)
    today = clock.today()
    this_month = today.year * 12 + today.month - 1
    months = [f"{month // 12:04}-{month % 12 + 1:02}" for month in range(this_month - 11, this_month + 1)]
    dates = [roster.with_next(each) for each in roster.dates_of(person)]
    ahead = [*list_birthdays([person], today, OCCASION_DAYS), *list_yearly_dates(roster, dates, today, OCCASION_DAYS)]
    return Brief(
        person=person,
        notes=[roster.as_note_of(person, note) for note in notes[:count]],
        drafts=[roster.with_contact(draft) for draft in drafts if draft.status == "open"],
        suggestion=person.suggestion,
        since=clock.day(notes[-1].at) if notes else None,
        months={month: by_month[month] for month in months},
        facts=[roster.as_note_of(person, note) for note in notes if note.kind == "fact"],
        plans=sorted(
            (roster.as_note_of(person, note) for note in notes if note.day and note.day >= today),
            key=lambda note: note.day or today,
        ),
        relations=[roster.with_names(each) for each in roster.relations_of(person)],
        dates=sorted(dates, key=lambda each: each.next or date.max),
        gifts=[roster.with_contact(gift) for gift in open_first(roster.gifts_of(person))],
        occasion=min(ahead, key=lambda each: each.day, default=None),
    )


def build_report(roster: Roster, everyone: Sequence[Person], quiet: list[Person], days: int) -> Report:
    """The report over `everyone`, who come last seen first."""
    clock = roster.store.clock
    start = clock.utc() - timedelta(days)
    since = clock.day(start)
    monday = since - timedelta(since.weekday())
    mondays = [monday + timedelta(weeks=n) for n in range((clock.today() - monday).days // 7 + 1)]
    notes = _list_notes_since(roster, start)
    cuts = [0, *(bisect_left(notes, day, key=lambda note: clock.day(note.at)) for day in mondays[1:]), len(notes)]
    weeks = [
        Week(day, dict.fromkeys(NOTE_KINDS, 0) | Counter(note.kind for note in notes[first:end]))
        for day, (first, end) in zip(mondays, pairwise(cuts), strict=True)
    ]
    kinds: dict[str, int] = {kind: sum(week.kinds[kind] for week in weeks) for kind in NOTE_KINDS}
    return Report(
        days=days,
        since=since,
        notes=sum(kinds.values()),
        kinds=kinds,
        weeks=weeks,
        seen=list(takewhile(lambda person: person.last_contact and person.last_contact >= start, everyone)),
        quiet=quiet,
        drafts=[roster.with_contact(draft) for draft in roster.drafts.search(where("status") == "open")][::-1],
    )


class _RecentNotes:
    """The notes from `start` on, oldest first. Cached on their table, it spares the next report reading them all."""

    def __init__(self, _: Iterable[Note]) -> None:
        self.start: datetime | None = None
        self.notes: list[Note] = []


def _list_notes_since(roster: Roster, start: datetime) -> list[Note]:
    recent, at = roster.notes.cached(_RecentNotes), attrgetter("at")
    if recent.start is None or start < recent.start:
        recent.start, recent.notes = start, sorted((note for note in roster.notes.all() if note.at >= start), key=at)
    return recent.notes[bisect_left(recent.notes, start, key=at) :]


def list_upcoming(roster: Roster, days: int) -> list[Upcoming]:
    """The birthdays, yearly dates and dated plans from today to `days` ahead, soonest first."""
    today, people = roster.store.clock.today(), roster.people.all()
    plans = [
        Upcoming(
            kind="plan",
            day=plan.day,
            days=(plan.day - today).days,
            name=person.name,
            person_id=person.id,
            text=one_line(plan.text),
            note_id=plan.id,
            others=tuple(map(roster.name_of, plan.with_ids)),
        )
        for person_id, history in read_histories(roster.store).items()
        for plan in history.plans
        if plan.day and 0 <= (plan.day - today).days <= days and plan.person_id == person_id
        if (person := roster.people.get(person_id))
    ]
    return _soonest_first(
        [*list_birthdays(people, today, days), *list_yearly_dates(roster, roster.dates.all(), today, days), *plans]
    )


def list_birthdays(people: Iterable[Person], today: date, days: int) -> list[Upcoming]:
    """The birthdays from today to `days` ahead, soonest first."""
    found: list[Upcoming] = []
    for person in people:
        born = person.born
        if born and (day := born.next(today)) and (ahead := (day - today).days) <= days:
            age = born.turning(today)
            text = ("lunar birthday" if born.lunar else "birthday") + (f", turning {age}" if age else "")
            found.append(
                Upcoming(
                    kind="birthday", day=day, days=ahead, name=person.name, person_id=person.id, text=text, turning=age
                )
            )
    return _soonest_first(found)


def list_yearly_dates(roster: Roster, dates: Iterable[YearlyDate], today: date, days: int) -> list[Upcoming]:
    """Those of `dates` that fall from today to `days` ahead, soonest first."""
    return _soonest_first(
        Upcoming(
            kind="date",
            day=day,
            days=(day - today).days,
            name=roster.name_of(each.person_id),
            person_id=each.person_id,
            text=each.what + (f", {format_count(years, 'year')}" if (years := each.day.turning(today)) else ""),
            turning=years,
            date_id=each.id,
        )
        for each in dates
        if (day := each.day.next(today)) and (day - today).days <= days
    )


def _soonest_first(events: Iterable[Upcoming]) -> list[Upcoming]:
    return sorted(events, key=lambda each: (each.day, each.kind, each.name))


def build_attention(
    roster: Roster, status: ContactStatus, everyone: Sequence[Person], quiet: list[Person]
) -> Attention:
    """What needs attention among `everyone`, who come last seen first."""
    not_snoozed = [person for person in everyone if not status.is_snoozed(person)]
    plans = {plan.id: (person, plan) for person in not_snoozed if (plan := status.due_plan(person))}
    due = sorted(((status.follow_up_day(plan), plan.id) for _, plan in plans.values()), reverse=True)
    return Attention(
        quiet=quiet,
        plans_due=[roster.as_note_of(*plans[number]) for day, number in due if (status.today - day).days <= DUE_DAYS],
        birthdays=list_birthdays(everyone, status.today, BIRTHDAY_DAYS),
        dates=list_yearly_dates(roster, roster.dates.all(), status.today, BIRTHDAY_DAYS),
        waiting=[person for person in not_snoozed if person.waiting],
    )
