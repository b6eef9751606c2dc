"""Finding the frequency of a repeat phrase, in English and Chinese: "every other Monday", 每月15号."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..errors import MuseError
from .countries import is_known_country
from .festivals import LUNAR_DAY, parse_lunar_day, parse_lunar_numbers
from .numeric import parse_unit
from .repeat import Repeat
from .repeat_parts import MONTH_DAY, make_rule, parse_weekdays, restrict_to_days, restrict_to_month_days
from .vocabulary import (
    COUNT,
    HAN_SMALL,
    HAN_WEEK,
    LUNAR_NUMBER,
    MONTH,
    NTH,
    NUMERALS,
    WEEKDAY,
    WORD_END,
    WORD_START,
    parse_integer,
    parse_number,
    weekday_number,
)

_MAX_QUOTA = {"day": 12, "week": 21, "month": 21}
_ADVERBS = {
    "hourly": (1, "hour"), "daily": (1, "day"), "everyday": (1, "day"), "nightly": (1, "day"), "weekly": (1, "week"),
    "biweekly": (2, "week"), "fortnightly": (2, "week"), "monthly": (1, "month"), "quarterly": (3, "month"),
    "yearly": (1, "year"), "annually": (1, "year"),
}  # fmt: skip
_HAN_UNITS = {
    "分": "minute",
    "小": "hour",
    "钟": "hour",
    "天": "day",
    "日": "day",
    "月": "month",
    "季": "quarter",
    "年": "year",
}
_AND = r"(?:,? and |, ?| ?[&/+] ?| )"
_WEEKDAYS = (
    "(?:weekdays?|weeknights?|work ?days?|(?:working|business) days?|weekends?|mwf|m-f|m/w/f"
    rf"|{WEEKDAY}s?(?:(?:{_AND}| ?- ?| to | through | thru ){WEEKDAY}s?){{0,6}})"
)
# "Every 3rd day" is an interval, but not "every 3rd day of the month".
_PLACE = r"(?:second|third|fourth|\d\d?(?:nd|rd|th))(?! day of)"
_DAYS = rf"{MONTH_DAY}(?:{_AND}(?:the )?{MONTH_DAY}){{0,30}}"
_DATE = rf"(?:\d\d?(?:st|nd|rd|th)? (?:of )?{MONTH}|{MONTH} \d\d?(?:st|nd|rd|th)?)"
_ON = rf"(?:{NTH} {WEEKDAY}(?: (?:of|in) {MONTH})?|{_DATE}|{_DAYS}|{_WEEKDAYS})"
_UNIT = r"(?:min(?:ute)?|hour|hr|day|week|wk|fortnight|month|mth|mo|quarter|year|yr)s?|(?<=\d)[hdw]"
_HAN_DAY = r"(?:[一二三四五六天]|日(?![程志])|[1-7](?![\d:]))(?![点次])"
_HAN_WEEKDAYS = rf"{_HAN_DAY}(?:[、,和及与跟到至~-]?{HAN_WEEK}?(?!十|一[起定次下]){_HAN_DAY}){{0,6}}"
_HAN_DAYS = rf"(?:(?:{HAN_SMALL}[号日]?[、,和及与跟]){{0,9}}{HAN_SMALL}[号日]|月?[底末初]|最后一[天日]|第一[天日])"


class Frequency(NamedTuple):
    """A repeat rule without its time or end, and its span in the text."""

    start: int
    end: int
    rule: Repeat
    part: str | None
    """The part of the day that the words include: "every morning"."""
    certain: bool
    count_span: tuple[int, int] | None = None
    """Where a quota's count stands apart from its period: 每周跑三次."""


def find_frequencies(text: str) -> Iterator[Frequency]:
    """The candidate frequencies in a normalised text, leftmost and longest first."""
    found = [
        (match, read)
        for cue, pattern, read in _PATTERNS
        if re.search(cue, text)
        for match in re.finditer(pattern, text, re.ASCII)
    ]
    reached = 0
    for match, read in sorted(found, key=lambda one: (one[0].start(), -one[0].end())):
        if match.start() >= reached and (rule := read(match)):
            reached = match.end()
            named = re.search("morning|afternoon|evening|night(?<!fortnight)|nite|早|晚", match[0])
            part = named and {"evening": "night", "nite": "night", "早": "morning", "晚": "night"}.get(
                named[0], named[0]
            )
            certain = read is _quota or bool(re.search("every |each |alternat|once a|每|隔|[单双]数?月|^初", match[0]))
            apart = match.span("apart_count") if "apart_count" in match.groupdict() else None
            yield Frequency(match.start(), match.end(), rule, part, certain, apart)


