"""Doubt from what a reading leaves in the title: where it had to assume a day or an hour, weaker signs of one count."""

import re
from collections.abc import Iterator, Sequence

from .fragments import DatePhrase, names_day
from .vocabulary import MONTH, WEEKDAY, Span, blank_spans

_NOT_A_DAY = "a|the|all|per|each|every|same|one|half|full|good|bad|long|my|of|next|that|this|to|for|and"
_DAY = (
    rf"\b(?!(?:{_NOT_A_DAY}|\d+) )[a-z']+ (?:day|eve)\b(?![ -](?:care|shift|pass|bag|trip|off|rate))"
    r"|(?<![\w.$£€¥:/-])(?:1[0-2]|[1-9])[./](?:3[01]|[12]\d|0?[1-9])(?![\w.%/])(?= *(?:\x01|$|[^ -~]))"
    r"|\b(?:the )?[123]?\d(?:st|nd|rd|th)(?= *(?:$|[,\x01]))"
    r"|[^ -~]{2}(?<![调细环章关季音情一这那两三])节(?![目课省约奏点能日])"
)
_LABELLED = (
    r"\b(?:room|rm|bed|bay|flat|unit|no|number|gate|bus|route|platform|table|size|page|pg|ch|chapter|level|year"
    r"|yr|grade"
    r"|week|day|part|module|lab|season|episode|form|for|of|x|and|to|pay|owe|rent|transfer|send|save|invoice|bill|iphone"
    r"|flight|order|buy|get|bring|take|essay|assignment|quiz|vitamin \w+) $|[$£€¥#] ?$"
)
_HOUR = (
    r"(?<![\w.,:/-])(?:(?:[01]\d|2[0-3])(?:00|15|30|45)(?= *(?:$|[,\x01]))"
    r"|(?:1[0-2]|[1-9])(?:[. ]?(?:00|15|30|45))?(?= (?:on the dot|sharp|start|kick ?off|ko\b|onwards|latest))"
    r"|(?:1[0-2]|[1-9])(?:\.(?:00|15|30|45))?(?= *(?:$|,|\x01)))"
)
_MONEY = r"\b(?:pay\w*|rent|bill|owe\w*|transfer|invoice|send|deposit|fees?|mortgage|loan|save|savings)\b"
_OF_REPEAT = (
    rf"\b(?:first|second|third|fourth|last|1st|2nd|3rd|4th)(?= *\x01)|\b(?:{WEEKDAY})days?\b(?!')|\bother(?= *\x01)"
)
_OF_NAME = (
    r" (?!I\b|[A-Z]+\b)(?:[A-Z][a-z]+ )?(?:St|Street|Rd|Road|Ave|Avenue|Lane|Drive|Place|Club|Times|Post|Inn|Cafe)\b"
)
_OF_MEASURE = r" ?(?:grade|gradient|slope|scale|ratio|mix|dilution|[吋寸比]|英[寸吋])"


def find_missed_day(plain: str, phrases: Sequence[DatePhrase], read: list[Span]) -> Iterator[Span]:
    """Where only an hour was read: what may be its day, such as a holiday that Muse does not know."""
    rest = blank_spans(plain, read, "\x01")
    yield from (match.span() for match in re.finditer(_DAY, rest, re.ASCII))
    for start, end, fragment in phrases:
        if fragment.kind == "festival" and names_day(fragment) and "\x01" in rest[max(0, start - 2) : end + 2]:
            yield from [(start, end)] * ("\x01" not in rest[start:end])


def find_missed_hour(plain: str, read: list[Span]) -> Iterator[Span]:
    """Where a day or a repeat was read and no hour: the bare numbers that may be one."""
    if re.search(_MONEY, plain) or not plain.isascii():
        return
    for match in re.finditer(_HOUR, blank_spans(plain, read, "\x01"), re.ASCII):
        if not re.search(_LABELLED, plain[max(0, match.start() - 12) : match.start()]):
            yield match.span()


def find_missed_rule(plain: str, read: list[Span]) -> Iterator[Span]:
    """Where a repeat was read: the words that would have placed it."""
    return (match.span() for match in re.finditer(_OF_REPEAT, blank_spans(plain, read, "\x01"), re.ASCII))


def may_be_name(text: str, plain: str, phrase: DatePhrase) -> bool:
    """Whether the phrase may belong to a name or a measure: "12 May Street", "a 1:10 grade"."""
    words, before = plain[phrase.start : phrase.end], plain[max(0, phrase.start - 16) : phrase.start]
    if re.fullmatch(r"[\d:/.]+", words):
        return bool(re.match(_OF_MEASURE, plain[phrase.end :][:12]))
    if not re.search(rf"(?:day|{MONTH})$", words):
        return False
    is_work = re.search(r"\b(?:copy of|episode of|called|titled|tickets? (?:for|to)) (?:the )?$", before)
    after = text[phrase.end :][:32]
    return bool(re.match(_OF_NAME, after) or (is_work and re.match(" [A-Z][a-z]", after)))
