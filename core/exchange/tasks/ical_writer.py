"""Writing to-dos, reminders, deadlines, birthdays and yearly dates as an iCalendar file."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from itertools import islice, takewhile
from typing import Any, NamedTuple

from tinydb import where

from ...people.birthdays import Birthday
from ...people.records import Person
from ...people.tie_records import YearlyDate
from ...plans.occurrences import Occurrences
from ...plans.records import Goal, Reminder, Todo
from ...services import Services
from ...text.strings import strip_controls
from ...when import Repeat, parse_stored_repeat
from ...when.repeat import WORKDAYS
from .rrule import repeat_to_rrule
from .task import KIND_PROPERTY, calendar_uid

# Calendars have no lunar rule in common, so each year is written out.
_LUNAR_YEARS = 10
_MONTHLY_TURNS = 24
_YEARS_AHEAD = 20
_PRIORITIES = {"high": 1, "low": 9}


def format_calendar(muse: Services, *, events_only: bool = False) -> str:
    """Open to-dos and reminders as to-dos or as events, and deadlines, birthdays and yearly dates as all-day events.

    A goal with steps and no deadline is a to-do, so that its steps have a parent.
    """
    now, calendar = muse.clock.now(), _new_component("VCALENDAR")
    for name, value in (("VERSION", "2.0"), ("PRODID", "-//Muse//Muse//EN"), ("X-WR-CALNAME", "Muse")):
        calendar.add(name, value)
    goals = {goal.id: goal for goal in muse.goals.list() if goal.deadline or (goal.steps_total and not events_only)}
    parts = [_dated_entry(goal, "goal", as_event=bool(goal.deadline)) for goal in goals.values()]
    for todo in muse.todos.list():
        if todo.deadline or not events_only:
            parts.append(_dated_entry(todo, "todo", as_event=events_only, parent=goals.get(todo.goal_id or "")))
    for reminder in muse.reminders.list():
        goal = goals.get(reminder.goal_id or "")
        parts += _reminder_entries(reminder, goal, now, "VEVENT" if events_only else "VTODO")
    for person in muse.store.table(Person).search(where("birthday") != None):  # noqa: E711
        parts += _yearly_events(person, person.born, f"{person.name}'s birthday", now.date()) if person.born else ()
    for yearly in muse.dates.list():
        parts += _yearly_events(yearly, yearly.day, f"{yearly.contact}: {yearly.what}", now.date())
    for part in parts:
        calendar.add_component(part)
    calendar.add_missing_timezones(first_date=date(now.year - 1, 1, 1), last_date=date(now.year + _YEARS_AHEAD, 1, 1))
    for observance in (*calendar.walk("STANDARD"), *calendar.walk("DAYLIGHT")):
        _list_changes_singly(observance)
    return calendar.to_ical().decode()


def _list_changes_singly(observance: Any) -> None:
    """Give each change of a zone's offset a line. Thunderbird reads one date a line, and then ignores DTSTART."""
    if dates := observance.pop("RDATE", None):
        for moment in (observance["DTSTART"].dt, *(each.dt for each in dates.dts)):
            observance.add("RDATE", moment)


def _new_component(name: str) -> Any:
    import icalendar

    return {"VCALENDAR": icalendar.Calendar, "VTODO": icalendar.Todo, "VALARM": icalendar.Alarm}.get(
        name, icalendar.Event
    )()


def _new_entry(
    component: str, record: Goal | Todo | Reminder | Person | YearlyDate, summary: str, kind: str, variant: str = ""
) -> Any:
    entry = _new_component(component)
    entry.add("UID", variant + calendar_uid(record))
    entry.add("DTSTAMP", record.updated)
    entry.add("CREATED", record.created)
    entry.add("SEQUENCE", record.revision - 1)
    entry.add("SUMMARY", strip_controls(summary))
    entry.add(KIND_PROPERTY, kind)
    if not isinstance(record, Person | YearlyDate):
        texts = (record.description, record.criteria) if isinstance(record, Goal) else (record.note,)
        details = {
            "DESCRIPTION": strip_controls("\n\n".join(filter(None, texts))),
            "CATEGORIES": [strip_controls(tag) for tag in record.tags],
            "PRIORITY": _PRIORITIES.get(record.priority),
        }
        for name in filter(details.get, details):
            entry.add(name, details[name])
    return entry


def _make_all_day(entry: Any, day: date) -> Any:
    entry.add("DTSTART", day)
    entry.add("DTEND", day + timedelta(1))
    entry.add("TRANSP", "TRANSPARENT")
    return entry


def _dated_entry(record: Goal | Todo, kind: str, *, as_event: bool, parent: Goal | None = None) -> Any:
    """An all-day event on the deadline, or a to-do that is due then."""
    entry = _new_entry("VEVENT" if as_event else "VTODO", record, record.label, kind)
    if parent:
        entry.add("RELATED-TO", calendar_uid(parent))
    if as_event and record.deadline:
        return _make_all_day(entry, record.deadline)
    entry.add("STATUS", "NEEDS-ACTION")
    if record.deadline:
        entry.add("DUE", record.deadline)
    return entry


