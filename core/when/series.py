"""Parsing a whole repeat phrase: its frequency, times of day, start and end."""

import re
from datetime import datetime, time, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ..errors import MuseError
from ..text.strings import one_line
from .fragments import DateFragment, DatePhrase, ReferenceTime, month_start, names_day, shift_from_now
from .meridiem import settle_hour
from .repeat import WORKDAYS, Repeat
from .resolve import local_datetime, to_instant, to_last_day
from .roles import is_requested
from .scan import find_phrases
from .times import DEFAULT_TIME, PART_TIMES, to_time
from .vocabulary import COUNT, HAN_WEEK, NUMERALS, WEEKDAY, normalize_phrase, parse_integer, parse_number

if TYPE_CHECKING:
    from .frequency import Frequency

_MAX_OCCURRENCES = 10_000
_HAN_UNITS = {"天": "day", "周": "week", "月": "month", "年": "year"}
_CUES = (
    r"every|each|the month|ly|days|ends|ings|nights|noons|once|time|ice|\d ?[x×]|m.?w.?f|m-f|(?:mon|tue|wed|thu|fri"
    r"|sat|sun).*(?:mon|tue|wed|thu|fri|sat|sun)"
    "|次|每|隔|逢|天天|工作日|上班日|平日|[到至~-].{0,2}[四五六]|初[一二]|[单双]月"
    "|[周期拜][一二三四][、,周星礼二三四五六]"
)
_TOTAL = rf"(?:for )?\b({COUNT}) times?\b(?! a| per| each)|[一总]?共([{NUMERALS}]{{1,9}})次"
_LASTING = (
    rf"\bfor (?:the next )?({COUNT}) (day|week|month|year)s?\b|(?:连续|持续|共)([{NUMERALS}]{{1,9}})个?([天周月年])"
)
_UNTIL = r"(?:\b(?:until|till|til|thru|through|ending(?: on)?)(?: the)? |一?直到|截止到?|[到至])$"
_FROM = r"(?:\b(?:from|starting|starts?|beginning|as of)(?: on| from| in)?(?: the)? |从)$"


class Series(NamedTuple):
    """A repeat rule, its first occurrence, and the spans of the text that it was parsed from."""

    rule: Repeat
    first: datetime
    spans: list[tuple[int, int]]
    doubt: str | None = None


def parse_repeat(phrase: str, now: datetime | None = None, country: str = "") -> Repeat:
    """The rule that `phrase` spells. `now` places an end such as "until Friday"; a stored rule needs none."""
    return _parse_series(
        phrase, ReferenceTime(now or datetime.now().astimezone(), country=country), starting=False
    ).rule


@lru_cache(maxsize=256)
def parse_stored_repeat(every: str) -> Repeat:
    """A cached `parse_repeat`, for rules as they are stored."""
    return parse_repeat(every)


def begin_series(phrase: str, now: datetime, due: datetime | None = None, country: str = "") -> tuple[str, datetime]:
    """The rule to store and its first occurrence. `due` says from which day, and the time unless the phrase does."""
    rule, first, *_ = _parse_series(phrase, ReferenceTime(now, country=country), starting=due is None)
    if due is None:
        return str(rule), first
    due = start = due.astimezone(now.tzinfo)
    if rule.times:
        start = local_datetime(due.date(), time(), now)
        due = max(start, min(due, now))
    first = rule._replace(interval=1, total=None).after(start, due - timedelta(seconds=1))
    if first is None:
        raise MuseError("That series ends before it first falls. Give a later end or an earlier start.")
    return str(rule), first


def find_series(text: str, ref: ReferenceTime) -> Series | None:
    """The repeat phrase in a normalised sentence."""
    if not re.search(_CUES, text):
        return None
    from .frequency import find_frequencies

    for frequency in find_frequencies(text):
        words = text[frequency.start : frequency.end]
        if words.endswith("of the month") and not frequency.certain:
            # "The last Friday of the month" is one day, unless it reads like a standing arrangement.
            series = _build_series(text, frequency, ref, starting=True)
            if series.rule.working or series.rule.times:
                return series._replace(doubt=f"“{words}” could be every month, or only once.")
        elif not frequency.certain and _is_list(words):
            if series := _build_listed_series(text, frequency, ref):
                return series
        elif frequency.certain or _is_adverbial(text, frequency, ref):
            return _build_series(text, frequency, ref, starting=True)
    return None


