"""Choosing which of a sentence's phrases is its time."""

import re
from datetime import timedelta
from typing import NamedTuple

from .fragments import DateFragment, DatePhrase, ReferenceTime, names_day
from .reading import Reading
from .resolve import to_instant, to_last_day
from .roles import ends_range, is_requested, is_time, is_topic
from .scan import join_fragments
from .unused_phrases import is_past


class ChosenTime(NamedTuple):
    """The time chosen from a sentence's phrases."""

    fragment: DateFragment
    used: list[DatePhrase]
    """The phrases that gave it; the first is the main one."""
    subjects: list[DatePhrase]
    """Those that tell of an event, where the reminder has a time of its own."""
    rivals: list[DatePhrase]
    """Those that could as well be the time."""


def choose_time(plain: str, phrases: list[DatePhrase], ref: ReferenceTime) -> ChosenTime | None:
    """Choose the phrase that is the sentence's time, and join to it those that complete it."""
    found = [one for one in phrases if is_time(plain, one) and not is_past(plain, one, ref)]
    found = [
        one for one in found if not plain.startswith("'s", one.end) or plain.endswith(("for ", "before "), 0, one.start)
    ]
    found = _drop_range_ends(
        plain, [one for one in found if one.fragment.length <= 10 or not _is_named_period(plain, one)]
    )
    if not found:
        return None
    found.sort(key=lambda one: _rank(plain, one))
    main, *rest = found
    is_asked = is_requested(plain, main) or _is_alarm_time(plain, main)
    choice = ChosenTime(main.fragment, [main], [], [])
    zones = [one for one in phrases if one.fragment.zone and one not in found and not one.fragment.error]
    for other in rest + zones:
        # "Set the alarm tomorrow for 6am"
        gives_hour = other.fragment.clock and not (names_day(other.fragment) or choice.fragment.clock or is_asked)
        is_aside = is_topic(plain, other) and not (is_topic(plain, main) or gives_hour)
        # "Tomorrow, call Ana at 5", but not "remind me on Monday that the shop shuts at 5".
        is_told = is_asked and bool(re.search(r"\b(?:that|about|abt)\b", plain[main.end : other.start]))
        both = None if is_aside or is_told else _complete(choice.fragment, other.fragment, is_asked=is_asked)
        if both and not (is_asked and names_day(other.fragment) and other.fragment.clock):
            choice = choice._replace(fragment=both, used=[*choice.used, other])
        elif (
            is_asked
            and other in rest
            and not re.fullmatch(" ?(?:and|or|[和或跟]) ?(?:on )?", plain[main.end : other.start])
        ):
            choice = choice._replace(fragment=both or choice.fragment, subjects=[*choice.subjects, other])
        elif not is_aside and other in rest and _is_rival(choice.fragment, other.fragment, ref):
            choice.rivals.append(other)
    return choice


def to_reading(fragment: DateFragment, deadline_word: str, ref: ReferenceTime) -> Reading:
    """The times of a reading, with no words yet."""
    due, deadline = to_instant(fragment, ref), to_last_day(fragment, ref)
    first = fragment.first or ref.today
    is_ahead = deadline_word and first > ref.today
    if is_ahead and (fragment.kind == "festival" or (deadline_word == "before" and fragment.length > 1)):
        # "Before June" and 国庆前 are over when the day comes. "By Christmas" is not.
        deadline = first - timedelta(deadline_word != "by")
    elif is_ahead and fragment.kind == "season":
        deadline = first
    if (
        deadline < first
        or (fragment.length > 300 and first <= ref.today)
        or (is_ahead and fragment.length > 10 and deadline_word == "前")
    ):
        due = to_instant(fragment._replace(first=deadline, last=deadline), ref)
    if fragment.zone:
        deadline = due.date()
    has_time = bool(fragment.clock or fragment.part or fragment.instant)
    return Reading("", due, deadline, has_time=has_time, is_deadline=bool(deadline_word))


def describe_rivals(text: str, choice: ChosenTime) -> str | None:
    """The doubt of a sentence that names two times."""
    if not choice.rivals:
        return None
    one, two = (
        text[each.start : each.end] for each in sorted([choice.used[0], choice.rivals[0]], key=lambda each: each.start)
    )
    return f"There are two times, “{one}” and “{two}”."


def _is_named_period(plain: str, phrase: DatePhrase) -> bool:
    """Whether a month or a year only says which: 十月的账, 把八月班表排好."""
    if plain.endswith(("把", "整理", "核对", "统计", "汇总", "结算"), 0, phrase.start):
        return True
    return plain.startswith("的", phrase.end) and not plain.startswith("的时候", phrase.end)


def _drop_range_ends(plain: str, phrases: list[DatePhrase]) -> list[DatePhrase]:
    """The phrases less those that end a range. In "3pm to 4pm on Friday" the end gives the start its day and zone."""
    kept: list[DatePhrase] = []
    for phrase in phrases:
        if not (kept and ends_range(plain, kept[-1][:2], phrase.start)):
            kept.append(phrase)
        elif not names_day(start := kept[-1].fragment):
            day = phrase.fragment._replace(
                clock=None, lacks_am_pm=False, part=None if start.part else phrase.fragment.part
            )
            kept[-1] = DatePhrase(kept[-1].start, phrase.end, join_fragments(start, day) or start)
    return kept


def _rank(plain: str, phrase: DatePhrase) -> tuple[bool, ...]:
    """The order of choice. In 明天提醒我周五开会 the first is asked for, so ties keep their order."""
    fragment = phrase.fragment
    is_vague = bool(fragment.instant and not fragment.certain)
    is_asked = is_requested(plain, phrase) or _is_alarm_time(plain, phrase)
    return (
        is_vague,
        is_topic(plain, phrase),
        not is_asked,
        not names_day(fragment),
        fragment.length > 1,
        not fragment.clock,
    )


def _is_alarm_time(plain: str, phrase: DatePhrase) -> bool:
    return bool(phrase.fragment.clock) and "到点" in plain[phrase.end :]


def _complete(main: DateFragment, other: DateFragment, *, is_asked: bool) -> DateFragment | None:
    """`main` with what a phrase elsewhere in the sentence adds to it."""
    if is_asked and not names_day(main) and names_day(other):  # "party on Friday at 8, remind me at 6"
        other = other._replace(clock=None, lacks_am_pm=False, part=None if main.part else other.part, other=None)
    elif names_day(other) and not (main.length > 1 or other.length > 1):
        return None
    elif max(main.length, other.length) > 10 and (main.weekday, other.weekday) != (None, None):
        return None  # a month has several of each weekday
    return join_fragments(main, other)


def _is_rival(main: DateFragment, other: DateFragment, ref: ReferenceTime) -> bool:
    if other.instant and not other.certain:
        return False
    holds_it = other.first and other.last and other.first <= to_instant(main, ref).date() <= other.last
    return not (holds_it and not other.clock and not other.part)
