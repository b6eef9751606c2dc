"""Finding the repeat in a sentence, where "weekly" or a list of weekdays may or may not be one."""

import re
from itertools import islice
from typing import TYPE_CHECKING

from .fragments import ReferenceTime
from .repeat import Repeat
from .scan import find_phrases
from .series import Series, build_series
from .vocabulary import HAN_WEEK, WEEKDAY, blank_spans

if TYPE_CHECKING:
    from .frequency import Frequency

_MAX_CANDIDATES = 8
_CUES = (
    r"every|each|altern|the month|ly|days|ends|ings|nights|noons|once|time|ice|\d ?[x×]|m.?w.?f|m-f|(?:mon|tue|wed"
    r"|thu|fri|sat|sun).*(?:mon|tue|wed|thu|fri|sat|sun)"
    "|次|每|隔|逢|天天|工作日|上班日|平日|[到至~-].{0,2}[四五六]|初[一二]|[单双]数?月"
    "|[周期拜][一二三四][、,周星礼二三四五六]"
)


def find_series(text: str, ref: ReferenceTime) -> Series | None:
    """The repeat phrase in a normalised sentence."""
    if not re.search(_CUES, text):
        return None
    from .frequency import Frequency, find_frequencies

    for frequency in islice(find_frequencies(text), _MAX_CANDIDATES):
        words = text[frequency.start : frequency.end]
        if words.endswith("of the month") and not frequency.certain:
            # "The last Friday of the month" is one day, unless it reads like a standing arrangement.
            series = build_series(text, frequency, ref, starting=True)
            if series.rule.working or series.rule.times:
                return series._replace(doubt=f"“{words}” could be every month, or only once.")
        elif re.fullmatch(f"every (?:second|2nd) {WEEKDAY}", words):
            series = build_series(text, frequency, ref, starting=True)
            if re.search(r"\b(?:starting|from|beginning)\b", text):  # only a fortnightly rule needs its first day
                fortnightly = frequency._replace(rule=Repeat("week", 2, frequency.rule.weekdays))
                return build_series(text, fortnightly, ref, starting=True)
            return series._replace(doubt=f"“{words}” could be monthly, or every other week.")
        elif not frequency.certain and _is_list(words):
            if series := _build_listed_series(text, frequency, ref):
                return series
        elif frequency.certain or _is_adverbial(text, frequency, ref):
            return build_series(text, frequency, ref, starting=True)
    for phrase in find_phrases(text, ref):
        is_yearly = phrase.fragment.kind in ("festival", "season") or 27 < phrase.fragment.length < 32
        if is_yearly and (every := re.search(r"(?:\b(?:every|each) |每[逢到个])$", text[: phrase.start])):
            return build_series(text, Frequency(*every.span(), Repeat("year"), None, True), ref, starting=True)
    return None


def _is_list(words: str) -> bool:
    """Whether the words only list weekdays, and do not say that they repeat."""
    return bool(re.match(rf"(?:on )?{WEEKDAY}\b|{HAN_WEEK}", words)) and not re.search(
        r"(?:day|ing|night|noon)s\b|每", words
    )


def _build_listed_series(text: str, frequency: "Frequency", ref: ReferenceTime) -> Series | None:
    """Three days or more repeat, and so does Monday to Friday at a set time. Two at a set time may."""
    words, days = text[frequency.start : frequency.end], frequency.rule.weekdays
    series = build_series(text, frequency, ref, starting=True)
    if re.search("-|to |through|thru|[到至~]", words):
        return series if days[0] == 0 and len(days) > 3 and series.rule.times else None
    if weekly := re.search(r"\b(?:(?:every|each) week|weekly)\b(?= ?(?:$|[,.]))", text):
        return series._replace(spans=[*series.spans, weekly.span()])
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
        if frequency.count_span and frequency.count_span[0] > frequency.end:  # 三天浇一次
            return True
        if frequency.count_span:  # 一月一次体检 may only describe
            return bool(find_phrases(blank_spans(text, [frequency[:2], frequency.count_span]), ref)) or "提醒" in text
        return is_timed or rest.startswith("提醒") or (frequency.start == 0 and text[0] in "工天")
    if re.search(r"\b(?:the|a|my|hate|love|like|for|two|three|four|(?<!:)\d)\s+$", text[: frequency.start]):
        return False
    closed = re.match(
        r"\s*(?:$|[,:;.(@-]|\d\d?(?::|\.\d\d|\s?[ap]m)|(?:at|by|from|until|till?|through|starting|for \d"
        r"|in the|remind|to|on|except)\b)",
        rest,
    )
    is_plural = text[frequency.end - 1] == "s" and not rest.startswith((" with", " meeting", " class", " seminar"))
    return (
        bool(closed)
        or is_timed
        or text.startswith("on ", frequency.start)
        or (is_plural and " " in text[frequency.start : frequency.end])
    )
