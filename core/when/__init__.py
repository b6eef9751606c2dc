"""Date and repeat phrases, in English and Chinese."""

from .phrases import parse_deadline, parse_due, parse_past
from .repeat import Repeat
from .sentences import Timed, day_named, split_deadline, split_reminder
from .series import begin_series, read_repeat, stored_repeat

__all__ = [
    "Repeat",
    "Timed",
    "begin_series",
    "day_named",
    "parse_deadline",
    "parse_due",
    "parse_past",
    "read_repeat",
    "split_deadline",
    "split_reminder",
    "stored_repeat",
]
