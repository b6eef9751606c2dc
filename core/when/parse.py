"""Parsing a value that must be a date phrase and nothing else, such as that of `--due`."""

import re
from datetime import date, datetime

from ..errors import MuseError
from ..text.strings import one_line
from .fragments import DateFragment, ReferenceTime, names_day
from .resolve import to_instant, to_last_day
from .scan import find_phrases
from .vocabulary import normalize_phrase

_MAX_CHARS = 200
_BEFORE = r"(?:(?:due|on|at|by|in|for|before|until|till|around|about|over|the|@|在|于|到|截止到?) ?)*"
_AFTER = r" ?(?:[之以]?前|左右|为止|sharp)?[.。!]?"


def parse_due(phrase: datetime | str, now: datetime, country: str = "", *, as_named: bool = False) -> datetime:
    """The instant that `phrase` names, looking ahead. A datetime names itself, and is local if it has no zone."""
    if isinstance(phrase, datetime):
        return phrase if phrase.tzinfo else phrase.replace(tzinfo=now.tzinfo)
    ref = ReferenceTime(now, as_named=as_named, country=country)
    return to_instant(parse_fragment(phrase, ref, "tomorrow 3pm, fri, in 2 hours, 2026-11-20 or 明天下午三点"), ref)


def parse_deadline(phrase: str, now: datetime, country: str = "") -> date:
    """The day that `phrase` names, looking ahead. A week or a month means its last day."""
    ref = ReferenceTime(now, country=country)
    return to_last_day(parse_fragment(phrase, ref, "friday, month-end, in 2 weeks, 2026-11-20 or 月底"), ref)


def parse_past(phrase: str, now: datetime, country: str = "") -> datetime:
    """The instant that `phrase` names, looking back. A day still to come is refused."""
    ref, examples = ReferenceTime(now, ahead=False, country=country), "yesterday, friday, -3d, 2026-11-02 or 前天"
    moment = to_instant(parse_fragment(phrase, ref, examples), ref)
    if moment.date() > now.date():
        raise MuseError(f"“{one_line(phrase, 60)}” is still to come. Give a time in the past, like {examples}.")
    return moment


def parse_fragment(phrase: str, ref: ReferenceTime, examples: str) -> DateFragment:
    """Parse all of `phrase` as one fragment, or raise an error that shows `examples`."""
    text = " ".join(normalize_phrase(phrase).split())
    found = find_phrases(text, ref) if len(text) <= _MAX_CHARS else []
    if len(found) == 1:
        start, end, fragment = found[0]
        if (not start or re.fullmatch(_BEFORE, text[:start])) and re.fullmatch(_AFTER, text[end:]):
            if fragment.error:
                raise MuseError(fragment.error)
            if fragment.doubt:
                advice = "" if "Type it" in fragment.doubt else f" Type it like {examples}."
                raise MuseError(fragment.doubt + advice)
            if names_day(fragment) or fragment.clock or fragment.part:
                return fragment
    if lead := re.match("(?:for|on|by|until) ", text[:_MAX_CHARS]):
        return parse_fragment(text[lead.end() :][: _MAX_CHARS + 1], ref, examples)
    raise MuseError(f"“{one_line(phrase, 60)}” is not a date that Muse can read. Type it like {examples}.")
