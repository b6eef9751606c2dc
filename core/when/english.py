"""Patterns for English dates."""

import re
from datetime import date, timedelta

from .countries import is_southern
from .english_words import OFFSETS, YEAR, ends_clause, parse_year, word_before
from .fragments import (
    DateFragment,
    DatePattern,
    ReferenceTime,
    calendar_period,
    day_of_month,
    day_of_year,
    day_range,
    instant_fragment,
    month_end,
    named_month,
    nth_weekday,
    part_of_range,
    pick_nearest,
    weekday_in_week,
)
from .vocabulary import (
    COUNTED_NOUN,
    HOUR_WORD,
    MONTH,
    MONTH_CUES,
    NTH,
    ORDINAL_WORD,
    TOMORROW,
    WEEKDAY,
    WEEKDAY_CUES,
    WEEKDAY_NAMES,
    WORD_END,
    WORD_START,
    format_ordinal,
    month_number,
    parse_integer,
    weekday_number,
)
from .workdays import nth_working_day

_PLACES = {"beginning": "start", "first day": "start", "mid": "middle", "last day": "end", "later": "late"}
_SHORT_PERIODS = {"wk": "week", "wknd": "weekend", "wkend": "weekend", "w/e": "weekend", "mo": "month", "yr": "year"}
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_PLACE = r"(?:(?:the )?(start|beginning|first day|middle|end|last day)(?: of)? |(early|mid|later?)(?: in)?[ -]?)"
_DAY = rf"(\d\d?(?:st|nd|rd|th)?|{ORDINAL_WORD}|twenty(?:[ -]{HOUR_WORD})?)"
_ORDINAL_CUES = "# first second third fourth fifth sixth seventh eighth ninth tenth twelfth teenth tieth"
_IN_MONTH = rf"(?:(?:of|in) )?({MONTH}|(?:the|this|next) month)"


