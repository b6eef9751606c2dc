"""Parsing a whole repeat phrase: its frequency, times of day, start and end."""

import re
from datetime import datetime, time, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ..errors import MuseError
from ..text.strings import one_line
from .fragments import DateFragment, ReferenceTime, shift_from_now
from .repeat import Repeat
from .scan import DatePhrase, find_phrases, local_datetime, names_day, to_instant, to_last_day
from .times import DEFAULT_TIME, to_time
from .vocabulary import COUNT, NUMERALS, normalize_phrase, parse_integer, parse_number

if TYPE_CHECKING:
    from .frequency import Frequency

_MAX_OCCURRENCES = 10_000
_HAN_UNITS = {"天": "day", "周": "week", "月": "month", "年": "year"}
_TOTAL = rf"(?:for )?\b({COUNT}) times?\b(?! a| per| each)|[一总]?共([{NUMERALS}]{{1,9}})次"
_LASTING = (
    rf"\bfor (?:the next )?({COUNT}) (day|week|month|year)s?\b|(?:连续|持续|共)([{NUMERALS}]{{1,9}})个?([天周月年])"
)
_UNTIL = r"(?:\b(?:until|till|through|ending(?: on)?) |一?直到|截止到?|[到至])$"
_FROM = r"(?:\b(?:from|starting|beginning)(?: on| from| in)? |从)$"


class Series(NamedTuple):
    """A repeat rule, its first occurrence, and the spans of the text that it was parsed from."""

    rule: Repeat
    first: datetime
    spans: list[tuple[int, int]]


def parse_repeat(phrase: str, now: datetime | None = None) -> Repeat:
    """The rule that `phrase` spells. `now` places an end such as "until Friday"; a stored rule needs none."""
    return _parse_series(phrase, now or datetime.now().astimezone(), starting=False).rule


@lru_cache(maxsize=256)
def parse_stored_repeat(every: str) -> Repeat:
    """A cached `parse_repeat`, for rules as they are stored."""
    return parse_repeat(every)


def begin_series(phrase: str, now: datetime, due: datetime | None = None) -> tuple[str, datetime]:
    """The rule to store and its first occurrence. `due` says from which day, and the time unless the phrase does."""
    rule, first, _ = _parse_series(phrase, now, starting=due is None)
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


def find_series(text: str, now: datetime) -> Series | None:
    """The unmistakable repeat phrase in a normalised sentence."""
    if not re.search(r"every|each|ly|days|ends|once|time|ice|\d ?[x×]|次|每|隔|天天|工作日|[到至]", text):
        return None
    from .frequency import find_frequencies

    for frequency in find_frequencies(text):
        if frequency.certain or _is_adverbial(text, frequency, now):
            return _build_series(text, frequency, now, starting=True)
    return None


def _is_adverbial(text: str, frequency: "Frequency", now: datetime) -> bool:
    """Whether a word such as "weekly" says how often, and does not describe the next word: "weekly report"."""
    rest = text[frequency.end :]
    if not text[frequency.start].isascii():
        timed = any(phrase.start == 0 for phrase in find_phrases(rest.lstrip(), ReferenceTime(now)))
        return timed or (frequency.start == 0 and text[0] in "工天")
    if re.search(r"\b(?:the|a|my|hate|love|like)\s+$", text[: frequency.start]):
        return False
    closed = re.match(r"\s*(?:$|[,:;.]|\d\d?(?::|\s?[ap]m)|(?:at|from|until|starting|for \d|in the)\b)", rest)
    return bool(closed) or text.startswith("on ", frequency.start)


def _parse_series(phrase: str, now: datetime, *, starting: bool) -> Series:
    from .frequency import find_frequencies

    text = " ".join(normalize_phrase(phrase).split())
    for tried in (text, f"every {text}", f"每{text}") if len(text) <= 300 else ():
        if frequency := next(find_frequencies(tried), None):
            series = _build_series(tried, frequency, now, starting=starting)
            if re.fullmatch(r"(?:[ ,.。的在和、]|at|on|and|一次|重复|repeat)*", _blank_spans(tried, series.spans)):
                return series
    raise MuseError(
        f"“{one_line(phrase, 60)}” is not a repeat that Muse can read. "
        "Type it like daily, weekdays, every Monday at 8, every 2 weeks, monthly on the 15th or 每周五."
    )


def _build_series(text: str, frequency: "Frequency", now: datetime, *, starting: bool) -> Series:
    ref, rule, begins = ReferenceTime(now), frequency.rule, None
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
    rest = _blank_spans(text, spans)
    times: list[tuple[time, int]] = []
    part = frequency.part
    for phrase in find_phrases(rest, ref):
        start, end, fragment = phrase
        until, since = re.search(_UNTIL, rest[:start]), re.search(_FROM, rest[:start])
        opens = re.match("开始|起(?!床)", rest[end:])
        if fragment.error:
            if until or since or _is_beside(rest, phrase, spans):
                raise MuseError(fragment.error)
        elif until and names_day(fragment):
            rule = rule._replace(until=to_last_day(fragment, ref))
            spans.append((until.start(), end + len(re.findall("^(?:为止|止|结束)?", rest[end:])[0])))
        elif names_day(fragment) and (since or opens or (not begins and _is_start_day(rule, rest, phrase))):
            begins = to_instant(fragment, ref)
            times += filter(None, [to_time(fragment)])
            spans.append((since.start() if since else start, end + (opens.end() if opens else 0)))
        elif not names_day(fragment) and not until and (fragment.certain or _is_beside(rest, phrase, spans)):
            part = fragment.part or part
            times += filter(None, [to_time(fragment._replace(part=part))])
            spans.append((start, end))
    times = times or list(filter(None, [to_time(DateFragment(part=frequency.part))]))
    if rule.unit == "week" and times and all(carry for _, carry in times):
        rule = rule._replace(weekdays=tuple(sorted((day + 1) % 7 for day in rule.weekdays)))
    rule = rule._replace(times=tuple(sorted({at for at, _ in times})))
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
    return Series(rule, first, spans)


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


def _is_start_day(rule: Repeat, text: str, phrase: DatePhrase) -> bool:
    """Whether a day elsewhere in the sentence is the one that repeats: "on 1 Dec pay the rent, monthly"."""
    is_open = rule.unit in ("week", "month", "year") and not (rule.weekdays or rule.month_days or rule.quota)
    is_subject = text.startswith(("'s", "的"), phrase.end) or text.endswith(("for ", "about "), 0, phrase.start)
    return is_open and phrase.fragment.certain and phrase.fragment.first == phrase.fragment.last and not is_subject


def _is_beside(text: str, phrase: DatePhrase, spans: list[tuple[int, int]]) -> bool:
    """Whether only small words stand between the phrase and a span already read."""
    gaps = (text[end : phrase.start] for _, end in spans if end <= phrase.start)
    return any(re.fullmatch(r"[ ,的和、]*(?:(?:at|and) +)?", gap) for gap in gaps)


def _blank_spans(text: str, spans: list[tuple[int, int]]) -> str:
    for start, end in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text
