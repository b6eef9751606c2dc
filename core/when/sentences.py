"""Reading the time in a sentence that is to be a reminder."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from ..errors import MuseError
from ..text.wording import long_day
from .accounting import account_for_rest, account_for_vague, is_past
from .fragments import DateFragment, DatePhrase, ReferenceTime, day_range, names_day, shift_from_now
from .masking import mask_sentence
from .meridiem import settle_hour
from .offsets import Offset, apply_offset, find_lead_times
from .reading import Reading, Span, assemble_reading
from .resolve import to_instant, to_last_day
from .roles import REQUEST, ends_range, find_deadline_word, is_requested, is_time, is_topic, may_be_title
from .scan import find_phrases, join_fragments
from .series import Series, find_series

_TIMER = (
    r"(?<!for )(?<![\w.-])(\d{1,3}) ?(min(?:ute)?s?|h(?:ou)?rs?)[.!]?$|\btimer (?:for )?(\d{1,3}) ?(min(?:ute)?s?|h"
    r"(?:ou)?rs?)\b"
)


class Choice(NamedTuple):
    """The time chosen from a sentence's phrases."""

    fragment: DateFragment
    used: list[DatePhrase]
    """The phrases that gave it; the first is the main one."""
    subjects: list[DatePhrase]
    """Those that tell of an event, where the reminder has a time of its own."""
    rivals: list[DatePhrase]
    """Those that could as well be the time."""


def read_sentence(text: str, now: datetime, country: str = "", *, as_named: bool = False) -> Reading:
    """Read the time or the repeat anywhere in `text`, and account for all else in it that looks like time.

    Only a repeat that cannot be, such as "every 0 days", raises a MuseError. `country` is `Clock.country`.
    With `as_named`, a time of today that has passed stays as it is, for a series to count from.
    """
    plain, ref = mask_sentence(text).rstrip(), ReferenceTime(now, as_named=as_named, country=country)
    leads = list(find_lead_times(plain))
    hidden = _hide(plain, [lead[:2] for lead in leads])
    if series := find_series(hidden, ref):
        return _read_series(text, plain, series, leads, ref)
    phrases = find_phrases(plain, ref)
    # "Two days before Friday" and 节前 are phrases themselves.
    leads = [lead for lead in leads if not any(_holds(one, lead) for one in phrases)]
    if leads:
        phrases = find_phrases(_hide(plain, [lead[:2] for lead in leads]), ref)
    if not (choice := choose_time(plain, phrases or _find_timer(plain, ref), ref)):
        stretches = list(account_for_rest(plain, phrases, [], [], Reading(text), ref))
        return assemble_reading(text, plain, _read_no_time(plain, phrases, ref), stretches or account_for_vague(plain))
    read, subjects = [one[:2] for one in choice.used], [one[:2] for one in choice.subjects]
    kept = [one[:2] for one in choice.used if is_topic(plain, one)]
    fragment = settle_hour(choice.fragment, plain, now)
    word = find_deadline_word(plain, choice.used[0])
    if leads and (moved := _apply_lead(plain, fragment, leads[0], choice, ref)):
        # The event's own time stays in the title, since the reminder comes ahead of it.
        fragment, word, kept, read = moved, "", read, [*read, leads[0][:2]]
        kept = [span for span in kept if span[0] != leads[0].end]
    found = to_reading(fragment, word, ref)
    others = [to_reading(fragment.other, word, ref)] if fragment.other else []
    others += [
        to_reading(settle_hour(one.fragment, plain, now), "", ref)._replace(text=text.strip()) for one in choice.rivals
    ]
    doubt = fragment.doubt or describe_rivals(text, choice)
    if not doubt and (unsure := _find_second_thought(text, plain, fragment, choice.used[0], ref)):
        doubt, others = unsure[0], [*unsure[1:], *others]
    found = found._replace(doubt=doubt, others=tuple(other for other in others if other.due != found.due))
    return assemble_reading(text, plain, found, account_for_rest(plain, phrases, read, subjects, found, ref), kept)


