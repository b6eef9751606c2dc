"""Commands about time: `agenda`, `reschedule`, `catch-up` and `weekly`."""

from ...companion import Companion
from ...overview.agenda import WEEK, gather_agenda, list_overdue
from ...plans.records import Reminder, Todo
from ...text.strings import one_line
from ...text.wording import dot_join, format_count, format_instant, long_day
from ...views.agenda import agenda_page, catch_up_page, weekly_page
from ..declaration import Answer, command, option, switch, text, word

_PLANNED = ("goal", "todo", "reminder")
_AGENDA_FIELDS = ("day", "at", "kind", "id", "title")


@command("muse agenda", word("days", required=False, number=True), remote=True, example="muse agenda 14")
def agenda(muse: Companion, days: int = WEEK) -> Answer:
    """List the next 7 days, or DAYS, counting today: reminders, deadlines, birthdays, yearly dates and plans."""
    items = gather_agenda(muse, days)
    return Answer(
        [{name: getattr(item, name) for name in _AGENDA_FIELDS} for item in items],
        page=lambda: agenda_page(items, muse.clock.now(), days, len(list_overdue(muse))),
        view="agenda",
    )


@command(
    "muse reschedule",
    word("id", completes=_PLANNED),
    text("when"),
    preview=True,
    remote=True,
    example="muse reschedule dentist friday",
)
def reschedule(muse: Companion, id: str, when: str) -> Answer:
    """Move the deadline of a goal or a to-do, or a reminder's next time. Given a day, a reminder keeps its hour."""
    from ...plans import rescheduling

    record, now = rescheduling.reschedule(muse.store, id, when), muse.clock.now()
    if isinstance(record, Reminder):
        to = format_instant(record.due, now)
    else:
        to = long_day(record.deadline, now.date()) if record.deadline else "no deadline"
    alarm = rescheduling.find_alarm(muse.store, record) if isinstance(record, Todo) else None
    rest = one_line(record.label), f"to {to}", alarm and f"reminds {format_instant(alarm.due, now)}"
    return Answer(record, dot_join("Moved", *rest), preview=dot_join("Move", *rest))


@command("muse catch-up", switch("skip", help="Skip the routine repeats that were missed"), remote=True)
def catch_up(muse: Companion, skip: bool = False) -> Answer:
    """Catch up after time away: today, then what was missed, the routine repeats and three people."""
    from ...overview.catch_up import gather_catch_up, skip_routine

    if skip:
        skipped = skip_routine(muse)
        say = f"Skipped {format_count(len(skipped), 'routine repeat')} · undo takes it back"
        return Answer(skipped, say if skipped else "No routine repeat was missed.")
    found = gather_catch_up(muse)
    return Answer(found, page=lambda: catch_up_page(found, muse.clock.now()), view="catch-up")


@command(
    "muse weekly",
    option("keep", "ID", completes=_PLANNED, help="Keep this one as it is, for another week"),
    remote=True,
)
def weekly(muse: Companion, keep: str = "") -> Answer:
    """Review the week: what was finished, what has not moved, and next week."""
    from ...overview.weekly import gather_weekly
    from ...plans.rescheduling import mark_reviewed

    if keep:
        record = muse.get(mark_reviewed(muse.store, keep).id)
        return Answer(record, dot_join("Kept", one_line(record.label)))
    review = gather_weekly(muse)
    return Answer(review, page=lambda: weekly_page(review, muse.clock.now()), view="weekly")
