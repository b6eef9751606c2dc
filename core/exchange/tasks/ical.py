"""iCalendar: to-dos in; reminders, deadlines and birthdays out."""

import re

from ..format import Confidence, Format
from ..source import ImportSource
from .ical_reader import prepare
from .ical_writer import format_calendar


def _recognise(source: ImportSource) -> Confidence:
    return Confidence.SURE if re.match(r"(?i)\s*BEGIN:(?:VCALENDAR|VTODO)", source.head) else Confidence.NO


FORMATS = (
    Format(
        "ical",
        "iCalendar",
        recognise=_recognise,
        prepare=prepare,
        export=format_calendar,
        suffixes=(".ics", ".ical"),
        aliases=("ics", "icalendar"),
    ),
    Format(
        "ical-events",
        "iCalendar with reminders as events, for calendars that show no to-dos",
        export=lambda muse: format_calendar(muse, events_only=True),
    ),
)
