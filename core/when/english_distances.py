"""Patterns for distances from now in English: "in 2 weeks", "3 days ago", "this time tomorrow"."""

import re
from datetime import timedelta

from .english_words import AMOUNTS, ends_clause, parse_amounts, word_before
from .fragments import DateFragment, DatePattern, ReferenceTime, day_range, shift_from_now
from .vocabulary import HOUR_WORD, TOMORROW, WEEKDAY, WORD_END, WORD_START, parse_integer, weekday_number
from .workdays import add_working_days


def _working_days(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    return day_range(add_working_days(ref.today, parse_integer(match[1] or "1"), ref.country))


def _same_time(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    """Read "this time next week" and "tomorrow week"."""
    if match[2]:
        return day_range(ref.today + timedelta(7 if match[2] == "today" else 8))
    return shift_from_now(ref, [(1, match[1] or "day")])


def _minutes(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    """Read "in 20" as minutes, and "in a bit" as half an hour."""
    if match[2]:
        return shift_from_now(ref, [(int(match[2]), "hour"), (int(match[3]), "minute")])
    if match[1] and (int(match[1]) % 5 or not ends_clause(match) or word_before(match) in ("hand", "put", "fill")):
        return None
    return shift_from_now(ref, [(int(match[1] or 30), "minute")])._replace(certain=False)


def _distance(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    lead, tail, origin = match["lead"], match["tail"], match["origin"]
    if not (lead or tail or origin or match[0] == match.string):
        return None
    amounts = parse_amounts(match["amounts"])
    if origin == "tomorrow":
        amounts.append((1, "day"))
    elif origin and origin != "today":
        amounts.append(((weekday_number(origin) - ref.today.weekday()) % 7, "day"))
    fragment = shift_from_now(ref, amounts, -1 if tail == "ago" or not (lead or tail or origin or ref.ahead) else 1)
    # "A week on Monday" counts from Monday, but "twice a week on Monday" does not.
    if origin and (word_before(match) in ("once", "twice", "times", "every") or amounts[0][1] in ("hour", "minute")):
        return None
    return fragment._replace(keeps_time=not origin and fragment.keeps_time, kind="deadline" if lead == "within" else "")


PATTERNS = (
    DatePattern(
        "time week",
        rf"{WORD_START}(?:(?:at )?(?:this|(?:the )?same) time (?:{TOMORROW}|next (week|month|year))"
        rf"|(today|{TOMORROW}) week){WORD_END}",
        _same_time,
    ),
    DatePattern(
        "business work",
        rf"{WORD_START}(?:(?:in|within) (\d{{1,3}}|{HOUR_WORD})|(?:the )?next) (?:business|work(?:ing)?) ?days?",
        _working_days,
    ),
    DatePattern(
        "in",
        rf"{WORD_START}in (?:(\d\d?)(?![:./-]\d)|(\d\d?)h ?(\d\d)|a (?:little )?(?:bit|while)(?! of)){WORD_END}",
        _minutes,
    ),
    DatePattern(
        "# sec min hour hr day week wk fortnight mo mth quarter year yr",
        rf"{WORD_START}(?:(?P<lead>in|within|after) (?:about |around |like |another |the next |~)?)?"
        rf"(?P<amounts>{AMOUNTS})(?:'?s?'? time)?(?: (?P<tail>ago|from now|later)"
        rf"| (?:from |on |(?:(?<=week )|(?<=fortnight ))(?=tod|tom))"
        rf"(?P<origin>today|tomorrow|{WEEKDAY}))?{WORD_END}",
        _distance,
    ),
)
