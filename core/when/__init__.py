"""Date and repeat phrases, in English and Chinese."""

from .parse import parse_deadline, parse_due, parse_past
from .repeat import Repeat
from .sentences import TimedText, find_named_day, split_deadline, split_reminder
from .series import begin_series, parse_repeat, parse_stored_repeat

__all__ = [
    "Repeat",
    "TimedText",
    "begin_series",
    "find_named_day",
    "parse_deadline",
    "parse_due",
    "parse_past",
    "parse_repeat",
    "parse_stored_repeat",
    "split_deadline",
    "split_reminder",
]