def choose_time(plain: str, phrases: list[DatePhrase], ref: ReferenceTime) -> Choice | None:
    """Choose the phrase that is the sentence's time, and join to it those that complete it."""
    found = [one for one in phrases if is_time(plain, one) and not is_past(plain, one, ref)]
    found = [
        one for one in found if not plain.startswith("'s", one.end) or plain.endswith(("for ", "before "), 0, one.start)
    ]
    found = [one for one in found if not any(ends_range(plain, other[:2], one.start) for other in found)]
    if not found:
        return None
    found.sort(key=lambda one: _rank(plain, one))
    main, *rest = found
    is_asked = is_requested(plain, main) or _is_alarm_time(plain, main)
    choice = Choice(main.fragment, [main], [], [])
    zones = [one for one in phrases if one.fragment.zone and one not in found and not one.fragment.error]
    for other in rest + zones:
        is_aside = is_topic(plain, other) and not is_topic(plain, main)
        # "Tomorrow, call Ana at 5", but not "remind me on Monday that the shop shuts at 5".
        is_told = is_asked and bool(re.search(r"\b(?:that|about|abt)\b", plain[main.end : other.start]))
        both = None if is_aside or is_told else _complete(choice.fragment, other.fragment, is_asked=is_asked)
        if both and not (is_asked and names_day(other.fragment) and other.fragment.clock):
            choice = choice._replace(fragment=both, used=[*choice.used, other])
        elif is_asked and other in rest:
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
    if fragment.zone or fragment.length < 2:
        deadline = deadline if deadline < first else min(deadline, due.date()) if not fragment.zone else due.date()
    has_time = bool(fragment.clock or fragment.part or fragment.instant)
    return Reading("", due, deadline, has_time=has_time, is_deadline=bool(deadline_word))


def describe_rivals(text: str, choice: Choice) -> str | None:
    """The doubt of a sentence that names two times."""
    if not choice.rivals:
        return None
    one, two = (
        text[each.start : each.end] for each in sorted([choice.used[0], choice.rivals[0]], key=lambda each: each.start)
    )
    return f"There are two times, “{one}” and “{two}”."


def _holds(phrase: DatePhrase, lead: Offset) -> bool:
    """Whether a lead time is only a part of a longer phrase."""
    is_inside = phrase.start <= lead.start and lead.end <= phrase.end
    return is_inside and (
        phrase.start < lead.start or (lead.end < phrase.end and lead.step[0].isascii() and lead.sign != 0)
    )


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
    return join_fragments(main, other)


def _is_rival(main: DateFragment, other: DateFragment, ref: ReferenceTime) -> bool:
    if other.instant and not other.certain:
        return False
    holds_it = other.first and other.last and other.first <= to_instant(main, ref).date() <= other.last
    return not (holds_it and not other.clock and not other.part)


def _apply_lead(
    plain: str, fragment: DateFragment, lead: Offset, choice: Choice, ref: ReferenceTime
) -> DateFragment | None:
    """The time that "remind me the day before" asks for. A time right after those words is the reminder's own."""
    own = next(
        (
            one.fragment
            for one in choice.used + choice.rivals + choice.subjects
            if re.fullmatch(" ?(?:at |的)?", plain[lead.end : one.start])
            and one.start >= lead.end
            and not names_day(one.fragment)
        ),
        None,
    )
    event = (
        next((one.fragment for one in choice.used + choice.subjects if names_day(one.fragment)), fragment)
        if own
        else fragment
    )
    with suppress(MuseError, OverflowError, ValueError):
        moved = apply_offset(event, lead, ref)
        if moved.instant and not (event.clock or event.instant):
            return moved._replace(doubt="There is no time of day to count back from, so 09:00 is taken.")
        if own:
            moved = settle_hour(
                moved._replace(
                    clock=own.clock,
                    lacks_am_pm=own.lacks_am_pm,
                    part=own.part or (moved.part if moved.part != event.part else None),
                    zone=None,
                ),
                plain,
                None,
            )
        choice.rivals[:] = [one for one in choice.rivals if one.fragment != own]
        return moved
    return None


