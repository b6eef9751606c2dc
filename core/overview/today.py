"""What needs attention today, from every area."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import TypeVar

from msgspec import Struct

from ..errors import StoreError
from ..people.records import Note, Person
from ..people.summaries import Attention, Upcoming
from ..plans.goals import is_late, is_slipping
from ..plans.records import Goal, Reminder
from ..services import Services
from ..text.strings import one_line
from ..text.wording import Tone, format_count, near_day

NOTHING_TO_DO = "Nothing needs you today"
T = TypeVar("T")


class TodayPart(Struct, frozen=True):
    """A few words of the Today line, and the pane or screen that they are about."""

    text: str
    tone: Tone
    area: str


class Today(Struct, frozen=True, kw_only=True):
    """What needs attention. An area that cannot be read is named in `problems` and counts as empty."""

    day: date
    reminders: list[Reminder]
    """Due, or said and not resolved."""
    later: list[Reminder]
    """Due before the day ends."""
    late: list[Goal]
    slipping: list[Goal]
    quiet: list[Person]
    plans_due: list[Note]
    birthdays: list[Upcoming]
    waiting: list[Person]
    to_review: int
    pulse: list[str]
    """What the mind has left waiting."""
    problems: list[str]

    @property
    def parts(self) -> list[TodayPart]:
        """The Today line, the most pressing first."""
        return list(self._parts())

    @property
    def line(self) -> str:
        """The Today line as text."""
        return " · ".join(part.text for part in self._parts()) or NOTHING_TO_DO

    def _parts(self) -> Iterator[TodayPart]:
        if self.problems:
            yield TodayPart("a file needs `muse doctor`", "bad", "store")
        if self.reminders:
            yield TodayPart(f"{format_count(len(self.reminders), 'reminder')} due", "warn", "reminders")
        if self.late:
            yield TodayPart(f"{format_count(len(self.late), 'goal')} late", "bad", "goals")
        if self.slipping:
            count = len(self.slipping)
            yield TodayPart(
                f"{count:,} slipping" if self.late else f"{format_count(count, 'goal')} slipping", "warn", "goals"
            )
        if self.birthdays:
            first, others = self.birthdays[0], len(self.birthdays) - 1
            words = f"{one_line(first.name, 20)}'s birthday {near_day(first.day, self.day)}"
            yield TodayPart(words + f" +{others}" * bool(others), "accent", "people")
        if self.waiting:
            who = (
                f"{one_line(self.waiting[0].name, 20)} awaits"
                if len(self.waiting) == 1
                else f"{len(self.waiting):,} await"
            )
            yield TodayPart(f"{who} a reply", "accent", "people")
        if self.quiet:
            yield TodayPart(f"{len(self.quiet):,} quiet", "plain", "people")
        if self.plans_due:
            yield TodayPart(f"{format_count(len(self.plans_due), 'plan')} to ask after", "plain", "people")
        if self.to_review:
            yield TodayPart(f"{self.to_review:,} to review", "plain", "review")
        if self.pulse:
            yield TodayPart(f"{len(self.pulse):,} on the mind", "dim", "mind")


def gather_today(muse: Services, *, pulse: bool = True) -> Today:
    """Gather Today. It claims no reminder and changes nothing. Without `pulse`, no mind's file is read."""
    now, day = muse.clock.utc(), muse.clock.today()
    problems: list[str] = []

    def unless_damaged(read: Callable[[], T], otherwise: T) -> T:
        try:
            return read()
        except StoreError as error:
            if str(error) not in problems:
                problems.append(str(error))
            return otherwise

    with muse.store.reading():
        reminders = unless_damaged(muse.reminders.list, [])
        goals = unless_damaged(muse.goals.list, [])
        people = unless_damaged(muse.people.attention, Attention(quiet=[], plans_due=[], birthdays=[], waiting=[]))
        return Today(
            day=day,
            reminders=[each for each in reminders if each.due <= now],
            later=[
                each
                for each in reminders
                if 0 < (each.due - now).total_seconds() < 90_000 and muse.clock.day(each.due) == day
            ],
            late=[goal for goal in goals if is_late(goal, day)],
            slipping=[goal for goal in goals if is_slipping(goal, day)],
            quiet=people.quiet,
            plans_due=people.plans_due,
            birthdays=people.birthdays,
            waiting=people.waiting,
            to_review=len(unless_damaged(muse.review.list, [])),
            pulse=unless_damaged(lambda: _read_pulse(muse), []) if pulse else [],
            problems=problems,
        )


def _read_pulse(muse: Services) -> list[str]:
    if not (muse.home / "mind").is_dir():
        return []
    from .mind_pulse import pulse_lines

    return pulse_lines(muse)