def _reminder_entries(reminder: Reminder, goal: Goal | None, now: datetime, component: str) -> Iterator[Any]:
    for number, (due, rule, extra) in enumerate(_split_series(reminder, now)):
        entry = _new_entry(component, reminder, reminder.text, "reminder", f"{number}." if number else "")
        if rule and not getattr(now.tzinfo, "key", None):
            # A zone with no name cannot be cited. A floating time keeps its wall clock just as well.
            due, extra = due.replace(tzinfo=None), [each.replace(tzinfo=None) for each in extra]
            rule |= {"UNTIL": rule["UNTIL"].astimezone(now.tzinfo).replace(tzinfo=None)} if "UNTIL" in rule else {}
        if rule or component == "VEVENT":
            entry.add("DTSTART", due)
        if rule:
            entry.add("RRULE", rule)
        for moment in extra:
            entry.add("RDATE", moment)
        if component == "VTODO":
            entry.add("DUE", due)
            entry.add("STATUS", "NEEDS-ACTION")
        if goal:
            entry.add("RELATED-TO", calendar_uid(goal))
        alarm = _new_component("VALARM")
        alarm.add("ACTION", "DISPLAY")
        alarm.add("DESCRIPTION", strip_controls(reminder.text))
        alarm.add("TRIGGER", timedelta(), parameters={"RELATED": "END"} if component == "VTODO" else None)
        entry.add_component(alarm)
        yield entry


class _Series(NamedTuple):
    start: datetime
    rule: dict[str, Any] | None = None
    extra: Sequence[datetime] = ()
    """Occurrences that the rule lacks."""


def _split_series(reminder: Reminder, now: datetime) -> Iterator[_Series]:
    """Each start and rule that the reminder needs: one a time of day, and one more for a snoozed occurrence."""
    if not reminder.every:
        yield _Series(reminder.due)
        return
    repeat, start = (
        parse_stored_repeat(reminder.every).spread(),
        (reminder.start or reminder.due).astimezone(now.tzinfo),
    )
    first = Occurrences(reminder, now).next_regular() if reminder.moved else reminder.due
    if repeat.working and not repeat.nth:  # a calendar knows no holidays
        repeat = repeat._replace(unit="week", weekdays=WORKDAYS, working=False, country="")
    is_irregular = repeat.lunar or repeat.working
    if is_irregular and first:
        ahead = (occurrence for occurrence in repeat.occurrences(start) if occurrence >= first)
        yield from (
            _Series(occurrence)
            for occurrence in islice(ahead, _LUNAR_YEARS if repeat.unit == "year" else _MONTHLY_TURNS)
        )
    for at in repeat.times or (None,) if first and not is_irregular else ():
        single = repeat._replace(times=(at,) if at else (), total=None)
        begins = first and single.after(start, first - timedelta(seconds=1))
        left = _count_remaining(repeat, start, begins, at) if begins and repeat.total else None
        if begins and left != 0:
            rule = repeat_to_rrule(single._replace(until=None) if left else single, start)
            turns = islice((each for each in single.occurrences(start) if each >= begins), left)
            extra = _list_short_februaries(rule, turns, now.year + _YEARS_AHEAD)
            if left == len(extra):
                yield from map(_Series, extra)
            else:
                yield _Series(begins, rule | ({"COUNT": left - len(extra)} if left else {}), extra)
    if reminder.moved:
        yield _Series(reminder.moved)


def _list_short_februaries(rule: dict[str, Any], turns: Iterator[datetime], last_year: int) -> list[datetime]:
    """The turns of the 29th or 30th that fall on February's last day instead, which a calendar's rule skips.

    BYSETPOS could say the same in the rule, but Thunderbird ignores it there and shows three days each month.
    """
    days = set(rule.get("BYMONTHDAY", ()))
    if -1 in days or not days & {29, 30}:
        return []
    return [each for each in takewhile(lambda each: each.year < last_year, turns) if each.day not in days]


def _count_remaining(repeat: Repeat, start: datetime, begins: datetime, at: time | None) -> int:
    return sum(occurrence >= begins and at in (None, occurrence.time()) for occurrence in repeat.occurrences(start))


def _yearly_events(record: Person | YearlyDate, on: Birthday, summary: str, today: date) -> Iterator[Any]:
    day, kind = on.next(today), "birthday" if isinstance(record, Person) else "date"
    if day and not on.lunar:
        entry = _make_all_day(_new_entry("VEVENT", record, summary, kind), day)
        leap_day = {"BYMONTH": 2, "BYMONTHDAY": -1} if (on.month, on.day) == (2, 29) else {}
        entry.add("RRULE", {"FREQ": "YEARLY"} | leap_day)
        yield entry
        return
    for _ in range(_LUNAR_YEARS):
        if day:
            yield _make_all_day(_new_entry("VEVENT", record, f"{summary} (lunar)", kind, f"{day}."), day)
            day = on.next(day + timedelta(1))