def _find_second_thought(
    text: str, plain: str, fragment: DateFragment, main: DatePhrase, ref: ReferenceTime
) -> tuple[str, Reading] | None:
    """A doubt about a phrase that was read without trouble, and the reading that it suggests."""
    words, named = text[main.start : main.end], to_instant(fragment, ref._replace(as_named=True))
    if may_be_title(plain, main):
        return f"“{words}” may be a title, and no time.", Reading(text.strip())
    if ref.now.hour < 4 and re.match("to?m|2m|明[天早]", plain[main.start : main.end]) and fragment.first:
        today = fragment._replace(first=ref.today, last=ref.today)
        return f"It is past midnight, so “{words}” could mean later today.", to_reading(today, "", ref)
    if fragment.kind == "date" and fragment.first and (fragment.first - ref.today).days > 350:
        day = fragment.first - timedelta(365)
        return f"“{words}” has just passed, so next year's is taken.", to_reading(day_range(day), "", ref)
    if (
        not ref.as_named
        and named.astimezone(UTC) < ref.now - timedelta(minutes=5)
        and (fragment.clock or named.date() < ref.today)
        and not re.search(r"\d{4}", words)
    ):
        later = DateFragment(clock=(named.hour, named.minute))
        return f"{long_day(named.date(), ref.today)} {named:%H:%M} has passed.", to_reading(later, "", ref)
    return None


def _read_series(text: str, plain: str, series: Series, leads: list[Offset], ref: ReferenceTime) -> Reading:
    rule, first, read, doubt = series
    kept: list[Span] = []
    if leads and (moved := _lead_series(series, leads[0], ref)):
        (rule, first), kept, read = moved[:2], read, [*read, leads[0][:2]]
    once = (
        (Reading(text.strip(), first, first.date(), has_time=bool(rule.times)),)
        if doubt and doubt.endswith("only once.")
        else ()
    )
    found = Reading("", first, None, str(rule), bool(rule.times), doubt=doubt, others=once)
    phrases = find_phrases(_hide(plain, read), ref)
    subjects = [
        one[:2] for one in phrases if one.fragment.clock and rule.times and re.search(REQUEST, plain[one.end :])
    ]
    return assemble_reading(text, plain, found, account_for_rest(plain, phrases, read, subjects, found, ref), kept)


def _lead_series(series: Series, lead: Offset, ref: ReferenceTime) -> Series | None:
    """The series that comes a lead time ahead of another, if a rule can say it."""
    rule, first = series.rule, series.first
    with suppress(MuseError, OverflowError, ValueError):
        event = day_range(first.date())._replace(clock=(first.hour, first.minute))
        moved = to_instant(apply_offset(event, lead, ref), ref._replace(as_named=True))
        if len(rule.times) < 2 and (shifted := rule.shift((moved.date() - first.date()).days)):
            shifted = shifted._replace(times=(moved.time(),) if moved.time() != first.time() else rule.times)
            return (ahead := shifted.after(moved, ref.now)) and series._replace(rule=shifted, first=ahead)
    return None


def _read_no_time(plain: str, phrases: list[DatePhrase], ref: ReferenceTime) -> Reading:
    """The reading of a sentence with no time: a mistake in one is its doubt, and "Friday's slides" offers Friday."""
    errors = (
        one.fragment.error
        for one in phrases
        if one.fragment.error and not re.fullmatch(r"[\d/.: -]+", plain[one.start : one.end])
    )
    others = [
        to_reading(one.fragment, "", ref) for one in phrases if is_time(plain, one) and not is_past(plain, one, ref)
    ]
    return Reading("", doubt=next(errors, None), others=tuple(others))


def _find_timer(plain: str, ref: ReferenceTime) -> list[DatePhrase]:
    """Read "pizza out of the oven 12 mins" as a time from now."""
    found = re.search(_TIMER, plain)
    if not found or not re.search("timer|oven|check|out|off|remind|laundry|wash|pasta|eggs|rice|tea", plain):
        return []
    amount = float(found[1] or found[3]), "minute" if (found[2] or found[4])[0] == "m" else "hour"
    return [DatePhrase(found.start(1 if found[1] else 3), found.end(), shift_from_now(ref, [amount]))]


def _hide(plain: str, spans: list[Span]) -> str:
    for start, end in spans:
        plain = plain[:start] + " " * (end - start) + plain[end:]
    return plain
