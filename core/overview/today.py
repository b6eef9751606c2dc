"""What needs attention today, from every area."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from itertools import takewhile
from typing import TypeVar

from msgspec import Struct

from ..errors import StoreError
from ..people.records import Note, Person
from ..people.summaries import Attention, Upcoming
from ..plans.goals import is_late, is_slipping
from ..plans.records import Goal, Reminder
from ..services import Services
from ..store.peers import SyncProblem
from ..store.storage import area_path, is_rolled_back, list_areas
from ..text.strings import one_line
from ..text.wording import Tone, format_count, near_day
from .agenda import AgendaItem, first_turns, importance_order, list_overdue, list_planned
from .people_to_contact import PersonToContact, choose_people

NOTHING_TO_DO = "Nothing needs you today"
_LONGEST_DAY = timedelta(hours=25)
T = TypeVar("T")


class TodayPart(Struct, frozen=True):
    """A few words of the Today line, and the pane or screen that they are about."""

    text: str
    tone: Tone
    area: str


class Today(Struct, frozen=True, kw_only=True):
    """What needs attention. An area that cannot be read is named in `problems` and counts as empty."""

    day: date
    planned: list[AgendaItem] = []
    """Today's reminders and deadlines, past or still to come, the most important first. A repeat is listed once."""
    older: list[AgendaItem] = []
    """What is still open from earlier days, apart from repeats that come again today."""
    reminders: list[Reminder]
    """Due, or said and not resolved."""
    later: list[Reminder]
    """Due before the day ends."""
    late: list[Goal]
    slipping: list[Goal]
    quiet: list[Person]
    plans_due: list[Note]
    birthdays: list[Upcoming]
    dates: list[Upcoming] = []
    """Other yearly dates within a week."""
    waiting: list[Person]
    to_review: int
    pulse: list[str]
    """What the mind has left waiting."""
    problems: list[str]
    sync: SyncProblem | None = None
    """What is wrong with sync, if anything."""

    @property
    def worth_a_word(self) -> list[PersonToContact]:
        """Up to three people to get in touch with."""
        return choose_people(self.waiting, self.plans_due, self.quiet)

    @property
    def parts(self) -> list[TodayPart]:
        """The Today line, starting with today's most important thing."""
        return list(self._parts())

    @property
    def line(self) -> str:
        """The Today line as text."""
        return " · ".join(part.text for part in self._parts()) or NOTHING_TO_DO

    def _parts(self) -> Iterator[TodayPart]:
        if self.problems:
            yield TodayPart("a file needs `muse doctor`", "bad", "store")
        if self.sync:
            words = "sync is offline" if self.sync.offline else "sync has stopped: see `muse doctor`"
            yield TodayPart(words, "dim" if self.sync.offline else "bad", "store")
        if self.planned:
            first = self.planned[0]
            hour = f"{first.at:%H:%M} " if first.at else ""
            is_due = first.at is None or any(first.id in (each.id, each.todo_id) for each in self.reminders)
            area = "goals" if first.kind == "goal" else "reminders"
            yield TodayPart(hour + one_line(first.title, 40), "warn" if is_due else "plain", area)
        if more := len(self.planned[1:]):
            yield TodayPart(f"{more:,} more today", "plain", "agenda")
        if events := sorted([*self.birthdays, *self.dates], key=lambda each: each.day):
            event, others = events[0], len(events) - 1
            what = "birthday" if event.kind == "birthday" else one_line(event.text.partition(",")[0], 20)
            words = f"{one_line(event.name, 20)}'s {what} {near_day(event.day, self.day)}"
            yield TodayPart(words + f" +{others}" * bool(others), "accent", "people")
        if self.older:
            yield TodayPart(f"{len(self.older):,} older", "warn", "catch-up")
        if self.slipping:
            yield TodayPart(f"{format_count(len(self.slipping), 'goal')} slipping", "warn", "goals")
        names = [one_line(each.name, 20) for each in self.worth_a_word]
        if waiting := names[: len(self.waiting)]:
            yield TodayPart(f"{', '.join(waiting)} await{'' if waiting[1:] else 's'} a reply", "accent", "people")
        if others := names[len(self.waiting) :]:
            yield TodayPart(f"a word with {', '.join(others)}", "plain", "people")
        if self.to_review:
            yield TodayPart(f"{self.to_review:,} to review", "plain", "review")
        if self.pulse:
            yield TodayPart(f"{len(self.pulse):,} on the mind", "dim", "mind")


def gather_today(muse: Services, *, pulse: bool = True) -> Today:
    """Gather Today. It claims no reminder and changes nothing. Without `pulse`, no mind's file is read."""
    now, day = muse.clock.utc(), muse.clock.today()
    problems = [
        f"{area_path(muse.home, area)} has gone back in time. Run `muse doctor`."
        for area in list_areas(muse.home)
        if is_rolled_back(muse.home, area)
    ]

    def unless_damaged(read: Callable[[], T], otherwise: T) -> T:
        try:
            return read()
        except StoreError as error:
            if str(error) not in problems:
                problems.append(str(error))
            return otherwise

    with muse.store.reading():
        reminders = list(takewhile(lambda each: each.due - now < _LONGEST_DAY, unless_damaged(muse.reminders.list, [])))
        goals = unless_damaged(muse.goals.list, [])
        people = unless_damaged(muse.people.attention, Attention(quiet=[], plans_due=[], birthdays=[], waiting=[]))
        planned = first_turns(sorted(unless_damaged(lambda: list_planned(muse, day, day), []), key=importance_order))
        listed = {item.id for item in planned}
        return Today(
            day=day,
            planned=planned,
            older=[item for item in unless_damaged(lambda: list_overdue(muse), []) if item.id not in listed],
            reminders=[each for each in reminders if each.due <= now],
            later=[each for each in reminders if each.due > now and muse.clock.day(each.due) == day],
            late=[goal for goal in goals if is_late(goal, day)],
            slipping=[goal for goal in goals if is_slipping(goal, day)],
            quiet=people.quiet,
            plans_due=people.plans_due,
            birthdays=people.birthdays,
            dates=list(people.dates),
            waiting=people.waiting,
            to_review=len(unless_damaged(muse.review.list, [])),
            pulse=unless_damaged(lambda: _read_pulse(muse), []) if pulse else [],
            problems=problems,
            sync=muse.store.peers.read_problem(),
        )


def _read_pulse(muse: Services) -> list[str]:
    if not (muse.home / "mind").is_dir():
        return []
    from .mind_pulse import list_pulse_lines

    return list_pulse_lines(muse)
