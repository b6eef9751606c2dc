"""The catch-up after time away: today, what was missed, the routine, and three people."""

from datetime import date, datetime, timedelta

from msgspec import Struct

from ..people.summaries import list_birthdays, list_yearly_dates
from ..plans.occurrences import Occurrences
from ..plans.records import Reminder
from ..plans.schedule import current_time
from ..services import Services
from .agenda import (
    WEEK,
    AgendaItem,
    event_item,
    first_turns,
    gather_agenda,
    importance_order,
    list_overdue,
    record_item,
)
from .people_to_contact import PersonToContact, choose_people
from .visits import find_absence

_BELATED_DAYS = 60


class CatchUp(Struct, frozen=True, kw_only=True):
    """What to look at on coming back, in the order in which to do so."""

    days_away: int | None
    """None if the user is not just back from an absence."""
    today: list[AgendaItem]
    missed: list[AgendaItem]
    """One-offs, deadlines and repeats that are no routine; then the yearly days of people not spoken to since."""
    routine: list[AgendaItem]
    """Repeats with missed turns that come round in weeks or less, and are not of high priority."""
    people: list[PersonToContact]


def gather_catch_up(muse: Services) -> CatchUp:
    """Gather the catch-up. It changes nothing."""
    today, absence = muse.clock.today(), find_absence(muse)
    with muse.store.reading():
        routine, attention = _list_routine(muse), muse.people.attention()
        skippable = {item.id for item in routine}
        agenda = [item for item in gather_agenda(muse, 1) if item not in routine]
        since = max(absence[0] + timedelta(1) if absence else today - timedelta(WEEK), today - timedelta(_BELATED_DAYS))
        return CatchUp(
            days_away=(absence[1] - absence[0]).days if absence else None,
            today=first_turns(sorted(agenda, key=importance_order)),
            missed=[item for item in list_overdue(muse) if item.id not in skippable] + _list_missed_days(muse, since),
            routine=routine,
            people=choose_people(attention.waiting, attention.plans_due, attention.quiet),
        )


def skip_routine(muse: Services) -> list[Reminder]:
    """Move every routine repeat with missed turns on to its next time, as one change."""
    with muse.store.change("skip", "the routine repeats"):
        return [muse.reminders.resolve(item.id, "dismissed") for item in _list_routine(muse)]


def _list_routine(muse: Services) -> list[AgendaItem]:
    now = muse.clock.now()
    routine = [each for each in muse.reminders.list() if each.every and _is_lapsed_routine(each, now)]
    return [record_item(muse, each, current_time(each, now)) for each in routine]


def _is_lapsed_routine(reminder: Reminder, now: datetime) -> bool:
    """A missed monthly or yearly turn, such as the rent, is still owed, and so is no routine."""
    occurrences = Occurrences(reminder, now)
    rule, current = occurrences.rule, occurrences.current()
    if not (rule and current) or reminder.priority == "high" or (rule.unit in ("month", "year") and not rule.quota):
        return False
    missed = [turn.due for turn in occurrences.turns()[-1:] if turn.outcome == "missed"]
    return min([current, *missed]).astimezone(now.tzinfo).date() < now.date()


def _list_missed_days(muse: Services, since: date) -> list[AgendaItem]:
    roster, days = muse.people.roster, (muse.clock.today() - since).days - 1
    events = [
        *list_birthdays(roster.people.all(), since, days),
        *list_yearly_dates(roster, roster.dates.all(), since, days),
    ]
    people = {person.id: person for person in muse.people.list(suggestions=False)}
    return [
        event_item(event)
        for event in sorted(events, key=lambda event: event.day)
        if (person := people.get(event.person_id))
        and not (person.last_contact and muse.clock.day(person.last_contact) >= event.day)
    ]