def _every_unit(match: re.Match[str]) -> Repeat | None:
    if match["adverb"]:
        rule = make_rule(*_ADVERBS[match["adverb"]])
    else:
        rule = make_rule(parse_number(re.sub(r"(?<=\d)[a-z]+", "", match["count"] or "1")), parse_unit(match["unit"]))
    return restrict_to_days(rule, match["on"] or match["before"])


def _every_day_named(match: re.Match[str]) -> Repeat | None:
    return restrict_to_days(Repeat("week", 2) if match[1] else None, match[2])


def _plural_days(match: re.Match[str]) -> Repeat | None:
    """Read "Mondays", "Sunday nights" and a list such as "mon wed fri"."""
    if match[1].startswith(("work", "business")) and re.search(rf"\b{COUNT} $", match.string[: match.start()][-12:]):
        return None  # "in 10 business days"
    is_plural = match[2] or re.search(r"(?:day|end|night)s\b|mwf|m-f|m/w/f", match[1])
    is_list = len(re.findall(WEEKDAY, match[1])) > 1 and not re.search(
        "(?:this|next|last|from) $", match.string[: match.start()][-5:]
    )
    return restrict_to_days(None, match[1]) if is_plural or is_list or match[0] == match.string else None


def _working_day(match: re.Match[str]) -> Repeat:
    """Read "every working day in CN" and "the last working day of every month"."""
    words, country = match[0], (match.groupdict().get("country") or "").upper()
    if country and not is_known_country(country):
        raise MuseError(f"Muse has no holidays for “{country}”. Give a country like US or CN.")
    nth = re.search(rf"{NTH}|(?<=第)[一二三四五]|最后", words)
    if not nth:
        return Repeat("day", working=True, country=country)
    return Repeat("month", nth=-1 if nth[0] == "最后" else parse_integer(nth[0]), working=True, country=country)


def _every_part(match: re.Match[str]) -> Repeat:
    return Repeat("day")


def _han_interval(match: re.Match[str]) -> Repeat | None:
    apart, count, unit = match["apart"], match["count"], _HAN_UNITS.get(match["unit"][0], "week")
    interval = parse_number(count or "1") + (0.5 if match["half"] else 0)
    # 隔天 and 每隔一天 leave one out; with a larger number, 每隔三天 is said for "every three days".
    rule = make_rule(2 if apart and interval == 1 and unit in ("day", "week", "month") else interval, unit)
    on = match["on"]
    if not on:
        return rule
    if rule.unit == "week":
        return (
            rule._replace(weekdays=parse_weekdays(on))
            if re.fullmatch(rf"{HAN_WEEK}?(?:末|{_HAN_WEEKDAYS})", on)
            else None
        )
    month = re.match(rf"({HAN_SMALL})月", on)
    if rule.unit != ("year" if month else "month"):
        return None
    on = on[month.end() :] if month else on
    if nth := re.fullmatch(rf"(?:第(.)|最后一)个{HAN_WEEK}(.)", on):
        return rule._replace(
            nth=parse_integer(nth[1]) if nth[1] else -1,
            weekdays=(weekday_number(nth[2]),),
            month=month and parse_integer(month[1]),
        )
    numbers = [-1] if re.search("[底末后]", on) else [parse_integer(day) for day in re.findall(HAN_SMALL, on)] or [1]
    return (
        None if month and numbers == [-1] else restrict_to_month_days(rule, numbers, month and parse_integer(month[1]))
    )


def _quota(match: re.Match[str]) -> Repeat | None:
    """ "3 times a week", 每周三次. Once a period is an ordinary repeat."""
    count = {"twice": 2, "thrice": 3}.get(match["count"]) or parse_number(match["count"])
    unit = {"dai": "day", "day": "day", "mon": "month"}.get(match["unit"][:3]) or _HAN_UNITS.get(match["unit"], "week")
    if count % 1 or not 1 <= count <= _MAX_QUOTA[unit]:
        raise MuseError(f"Repeat 1 to {_MAX_QUOTA[unit]} times a {unit}, like “3 times a {unit}”.")
    return restrict_to_days(Repeat(unit, quota=int(count) if count > 1 else None), match.groupdict().get("on"))


