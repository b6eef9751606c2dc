"""Parsing of date and repeat phrases, in English and Chinese.

The names below are imported on first use, so that a command that parses no phrase does not load the parser.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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


def __getattr__(name: str) -> object:
    if name in __all__:
        for module_name in ("parse", "repeat", "series", "sentences"):
            if value := vars(import_module(f"{__name__}.{module_name}")).get(name):
                globals()[name] = value
                return value
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