def _near_day(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    words = match[0]
    if words.startswith("later"):
        return instant_fragment(min(ref.now + timedelta(hours=2), ref.now.replace(hour=23, minute=59)), ref)
    if words.endswith(("now", "asap")):
        return DateFragment(instant=ref.now, certain=False)
    offset = -1 if "yester" in words or "last" in words else 1 if re.search(TOMORROW, words) else 0
    fragment = day_range(ref.today + timedelta(offset * (2 if "after" in words or "before" in words else 1)))
    if re.search("eo[dbp]|co[bp]|end|close", words):
        return fragment._replace(part="close")
    return fragment._replace(part="night") if re.search("nig|nite|nih", words) else fragment


def _weekday(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    which, name = match[1], match[2]
    number = weekday_number(name)
    if match[3]:
        coming = ref.today + timedelta((number - ref.today.weekday()) % 7)
        if weeks := {" week": 1, " fortnight": 2}.get(match[3]):
            return day_range(coming + timedelta(7 * weeks))
        second, later = coming + timedelta(14 if coming == ref.today else 7), weekday_in_week(ref.today, number, 2)
        return day_range(second)._replace(other=day_range(later) if later != second else None)
    if word_before(match) in ("black", "good", "cyber", "easter", "casual") or match.string.startswith(
        (" roast", " school", " league"), match.end()
    ):
        return None
    if which and which != "this":
        day = weekday_in_week(ref.today, number, OFFSETS[which])
        sooner = day_range(day - timedelta(7)) if (day - ref.today).days > 7 else None
        return day_range(day, certain=name != "sun" or ends_clause(match))._replace(other=sooner)
    certain = len(name) > 5 or (name not in ("sat", "sun", "wed", "weds", "mon") and ends_clause(match))
    if name in ("mon", "wed", "weds") and match.end() == len(match.string):
        certain = word_before(match) not in ("c'", "to", "get", "got", "newly")
    if which == "this":
        return pick_nearest((day_range(weekday_in_week(ref.today, number, weeks)) for weeks in (-1, 0, 1)), ref)
    return DateFragment(weekday=number, certain=certain and word_before(match) not in ("a", "the"))


def _possessive(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    """Read "for mondays seminar", which lacks its apostrophe."""
    return DateFragment(weekday=weekday_number(match[1]))


def _period(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    place, which, unit, after_next = match[1] or match[2], match[3], match[4], match[5]
    unit = _SHORT_PERIODS.get(unit, unit)
    if not (place or after_next or unit == "weekend" or which not in (None, "the")):
        return None
    if match[1] and " of " not in match[0] and which in (None, "the") and match[1] != "end":  # "start the week"
        return None
    if which in ("last", "next") and word_before(match) in ("the", "my", "his", "her", "our", "their"):
        return None
    offset = 2 if after_next else OFFSETS[which or "this"]
    if unit == "weekend" and which == "coming":
        offset = 0
    if unit == "weekend" and which in (None, "the") and not (ref.ahead or after_next) and ref.today.weekday() < 5:
        offset = -1
    span = calendar_period(unit, ref, offset)
    if place:
        return part_of_range(span, _PLACES.get(place, place))
    return span._replace(certain=unit != "weekend" or bool(after_next) or which not in (None, "the"))


def _period_end(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    unit = {"w": "week", "m": "month", "q": "quarter", "y": "year"}[(match[1] or match[2])[0]]
    return part_of_range(calendar_period(unit, ref), "end")._replace(certain=bool(match[1]) or ends_clause(match))


def _day_then_month(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    fragment = day_of_year(month_number(match[2]), parse_integer(match[1]), parse_year(match[3], ref), ref)
    verb = match[2] in ("may", "march") and match[1].isdecimal() and not (match[3] or ends_clause(match))
    return fragment._replace(certain=not verb)


def _month_then_day(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    if match[2] in ("first", "second") and re.match(rf" {COUNTED_NOUN}\b", match.string[match.end() :][:16]):
        return None
    fragment = day_of_year(month_number(match[1]), parse_integer(match[2]), parse_year(match[3], ref), ref)
    # "march 3 miles", "give Jan 2 books"
    doubtful = (
        match[1] in ("may", "march", "jan", "mar") and match[2].isdecimal() and not (match[3] or ends_clause(match))
    )
    opens = match.start() == 0 and not re.match(r" (?:\w+s|km|k)\b", match.string[match.end() :][:24])
    return fragment._replace(certain=opens or not doubtful)


def _month(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    place, which, month = match[1] or match[2], match[3], month_number(match[4])
    year, today = parse_year(match[5], ref), ref.today
    if which == "next":
        year = today.year + (month <= today.month)
    elif which == "last":
        year = today.year - (month >= today.month)
    if match[1] and " of " not in match[0] and match[1] != "end":  # "start March"
        return None
    fragment = named_month(month, year, ref, place and _PLACES.get(place, place))
    certain = place or match[5] or (which and (month not in (3, 5) or ends_clause(match))) or word_before(match) == "in"
    return fragment._replace(certain=bool(certain))


def _ordinal(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    which, is_spelled = match[2], match[1][0].isalpha()
    if not which and ((is_spelled and not match[0].startswith("the ")) or not _stands_alone(match)):
        return None
    fragment = day_of_month(parse_integer(match[1]), ref, OFFSETS[which] if which not in (None, "the") else None)
    return fragment._replace(certain=bool(which))


def _stands_alone(match: re.Match[str]) -> bool:
    """Whether an ordinal counts no noun: "the 3rd" and "on the 3rd dentist", but not "the 3rd floor"."""
    if re.match(rf"[ -]{COUNTED_NOUN}s?\b", match.string[match.end() :][:16]):
        return False
    is_led = re.fullmatch(rf"on|by|due|before|starting|{WEEKDAY},?", word_before(match)) and match[1][0].isdecimal()
    return bool(is_led) or ends_clause(match) or (match.start() == 0 and match[1][0].isdecimal())


def _weekday_and_number(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    """Read "sunday 22" and "Tue 13th": the nearest such day, in doubt unless it is that weekday."""
    weekday, number = weekday_number(match[1]), parse_integer(match[2])
    if not 1 <= number <= 31 or re.match(rf"[ -]{COUNTED_NOUN}\b", match.string[match.end() :][:16]):
        return None
    nearest = day_of_month(number, ref)
    assert nearest.first
    agrees = nearest.first.weekday() == weekday
    has_time = re.match(r",? (?:at |@ ?)?\d\d?(?:[:.]\d\d| ?[ap]m)|,? at \d", match.string[match.end() :][:12])
    if match[2].isdecimal() and not (has_time or (ends_clause(match) and number > (12 if agrees else 23))):
        return None
    if agrees:
        return nearest._replace(kind="")
    doubt = f"The {format_ordinal(number)} is a {nearest.first:%A}, not a {WEEKDAY_NAMES[weekday]}."
    step = timedelta(1 if ref.ahead else -1)
    days = (nearest.first + step * count for count in range(430))
    fitting = next((day for day in days if (day.day, day.weekday()) == (number, weekday)), nearest.first)
    likelier, other = (
        (day_range(fitting), nearest)
        if abs((fitting - ref.today).days) < 150
        else (nearest, DateFragment(weekday=weekday))
    )
    return likelier._replace(doubt=doubt, other=other, kind="")


def _nth_in_month(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    """Read "the first Monday of May", "the last working day of the month" and "the 2nd week of October"."""
    nth, what, name = parse_integer(match[1]), match[2], match[3]
    if name.endswith("month"):
        months = [calendar_period("month", ref, step + OFFSETS[name.split()[0]]) for step in (0, 1)]
    else:
        months = [named_month(month_number(name), ref.today.year + step, ref) for step in (-1, 0, 1)]

    def in_month(first: date) -> DateFragment | None:
        if what == "week":
            start = month_end(first) - timedelta(6) if nth < 0 else first + timedelta(7 * nth - 7)
            return day_range(start, start + timedelta(6))
        if what.startswith(("work", "business")):
            return day_range(nth_working_day(first, nth, ref.country))
        day = nth_weekday(first, nth, 5 if what == "weekend" else weekday_number(what))
        return day and day_range(day, day + timedelta(what == "weekend"))

    return pick_nearest(filter(None, (in_month(month.first) for month in months if month.first)), ref)


def _quarter(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    fragment = named_month(int(match[2]) * 3 - 2, parse_year(match[3], ref), ref, match[1] and "end", size=3)
    return fragment._replace(certain=bool(match[1]))


def _season(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    place, which, today = match[1] or match[2], match[3], ref.today
    month = (_SEASONS[match[4]] + 6 * is_southern(ref.country) - 1) % 12 + 1
    year = parse_year(match[5], ref) or (today.year + (month <= today.month) if which == "next" else None)
    ref = ref._replace(ahead=False) if which == "last" else ref
    fragment = named_month(month, year, ref, place and _PLACES.get(place, place), size=3)
    certain = (place or match[5] or which in ("this", "next", "last")) and ends_clause(match)
    return fragment._replace(certain=bool(certain), kind="" if place else "season")


def _whole_year(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    year = int(match[2])
    # "Grow sales by 2000" is an amount.
    if not match[1] and not ref.today.year <= year <= ref.today.year + 50:
        return None
    return named_month(1, year, ref, match[1] and "end", size=12)._replace(certain=bool(match[1]))


PATTERNS = (
    DatePattern(
        "tod tom tm ton tdy 2m 2n 2d yester night now asap eo co end close",
        rf"{WORD_START}(?:(?:the )?day (?:after {TOMORROW}|before yesterday)|later (?:on )?today(?! at)|today|todya"
        rf"|tdy|2day|{TOMORROW}"
        r"|(?:to|2)(?:night|nite|nigth|niht)|yesterday|last night|(?:right |just )?now|asap|eo[dbp]"
        r"|(?<!the )(?<!corn )cob|(?<=by )cop"
        rf"|(?:the )?(?:end|close) of (?:the )?(?:(?:work ?)?day|business|play|today|{TOMORROW})){WORD_END}",
        _near_day,
    ),
    DatePattern(
        WEEKDAY_CUES,
        rf"{WORD_START}(?:(?:this )?(?:up)?coming |this next |the (?=\w+ after next)"
        rf"|(this|next next|next|nxt|last|following) )?({WEEKDAY})"
        rf"( after next| fortnight| week(?! \d\d?$| after| of))?{WORD_END}",
        _weekday,
    ),
    DatePattern(
        WEEKDAY_CUES,
        rf"{WORD_START}({WEEKDAY})\.?,? (?:the )?(\d\d?(?:st|nd|rd|th)?|(?<=the ){ORDINAL_WORD}){WORD_END}"
        rf"(?![:./-]\d| ?[ap]\.?m\b| (?:of )?{MONTH}\b| of\b| o'?clock)",
        _weekday_and_number,
    ),
    DatePattern("days", rf"(?<=for )({WEEKDAY})s(?= [a-z])", _possessive),
    DatePattern(
        "week month quarter year wk mo yr",
        rf"{WORD_START}{_PLACE}?(?:(?:(?:the|this) (?=following|coming))?"
        rf"(this|next next|next|nxt|last|the|following|coming) )?"
        rf"(weekend|wke?nd|week|wk|month|(?<=next )mo|quarter|year|yr)( after next)?{WORD_END}",
        _period,
    ),
    DatePattern(
        "eow eom eoq eoy end",
        rf"{WORD_START}(?:eo([wmqy])|(?:the )?(month|quarter|year)[- ]end){WORD_END}",
        _period_end,
    ),
    DatePattern(
        MONTH_CUES,
        rf"{WORD_START}(?<![:.$£€])(?<![$£€] )(?:the )?{_DAY}(?:(?: day)? of |[ /-])?({MONTH}){YEAR}{WORD_END}"
        r"(?! \d\d?(?:st|nd|rd|th))",
        _day_then_month,
    ),
    DatePattern(
        MONTH_CUES,
        rf"{WORD_START}(?<![:./-])(?:the )?(\d\d?(?:st|nd|rd|th)?) ?(?:[-–]|to) ?\d\d?(?:st|nd|rd|th)? "
        rf"(?:of )?({MONTH}){YEAR}{WORD_END}",
        _day_then_month,
    ),
    DatePattern(
        MONTH_CUES,
        rf"{WORD_START}({MONTH})(?:\.? ?|[/-]|, (?=\d\d?[a-z]))(?:the )?{_DAY}{YEAR}{WORD_END}(?![:.]\d| ?[ap]m\b)",
        _month_then_day,
    ),
    DatePattern(MONTH_CUES, rf"{WORD_START}{_PLACE}?(?:(this|next|last) )?({MONTH}){YEAR}{WORD_END}", _month),
    DatePattern(
        _ORDINAL_CUES,
        rf"{WORD_START}(?:the )?(\d\d?(?:st|nd|rd|th)|{ORDINAL_WORD})"
        rf"(?:(?: day)? (?:of )?(this|next|last|the) month)?{WORD_END}",
        _ordinal,
    ),
    DatePattern(
        "first second third fourth last 1st 2nd 3rd 4th",
        rf"{WORD_START}(?:the )?({NTH}) ({WEEKDAY}|weekend|week|(?:work(?:ing)?|business) ?day) {_IN_MONTH}{WORD_END}",
        _nth_in_month,
    ),
    DatePattern("q1 q2 q3 q4", rf"{WORD_START}((?:the )?end of )?q([1-4]){YEAR}{WORD_END}", _quarter),
    DatePattern(
        " ".join(_SEASONS),
        rf"{WORD_START}{_PLACE}?(?:(this|next|last|the) )?({'|'.join(_SEASONS)}){YEAR}{WORD_END}",
        _season,
    ),
    DatePattern(
        "20 21",
        rf"{WORD_START}(?:((?:the )?end of )|(?<=by )|(?<=in )|(?<=before )|^)(\d{{4}})(?=[ .!)]*$)",
        _whole_year,
    ),
)
