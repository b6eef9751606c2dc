"""Reading the deadline in the title of a goal or a to-do."""

import re
from datetime import datetime

from .accounting import account_for_rest
from .fragments import DatePhrase, ReferenceTime, names_day
from .masking import mask_sentence
from .reading import Reading, Stretch, assemble_reading
from .roles import find_deadline_word, is_topic, may_be_title
from .scan import find_phrases
from .sentences import choose_time, describe_rivals, to_reading

_HABIT = r"\b(?:every|each|daily|nightly|weekly|a (?:day|night|week))\b|每|习惯|坚持"


def read_title(text: str, now: datetime, country: str = "", *, is_errand: bool = False) -> Reading:
    """Read a title's deadline. Its `due` is when a reminder of it would fall. It never raises.

    A goal takes "by WHEN", "before June", WHEN前, a run of days such as "this year", and a day over a week away;
    only the first three leave its title. An errand takes any day. A repeat or a time of day stays in the title.
    """
    plain, ref = mask_sentence(text).rstrip(), ReferenceTime(now, country=country)
    phrases = find_phrases(plain, ref)
    is_habit = bool(re.search(_HABIT, plain))
    wanted = [
        one for one in phrases if not one.fragment.error and _can_be_deadline(plain, one, ref, is_errand, is_habit)
    ]
    worded = [one for one in wanted if find_deadline_word(plain, one)]
    found, read, kept = Reading(""), list[tuple[int, int]](), list[tuple[int, int]]()
    if choice := choose_time(plain, worded, ref) or choose_time(plain, wanted, ref):
        main, fragment = choice.used[0], choice.fragment
        word = find_deadline_word(plain, main)
        word = "by" if word == "前" and not is_errand else word
        others = [fragment.other] * bool(fragment.other) + [one.fragment for one in choice.rivals]
        found = to_reading(fragment, word, ref)
        readings = (to_reading(other, word, ref) for other in others if other)
        found = found._replace(
            doubt=fragment.doubt or describe_rivals(text, choice),
            others=tuple(other for other in readings if other.deadline != found.deadline),
        )
        read = [one[:2] for one in choice.used]
        is_plain_day = not (word or is_errand)
        kept = (
            read
            if is_plain_day or fragment.clock or is_topic(plain, main) or plain.startswith("是", main.start - 1)
            else []
        )
        if (start := re.match("(?:争取|请|要)在?$", plain[: main.start])) and not kept:
            read = [(start.start(), main.end), *read[1:]]
    unused = [
        one[:2]
        for one in phrases
        if one[:2] not in read
        and (one not in wanted or bool(worded))
        and not one.fragment.error
        and one.fragment.certain
    ]
    unused = [
        span
        for span in unused
        if not any(start <= span[0] < end for start, end in read)
        and not (choice and span in [one[:2] for one in choice.rivals])
    ]
    stretches = [
        Stretch(*one[:2], "subject")
        if one.role == "unread" and not _sounds_like_deadline(plain, one, is_errand and not is_habit)
        else one
        for one in account_for_rest(plain, phrases, read, unused, found, ref)
    ]
    reading = assemble_reading(text, plain, found, stretches, kept)
    if reading.text != text.strip() and not plain[read[-1][1] :].strip(" .。!"):
        reading = reading._replace(text=reading.text.rstrip(".。!！"))
    # A title that is nothing but a date is only a title.
    return (
        Reading(text.strip())
        if read
        and not kept
        and not reading.doubt
        and reading.text == text.strip()
        and not re.search(r"\d ?[-–~到至]", plain)
        else reading
    )


def _can_be_deadline(plain: str, phrase: DatePhrase, ref: ReferenceTime, is_errand: bool, is_habit: bool) -> bool:
    fragment, words = phrase.fragment, plain[phrase.start : phrase.end]
    if re.search(
        r"(?:every|each|other|from|starting|since|after) $|[每从]个?$", plain[: phrase.start][-9:]
    ) or plain.startswith(("开始", "起"), phrase.end):
        return False
    if may_be_title(plain, phrase):
        return False
    if find_deadline_word(plain, phrase):
        # "A novel by Jan" names no day, and "in bed by 11 every night" no deadline.
        return words not in ("jan", "now") and (names_day(fragment) or not is_habit)
    if not names_day(fragment) or (fragment.instant and not is_errand) or (is_habit and fragment.length < 2):
        return False
    if is_errand:
        return not (is_topic(plain, phrase) and fragment.length > 1)
    is_far = fragment.first and (fragment.first - ref.today).days > 7
    return bool(fragment.length > 2 or is_far) and not plain.startswith(("的", "'s"), phrase.end)


def _sounds_like_deadline(plain: str, stretch: Stretch, is_errand: bool) -> bool:
    """Whether an unread stretch would have changed the deadline."""
    words = plain[max(0, stretch.start - 7) : stretch.end + 2]
    if re.search(r"\b(?:by|before|due|within|until)\b|[前内]", words):
        return not re.search(_HABIT, plain) and not re.search(r"(?:\d|点)[ap]?m?[之以]?前?\W*$", words)
    return is_errand and not re.search(
        r"\d ?[ap]m|\d:\d\d|\bat \d|点|[午晚早]|morning|noon|evening|night", plain[stretch.start : stretch.end]
    )