def _is_list(words: str) -> bool:
    """Whether the words only list weekdays, and do not say that they repeat."""
    return bool(re.match(rf"(?:on )?{WEEKDAY}\b|{HAN_WEEK}", words)) and not re.search(
        r"(?:day|ing|night|noon)s\b|每", words
    )


def _build_listed_series(text: str, frequency: "Frequency", ref: ReferenceTime) -> Series | None:
    """Three days or more repeat, and so does Monday to Friday at a set time. Two at a set time may."""
    words, days = text[frequency.start : frequency.end], frequency.rule.weekdays
    series = _build_series(text, frequency, ref, starting=True)
    if re.search("-|to |through|[到至~]", words):
        return series if days[0] == 0 and len(days) > 3 and series.rule.times else None
    if len(days) > 2 or re.fullmatch(f"{HAN_WEEK}(?:一三|二四|一四|二五|三五)", words):
        return series
    if len(days) < 2 or days == (5, 6) or not series.rule.times:
        return None
    return series._replace(doubt=f"“{words}” could be every week, or only once.")


def _is_adverbial(text: str, frequency: "Frequency", ref: ReferenceTime) -> bool:
    """Whether a word such as "weekly" says how often, and does not describe the next word: "weekly report"."""
    rest = text[frequency.end :]
    is_timed = any(phrase.start == 0 for phrase in find_phrases(rest.lstrip(), ref))
    if not text[frequency.start].isascii():
        if frequency.count_span:  # 一月一次体检 may only describe
            return bool(find_phrases(_blank_spans(text, [frequency[:2], frequency.count_span]), ref)) or "提醒" in text
        return is_timed or rest.startswith("提醒") or (frequency.start == 0 and text[0] in "工天")
    if re.search(r"\b(?:the|a|my|hate|love|like|for)\s+$", text[: frequency.start]):
        return False
    closed = re.match(
        r"\s*(?:$|[,:;.(@-]|\d\d?(?::|\s?[ap]m)|(?:at|by|from|until|starting|for \d|in the|remind|to|on)\b)", rest
    )
    is_plural = text[frequency.end - 1] == "s" and not rest.startswith((" with", " meeting", " class", " seminar"))
    return (
        bool(closed)
        or is_timed
        or text.startswith("on ", frequency.start)
        or (is_plural and " " in text[frequency.start : frequency.end])
    )


def _parse_series(phrase: str, ref: ReferenceTime, *, starting: bool) -> Series:
    from .frequency import find_frequencies

    text = " ".join(normalize_phrase(phrase).split())
    for tried in (text, f"every {text}", f"每{text}") if len(text) <= 300 else ():
        if frequency := next(find_frequencies(tried), None):
            series = _build_series(tried, frequency, ref, starting=starting)
            if re.fullmatch(r"(?:[ ,.。的在和、]|at|on|and|一次|重复|repeat)*", _blank_spans(tried, series.spans)):
                return series
    raise MuseError(
        f"“{one_line(phrase, 60)}” is not a repeat that Muse can read. "
        "Type it like daily, weekdays, every Monday at 8, every 2 weeks, monthly on the 15th or 每周五."
    )


