"""Parsing of date and repeat phrases, in English and Chinese.

The names below are imported on first use, so that a command that parses no phrase does not load the parser.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .deadlines import read_title
    from .notes import find_named_day
    from .parse import parse_deadline, parse_due, parse_past
    from .reading import Reading, Stretch
    from .repeat import Repeat
    from .sentences import read_sentence
    from .series import begin_series, parse_repeat, parse_stored_repeat

__all__ = [
    "Reading",
    "Repeat",
    "Stretch",
    "begin_series",
    "find_named_day",
    "parse_deadline",
    "parse_due",
    "parse_past",
    "parse_repeat",
    "parse_stored_repeat",
    "read_sentence",
    "read_title",
]
_MODULES = {
    "reading": "Reading Stretch",
    "repeat": "Repeat",
    "series": "begin_series parse_repeat parse_stored_repeat",
    "notes": "find_named_day",
    "parse": "parse_deadline parse_due parse_past",
    "deadlines": "read_title",
    "sentences": "read_sentence",
}


def __getattr__(name: str) -> object:
    for module, names in _MODULES.items():
        if name in names.split():
            globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
