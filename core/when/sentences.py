"""Reading the time in a sentence that is to be a reminder."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta

from ..text.wording import format_instant
from .choice import ChosenTime, choose_time, describe_rivals, to_reading
from .fragments import DateFragment, DatePhrase, ReferenceTime, day_range, names_day, shift_from_now, weekday_in_week
from .lead_times import find_lead_times, is_inside, shift_choice, shift_series
from .masking import mask_sentence
from .meridiem import settle_hour
from .missed_times import find_missed_day, find_missed_hour, find_missed_rule, may_be_name
from .offsets import Offset
from .reading import Reading, Stretch, assemble_reading
from .resolve import to_instant
from .roles import REQUEST, find_deadline_word, is_requested, is_time, is_topic, may_be_label, may_be_title
from .scan import find_phrases
from .sentence_series import find_series
from .series import Series
from .unused_phrases import account_for_rest, account_for_vague, is_past
from .vocabulary import Span, blank_spans

_TIMER = (
    r"(?<!for )(?<![\w.-])(\d{1,3}) ?(min(?:ute)?s?|h(?:ou)?rs?)[.!]?$|\btimer (?:for )?(\d{1,3}) ?(min(?:ute)?s?|h"
    r"(?:ou)?rs?)\b"
)


def read_sentence(text: str, now: datetime, country: str = "", *, as_named: bool = False) -> Reading:
    """Read the time or the repeat anywhere in `text`, and account for all else in it that looks like time.

    Only a repeat that cannot be, such as "every 0 days", raises a MuseError. `country` is `Clock.country`.
    With `as_named`, a time of today that has passed stays as it is, for a series to count from.
    """
    plain, ref = mask_sentence(text).rstrip(), ReferenceTime(now, as_named=as_named, country=country)
    leads = list(find_lead_times(plain))
    if series := find_series(blank_spans(plain, [lead[:2] for lead in leads]), ref):
        return _read_series(text, plain, series, leads, ref)
    phrases = find_phrases(plain, ref)
    if leads := [lead for lead in leads if not any(is_inside(lead, one) for one in phrases)]:
        phrases = find_phrases(blank_spans(plain, [lead[:2] for lead in leads]), ref)
    if choice := choose_time(plain, phrases or _find_timer(plain, ref), ref):
        return _read_choice(text, plain, phrases, choice, leads, ref)
    stretches = list(account_for_rest(plain, phrases, [], [], Reading(text), ref))
    return assemble_reading(text, plain, _read_no_time(plain, phrases, ref), stretches or account_for_vague(plain))


def _read_choice(
    text: str, plain: str, phrases: list[DatePhrase], choice: ChosenTime, leads: list[Offset], ref: ReferenceTime
) -> Reading:
    choice = choice._replace(fragment=settle_hour(choice.fragment, plain, ref.now))
    word, read = find_deadline_word(plain, choice.used[0]), list[Span]()
    kept = [one[:2] for one in choice.used if is_topic(plain, one)]
    if leads and (moved := shift_choice(plain, choice, leads[0], ref)):
        # The event's own time stays in the title, since the reminder comes ahead of it.
        choice, word, read = moved, "", [leads[0][:2]]
        kept = [one[:2] for one in choice.used if not 0 <= one.start - leads[0].end <= 4 or one.fragment.length]
    fragment, whole = choice.fragment, text.strip()
    found = to_reading(fragment, word, ref)
    others = [to_reading(fragment.other, word, ref)] if fragment.other else []
    others += [
        to_reading(settle_hour(one.fragment, plain, ref.now), "", ref)._replace(text=whole) for one in choice.rivals
    ]
    if fragment.weekday == ref.today.weekday() and not fragment.first and not found.has_time:
        others.append(to_reading(day_range(ref.today), word, ref))
    doubt = fragment.doubt or describe_rivals(text, choice)
    unsure = _find_other_doubt(text, plain, fragment, choice.used[0], ref) or _find_day_doubt(
        text, plain, phrases, choice, ref
    )
    if unsure and not doubt:
        doubt, others = unsure[0], [unsure[1], *others]
    found = found._replace(doubt=doubt, others=tuple(other for other in others if other.due != found.due))
    read, subjects = read + [one[:2] for one in choice.used], [one[:2] for one in choice.subjects]
    stretches = list(account_for_rest(plain, phrases, read, subjects, found, ref))
    if not (names_day(fragment) or fragment.instant):
        stretches += _mark_unread(find_missed_day(plain, phrases, read), stretches)
    elif not (fragment.clock or fragment.instant) and fragment.length < 2:
        stretches += _mark_unread(find_missed_hour(plain, read), stretches)
    return assemble_reading(text, plain, found, stretches, kept)


def _mark_unread(spans: Iterable[Span], known: list[Stretch]) -> list[Stretch]:
    """Those of the spans that no stretch accounts for."""
    free = ((start, end) for start, end in spans if not any(one.start < end and start < one.end for one in known))
    return [Stretch(*span, "unread") for span in free]


def _find_day_doubt(
    text: str, plain: str, phrases: list[DatePhrase], choice: ChosenTime, ref: ReferenceTime
) -> tuple[str, Reading] | None:
    """The doubt of an hour or a weekday that may belong to another day in the sentence: 周五的会改到四点."""
    main = choice.used[0]
    if choice.fragment.weekday is not None and not choice.fragment.first:
        for one in phrases:  # 五一前一周的周五
            if plain[one.end : main.start] == "的" and one.fragment.first and one.fragment.length < 8:
                day = weekday_in_week(one.fragment.first, choice.fragment.weekday)
                that_day = to_reading(choice.fragment._replace(first=day, last=day), "", ref)
                return f"“{text[main.start : main.end]}” could be that of “{text[one.start : one.end]}”.", that_day
    if names_day(choice.fragment) or not choice.fragment.clock or is_requested(plain, main):
        return None
    for one in phrases:
        is_tied = one.end <= main.start or re.search(r"\b(?:instead of|not) $", plain[main.end : one.start])
        if is_tied and one.fragment.certain and names_day(one.fragment) and one.fragment.length < 2:
            that_day = to_reading(
                one.fragment._replace(clock=choice.fragment.clock, lacks_am_pm=choice.fragment.lacks_am_pm), "", ref
            )
            if that_day.due and that_day.due.date() > ref.today:
                return f"“{text[main.start : main.end]}” could be on “{text[one.start : one.end]}”.", that_day
    return None


def _find_other_doubt(
    text: str, plain: str, fragment: DateFragment, main: DatePhrase, ref: ReferenceTime
) -> tuple[str, Reading] | None:
    """A doubt about a phrase that was read without trouble, and the reading that it suggests."""
    words, named = text[main.start : main.end], to_instant(fragment, ref._replace(as_named=True))
    if may_be_label(plain, main):
        return f"“{words}” may be a number, and no day.", Reading(text.strip())
    if may_be_title(plain, main):
        return f"“{words}” may be a title, and no time.", Reading(text.strip())
    if may_be_name(text, plain, main):
        return f"“{words}” may be part of a name or a measure, and no time.", Reading(text.strip())
    is_tomorrow = fragment.first == ref.today + timedelta(1) and re.match("to?m|2m|明", plain[main.start :])
    if is_tomorrow and time(0, 1) <= ref.now.time() < time(4):
        today = fragment._replace(first=ref.today, last=ref.today)
        return f"It is past midnight, so “{words}” could mean later today.", to_reading(today, "", ref)
    if fragment.kind == "date" and fragment.first and (fragment.first - ref.today).days > 350:
        day = fragment.first - timedelta(365)
        return f"“{words}” has just passed, so next year's is taken.", to_reading(day_range(day), "", ref)
    has_passed = named.astimezone(UTC) < ref.now - timedelta(minutes=5) and (fragment.clock or named.date() < ref.today)
    if has_passed and not ref.as_named and not re.search(r"\d{4}", words):
        later = DateFragment(clock=(named.hour, named.minute))
        return f"{format_instant(named, ref.now)} has passed.", to_reading(later, "", ref)
    return None


def _read_series(text: str, plain: str, series: Series, leads: list[Offset], ref: ReferenceTime) -> Reading:
    rule, first, read, doubt = series
    kept: list[Span] = []
    if leads and (moved := shift_series(series, leads[0], ref)):
        (rule, first), kept, read = moved[:2], read, [*read, leads[0][:2]]
    once = (
        (Reading(text.strip(), first, first.date(), has_time=bool(rule.times)),)
        if doubt and doubt.endswith("only once.")
        else ()
    )
    found = Reading("", first, None, str(rule), bool(rule.times), doubt=doubt, others=once)
    phrases = find_phrases(blank_spans(plain, read), ref)
    subjects = [
        one[:2] for one in phrases if one.fragment.clock and rule.times and re.search(REQUEST, plain[one.end :])
    ]
    stretches = list(account_for_rest(plain, phrases, read, subjects, found, ref))
    stretches += _mark_unread(find_missed_rule(plain, read), stretches)
    if not re.search(r"\d", "".join(plain[slice(*span)] for span in read)) or not rule.times:
        stretches += _mark_unread(find_missed_hour(plain, read), stretches)
    return assemble_reading(text, plain, found, stretches, kept)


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
    if not found or not re.search(
        "timer|oven|check|out|off|remind|laundry|wash|dryer|meter|park|boil|pasta|eggs|rice|tea", plain
    ):
        return []
    amount = float(found[1] or found[3]), "minute" if (found[2] or found[4])[0] == "m" else "hour"
    return [DatePhrase(found.start(1 if found[1] else 3), found.end(), shift_from_now(ref, [amount]))]