def _build_series(text: str, frequency: "Frequency", ref: ReferenceTime, *, starting: bool) -> Series:
    now, rule = ref.now, frequency.rule
    if rule.working and not rule.country:
        rule = rule._replace(country=ref.country) if ref.country or rule.nth else Repeat("week", weekdays=WORKDAYS)
    spans = [(frequency.start, frequency.end), *filter(None, [frequency.count_span])]
    total, lasting = re.search(_TOTAL, text), re.search(_LASTING, text)
    if (
        total
        and total.start() >= frequency.end
        and (total[2] or re.search(r"(?:,|for)$", text[: total.start(1)].rstrip()))
    ):
        rule = rule._replace(total=parse_integer(total[1] or total[2]))
        spans.append(total.span())
        if not 1 <= (rule.total or 0) <= _MAX_OCCURRENCES:
            raise MuseError(
                f"A series can run 1 to {_MAX_OCCURRENCES:,} times. Leave the count out for one with no end."
            )
    if lasting:
        spans.append(lasting.span())
    rule, begins, doubt = _read_other_phrases(text, rule, frequency.part, spans, ref)
    if not begins and (parity := re.search("[单双](?=月)", text[frequency.start : frequency.end])):
        ahead = (ref.today.month + (parity[0] == "单")) % 2
        begins = local_datetime(month_start(ref.today, ahead or 2 * (ref.today.day > rule.month_days[0])), time(), now)
        begins = max(begins, now)
    first = _first_occurrence(rule, now, begins)
    if rule.unit in ("minute", "hour"):
        rule = rule._replace(times=())
    day = (begins or now).date()
    names_days = rule.month_days or rule.nth or rule.quota
    if starting and rule.unit in ("month", "year") and first.day != day.day and not names_days:
        # Set on 31 January, it first falls on 28 February, which alone would not bring it back to the 31st.
        rule = rule._replace(month_days=(day.day,), month=day.month if rule.unit == "year" else None)
    if lasting:
        length = (parse_number(lasting[1] or lasting[3]), lasting[2] or _HAN_UNITS[lasting[4]])
        rule = rule._replace(until=to_last_day(shift_from_now(ReferenceTime(first), [length]), ref) - timedelta(1))
    if starting and rule.until and rule.until < first.date():
        raise MuseError(f"That series ends on {rule.until}, before it first falls. Give a later end.")
    return Series(rule, first, spans, doubt)


def _read_other_phrases(
    text: str, rule: Repeat, part: str | None, spans: list[tuple[int, int]], ref: ReferenceTime
) -> tuple[Repeat, datetime | None, str | None]:
    """The rule with the days, times and end in the rest of the text, its start and any doubt. Adds to `spans`."""
    rest, begins, doubt = _blank_spans(text, spans), None, None
    times: list[tuple[time, int]] = []
    if twice := re.search(r"早中?晚(?:各一次)?|\bmorning and (?:night|evening)\b|(?<=  )and (?:night|evening)\b", rest):
        times = [(PART_TIMES[name], 0) for name in ("morning", "noon", "night") if name != "noon" or "中" in twice[0]]
        spans.append(twice.span())
        rest = _blank_spans(rest, spans)
    phrases = find_phrases(rest, ref)
    # "Class every Monday at 9, remind me at 8" has one time.
    requested = [
        one
        for one in phrases
        if one.fragment.clock and re.search("[,，]|remind me at", text) and is_requested(rest, one)
    ]
    for phrase in phrases:
        start, end, fragment = phrase
        until, since = re.search(_UNTIL, rest[:start]), re.search(_FROM, rest[:start])
        opens = re.match("开始|算?起(?!床)", rest[end:])
        if fragment.error:
            if until or since or _is_beside(rest, phrase, spans):
                raise MuseError(fragment.error)
            continue
        if until and names_day(fragment):
            rule = rule._replace(until=to_last_day(fragment, ref))
            spans.append((until.start(), end + len(re.findall("^(?:为止|止|结束)?", rest[end:])[0])))
            continue
        if names_day(fragment):
            if rest.startswith(("'s", "的"), end) or rest.endswith(("for ", "about "), 0, start):
                continue
            if not (since or opens) and (placed := _place_rule(rule, fragment)):
                rule = placed
            elif fragment.length > 1 and rule.unit == "day" and not (since or opens) and _is_period(rest, phrase):
                rule, begins = rule._replace(until=fragment.last), to_instant(fragment, ref._replace(as_named=True))
            elif since or opens or (not begins and _is_start_day(rule, fragment)):
                begins = to_instant(fragment, ref._replace(as_named=True))
            else:
                continue
        elif (
            until
            or rest.endswith((" the ", " my "), 0, start)
            or not (fragment.certain or _is_beside(rest, phrase, spans))
            or (requested and phrase not in requested)
        ):
            continue
        part = fragment.part or part
        fragment = settle_hour(fragment._replace(part=part if fragment.clock else fragment.part), text, None)
        doubt = doubt or (fragment.doubt if rule.unit != "day" or names_day(fragment) else None)
        times += filter(None, [_to_local_time(fragment, ref)])
        spans.append((since.start() if since else start, end + (opens.end() if opens else 0)))
    times = times or list(filter(None, [to_time(DateFragment(part=part))]))
    if len(carries := {carry for _, carry in times}) == 1 and rule.unit == "week":
        rule = rule.shift(carries.pop()) or rule
    return rule._replace(times=tuple(sorted({at for at, _ in times}))), begins, doubt


