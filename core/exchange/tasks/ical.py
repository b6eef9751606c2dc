"""iCalendar: to-dos in; reminders, deadlines and birthdays out."""

import re

from ..format import Fit, Format
from ..source import Source
from .agenda import calendar_of
from .vtodo import prepare


def _recognise(source: Source) -> Fit:
    return Fit.SURE if re.match(r"(?i)\s*BEGIN:(?:VCALENDAR|VTODO)", source.head) else Fit.NO


FORMATS = (
    Format(
        "ical",
        "iCalendar",
        recognise=_recognise,
        prepare=prepare,
        export=calendar_of,
        suffixes=(".ics", ".ical"),
        aliases=("ics", "icalendar"),
    ),
    Format(
        "ical-events",
        "iCalendar with reminders as events, for calendars that show no to-dos",
        export=lambda muse: calendar_of(muse, events_only=True),
    ),
)
