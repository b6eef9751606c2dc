"""Accounting for the stretches of time that a reading did not use: each is the sentence's subject, or unread."""

import re
from collections.abc import Iterator, Sequence

from .detector import find_time_words, find_vague_words
from .fragments import DatePhrase, ReferenceTime, names_day
from .reading import Reading, Stretch
from .resolve import to_last_day
from .roles import ends_range, is_time, is_topic
from .vocabulary import Span


def is_past(plain: str, phrase: DatePhrase, ref: ReferenceTime) -> bool:
    """Whether the phrase looks back, as "what we said last week" does. A date with its year is meant as it stands."""
    if phrase.fragment.error or to_last_day(phrase.fragment, ref) >= ref.today:
        return False
    return phrase.fragment.length > 1 or not re.search(r"\d{4}", plain[phrase.start : phrase.end])


def account_for_rest(
    plain: str,
    phrases: Sequence[DatePhrase],
    read: list[Span],
    subjects: list[Span],
    found: Reading,
    ref: ReferenceTime,
) -> Iterator[Stretch]:
    """Every stretch of the sentence: those in `read` and `subjects`, then the other phrases, then the detector's."""
    yield from (Stretch(*span, "read") for span in read)
    yield from (Stretch(*span, "subject") for span in subjects)
    known, has_reading = read + subjects, bool(found.due or found.deadline)
    for phrase in phrases:
        span, fragment = phrase[:2], phrase.fragment
        if any(start < phrase.end and phrase.start < end for start, end in known):
            continue
        if fragment.zone and not names_day(fragment) and not fragment.clock:
            yield Stretch(*span, "unread" if found.has_time else "subject")
        elif fragment.error or not is_time(plain, phrase):
            continue
        elif is_past(plain, phrase, ref) or (has_reading and _is_subject(plain, phrase, known, found)):
            yield Stretch(*span, "subject")
        else:
            yield Stretch(*span, "unread")
        known = [*known, span]
    for start, end in find_time_words(plain, known, has_clock=found.has_time, repeats=bool(found.every)):
        is_end = any(ends_range(plain, span, start) for span in known) or plain.startswith(("till", "until"), start)
        is_end = is_end or (plain.startswith("and ", start) and "between" in plain[:start][-16:])
        describes = re.match("的(?!时候)|'s", plain[end : end + 3]) or re.search(
            r"\b(?:a|last|since) $", plain[:start][-6:]
        )
        yield Stretch(start, end, "subject" if describes or (is_end and has_reading and not found.every) else "unread")


def account_for_vague(plain: str) -> list[Stretch]:
    """For a reminder with no time: the words that show that one was meant."""
    return [Stretch(*span, "unread") for span in find_vague_words(plain)]


def _is_subject(plain: str, phrase: DatePhrase, known: list[Span], found: Reading) -> bool:
    fragment = phrase.fragment
    if found.every and plain.endswith(("until ", "till ", "til "), 0, phrase.start):  # no rule ends at an hour
        return False
    if is_topic(plain, phrase) or any(ends_range(plain, span, phrase.start) for span in known):
        return True
    if fragment.instant and not fragment.certain:  # 等下十点
        return True
    if found.every:  # "every evening plan tomorrow"
        return bool(re.fullmatch("today|tomorrow|[今明]天|next week|下周", plain[phrase.start : phrase.end]))
    # A run of days that holds the one that was read only narrows it: "this week, call Bo on Friday".
    day = found.deadline
    return bool(
        day
        and fragment.first
        and fragment.last
        and not fragment.clock
        and not fragment.part
        and fragment.first <= day <= fragment.last
    )