def _to_local_time(fragment: DateFragment, ref: ReferenceTime) -> tuple[time, int] | None:
    """The time on the user's clock, and by how many days that moves it."""
    named = to_time(fragment)
    if not (named and fragment.zone):
        return named
    here = datetime.combine(ref.today, named[0], fragment.zone).astimezone(ref.now.tzinfo)
    return here.time(), named[1] + (here.date() - ref.today).days


def _place_rule(rule: Repeat, fragment: DateFragment) -> Repeat | None:
    """The rule with the day that is named apart from it: "on the 1st every month", 每年中秋."""
    day = fragment.first
    if rule.weekdays or rule.month_days or rule.quota or rule.nth:
        return None
    if rule.unit == "week" and fragment.weekday is not None and not day:
        return rule._replace(weekdays=(fragment.weekday,))
    if rule.unit == "month" and day and fragment.kind == "month-day":
        return rule._replace(month_days=(day.day,))
    if rule == Repeat("year") and fragment.lunar:
        return rule._replace(month=fragment.lunar[0], month_days=fragment.lunar[1:], lunar=True)
    return None


def _is_period(text: str, phrase: DatePhrase) -> bool:
    """Whether a run of days is how long a daily repeat lasts: "every day next week", 过年期间每天."""
    return (
        phrase.fragment.kind != "deadline"
        and not text.endswith("by ", 0, phrase.start)
        and (phrase.fragment.kind == "festival" or phrase.fragment.certain)
    )


def _first_occurrence(rule: Repeat, now: datetime, begins: datetime | None) -> datetime:
    day = (begins or now).date()
    start = local_datetime(day, rule.times[0] if rule.times else DEFAULT_TIME, now)
    endless = rule._replace(until=None, total=None)
    if rule.unit in ("minute", "hour"):
        start = start if rule.times or begins else now
    elif (rule.weekdays or rule.month_days) and not (begins and begins < now):
        # "Every other Monday" begins with the next Monday, whichever week that is in.
        endless = endless._replace(interval=1)
    first = endless.after(start, now)
    if first is None:
        raise MuseError("That series never falls. Give a nearer start or a shorter interval.")
    return first


def _is_start_day(rule: Repeat, fragment: DateFragment) -> bool:
    """Whether a day elsewhere in the sentence is the one that repeats: "on 1 Dec pay the rent, monthly"."""
    is_open = rule.unit in ("week", "month", "year") and not (
        rule.weekdays or rule.month_days or rule.quota or rule.nth
    )
    return is_open and (fragment.certain or fragment.kind in ("date", "festival")) and fragment.first == fragment.last


def _is_beside(text: str, phrase: DatePhrase, spans: list[tuple[int, int]]) -> bool:
    """Whether only small words stand between the phrase and a span already read."""
    gaps = (text[end : phrase.start] for _, end in spans if end <= phrase.start)
    return any(re.fullmatch(r"[ ,的和、]*(?:(?:at|and) +)?", gap) for gap in gaps)


def _blank_spans(text: str, spans: list[tuple[int, int]]) -> str:
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text