def _lunar_year(match: re.Match[str]) -> Repeat:
    month, day = parse_lunar_numbers(*match.groups())
    if not (1 <= month <= 12 and 1 <= day <= 30):
        raise MuseError("The lunar calendar has no such day. Type it like 每年农历八月十五.")
    return Repeat("year", month=month, month_days=(day,), lunar=True)


def _lunar_month(match: re.Match[str]) -> Repeat:
    days = {parse_lunar_day(day) for day in re.findall(rf"\d+|{LUNAR_NUMBER}", match["days"])}
    if not all(1 <= day <= 30 for day in days):
        raise MuseError("A lunar month has no such day. Type it like 每月初一十五.")
    return Repeat("month", month_days=tuple(sorted(days)), lunar=True)


def _once_in(match: re.Match[str]) -> Repeat:
    """Read 两周一次 and 半年换一次."""
    return make_rule(parse_number(match["count"]), _HAN_UNITS.get(match["unit"][0], "week"))


def _alternate_months(match: re.Match[str]) -> Repeat:
    return restrict_to_month_days(Repeat("month", 2), [parse_integer(match[1])])


def _han_weekdays(match: re.Match[str]) -> Repeat:
    return Repeat("week", weekdays=parse_weekdays(match[1]))


_HAN_EVERY = rf"(?=[每隔])每?(?P<apart>隔)?(?P<count>[{NUMERALS}]{{1,12}}|半)?个?(?P<half>半)?"
_HAN_NTH = rf"(?:第[一二三四五1-5]|最后一)个{HAN_WEEK}[一二三四五六日天]"
_LUNAR_NUMBERS = rf"(?P<days>{LUNAR_NUMBER}(?:[、,和及与跟 ]?{LUNAR_NUMBER}){{0,5}})(?![次起定])"
_WORKING = "(?:work(?:ing)?|business) ?day"
_IN_COUNTRY = "(?: in (?P<country>[a-z]{2})(?=$|,| at \\d| until \\d))?"
_HAN_PERIOD = rf"(?:每个?|(?<![第这那上下前后{NUMERALS}])一(?:个|(?!月)))(?P<unit>{HAN_WEEK}|[天日月])"
_PATTERNS: tuple[tuple[str, str, Callable[[re.Match[str]], Repeat | None]], ...] = (
    (
        "work|business",
        rf"{WORD_START}(?:(?:every|each) {_WORKING}|(?:every month|monthly) on the {NTH} {_WORKING}"
        rf"|(?:on )?(?:the |every )?{NTH} {_WORKING} of (?:every|each|the) month){_IN_COUNTRY}{WORD_END}",
        _working_day,
    ),
    (
        "工作日|上班日",
        rf"每个?月的?(?:第[一二三四五]|最后一)个工作日|(?<![{NUMERALS}下个])(?:每一?个?)?逢?(?:工作|上班)日(?:每天)?",
        _working_day,
    ),
    (
        r"time|ice|\d ?[x×]|days",
        rf"{WORD_START}(?:at least )?(?P<count>twice|thrice|{COUNT})(?:(?<=ice)| times?| ?[x×]| days(?! a day))"
        rf"(?: (?:an?|per|each|every) | ?/ ?| (?=\w+ly))(?P<unit>day|daily|(?:week|month)(?:ly)?)"
        rf"(?:,? on (?:the )?(?P<on>{_DAYS}|{_WEEKDAYS}))?{WORD_END}",
        _quota,
    ),
    ("次", rf"{_HAN_PERIOD}(?:至少|最少)?(?P<count>{HAN_SMALL})次", _quota),
    (
        "次",
        rf"{_HAN_PERIOD}(?![后前内里中的{NUMERALS}])(?=[^,.;。\d每]{{1,10}}?(?<![共第每{NUMERALS}])"
        r"(?P<apart_count>(?P<count>[两二三四五六2-6])次))",
        _quota,
    ),
    (
        "every|each|ly|once",
        rf"{WORD_START}(?:(?:on |at )?(?:the )?(?P<before>{NTH} {WEEKDAY}|{_DAYS}) of )?"
        rf"(?:(?:every|each|once an?|once every) (?:(?P<count>other|{_PLACE}|{COUNT}) ?)?(?P<unit>{_UNIT})"
        rf"|(?<!bi-)(?<!semi-)(?P<adverb>{'|'.join(_ADVERBS)}))(?:,? on (?:the )?(?P<on>{_ON}))?{WORD_END}",
        _every_unit,
    ),
    (
        "every|each|altern",
        rf"{WORD_START}(?:every|each|(?:on )?(?=alternat)) ?\b(other |alternat(?:e|ing) )?({_ON})"
        rf"(?: of (?:the|every|each) month)?{WORD_END}",
        _every_day_named,
    ),
    (
        "mon|tue|wed|thu|fri|sat|sun|week|work|business|m.?w.?f|m-f",
        rf"{WORD_START}(?:on )?({_WEEKDAYS})( (?:morning|afternoon|evening|night)s)?{WORD_END}",
        _plural_days,
    ),
    ("of the month", rf"{WORD_START}(?:on )?(?:the )?()({NTH} {WEEKDAY}) of the month{WORD_END}", _every_day_named),
    ("lunar", r"every lunar month on days? (?P<days>\d\d?(?:(?:, | and )\d\d?){0,29})", _lunar_month),
    ("every|each", rf"{WORD_START}(?:every|each) (?:morning|afternoon|evening|night|nite){WORD_END}", _every_part),
    ("lunar", r"every year on lunar month (\d\d?)() day (\d\d?)", _lunar_year),
    ("每年", rf"每年的?{LUNAR_DAY}", _lunar_year),
    (
        "初|[农阴]历",
        r"(?:[农阴]历每个?月的?|每(?:个?月的?|逢)(?:[农阴]历|(?=初))|每个?[农阴]历月?|(?<![月年])"
        rf"(?=初一[、,和跟 ]?十五|初二[、,和跟 ]?十六)){_LUNAR_NUMBERS}",
        _lunar_month,
    ),
    ("[单双]数?月", rf"(?:每个?|逢)?[单双]数?月份?的?({HAN_SMALL})[号日]", _alternate_months),
    (
        "一次",
        rf"(?<![第每隔{NUMERALS}])(?P<count>{HAN_SMALL}|半)个?(?P<unit>{HAN_WEEK}|天|(?<=[个半])月|年|小时)"
        rf"(?![后前内里中的{NUMERALS}](?!次))"
        r"(?=[^,.;。\d每第 ]{0,6}?(?P<apart_count>一次))",
        _once_in,
    ),
    ("每|天天", "每(?:晚上?|早上?)|(?<![今明后昨前每期周拜])天天(?!气|向上)", _every_part),
    ("每|隔", rf"(?!(?<=[看读听])每日){_HAN_EVERY}(?P<unit>分钟|小时|钟头|天|日)(?P<on>)", _han_interval),
    (
        "每|隔",
        rf"{_HAN_EVERY}(?P<unit>{HAN_WEEK})(?:的?(?P<on>{HAN_WEEK}?(?:末|(?!一[起定次]){_HAN_WEEKDAYS})))?",
        _han_interval,
    ),
    ("每|隔", rf"{_HAN_EVERY}(?P<unit>月|季度?)(?:的?(?P<on>{_HAN_NTH}|{_HAN_DAYS}))?", _han_interval),
    (
        "每|隔",
        rf"{_HAN_EVERY}(?P<unit>年)(?:的?(?P<on>{HAN_SMALL}月的?(?:{_HAN_NTH}|{HAN_SMALL}[号日]?)))?",
        _han_interval,
    ),
    (
        "平日|逢",
        rf"(?:每一?个?)?逢?(平日|(?<=逢){HAN_WEEK}(?:末|{_HAN_WEEKDAYS}))",
        _han_weekdays,
    ),
    (
        HAN_WEEK,
        rf"(?<![这本上下个])({HAN_WEEK}[一二三四](?:[、,]?{HAN_WEEK}?[二三四五六日](?![十点次号月个])){{1,5}})",
        _han_weekdays,
    ),
    ("[到至~-]", rf"(?<![这本上下个])({HAN_WEEK}一[到至~-]{HAN_WEEK}?[四五六])(?:每天)?", _han_weekdays),
)
