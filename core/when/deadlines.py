"""Reading the deadline in the title of a goal or a to-do."""

import re
from datetime import datetime

from .choice import ChosenTime, choose_time, describe_rivals, to_reading
from .fragments import DatePhrase, ReferenceTime, names_day
from .masking import mask_sentence
from .missed_times import may_be_name
from .reading import Reading, Stretch, assemble_reading
from .roles import find_deadline_word, is_topic, may_be_title
from .scan import find_phrases
from .unused_phrases import account_for_rest
from .vocabulary import Span

_HABIT = r"\b(?:every|each|daily|nightly|weekly|a (?:day|night|week))\b|每|习惯|坚持"


def read_title(text: str, now: datetime, country: str = "", *, is_errand: bool = False) -> Reading:
    """Read a title's deadline. Its `due` is when a reminder of it would fall. It never raises.

    A goal takes "by WHEN", "before June", WHEN前, a run of days such as "this year", and a day over a week away;
    only the first three leave its title. An errand takes any day. A repeat or a time of day stays in the title.
    """
    plain, ref = mask_sentence(text).rstrip(), ReferenceTime(now, country=country)
    phrases = [one for one in find_phrases(plain, ref) if not may_be_name(text, plain, one)]
    is_habit = bool(re.search(_HABIT, plain))
    wanted = [
        one for one in phrases if not one.fragment.error and _can_be_deadline(plain, one, ref, is_errand, is_habit)
    ]
    worded = [one for one in wanted if find_deadline_word(plain, one)]
    choice = choose_time(plain, worded, ref) or choose_time(plain, wanted, ref)
    found, read, kept = _read_choice(text, plain, choice, ref, is_errand) if choice else (Reading(""), [], [])
    # Beside "by Friday", another day is only what the title is about.
    candidates = [*choice.used, *choice.rivals] if choice and worded else wanted
    subjects = [
        one[:2]
        for one in phrases
        if one not in candidates and one.fragment.certain and not one.fragment.error and one[:2] not in read
    ]
    stretches = [
        one._replace(role="subject")
        if one.role == "unread" and not _sounds_like_deadline(plain, one, is_errand and not is_habit)
        else one
        for one in account_for_rest(plain, phrases, read, subjects, found, ref)
    ]
    reading = assemble_reading(text, plain, found, stretches, kept)
    if not read or kept or reading.doubt:
        return reading
    if reading.text == text.strip() and not re.search(r"\d ?[-–~到至]", plain):
        return Reading(reading.text)  # a title that is nothing but a date is only a title
    return reading if plain[max(read)[1] :].strip(" .。!") else reading._replace(text=reading.text.rstrip(".。!！"))


def _read_choice(
    text: str, plain: str, choice: ChosenTime, ref: ReferenceTime, is_errand: bool
) -> tuple[Reading, list[Span], list[Span]]:
    """The deadline, the spans that gave it, and those of them that stay in the title."""
    main, fragment = choice.used[0], choice.fragment
    word = find_deadline_word(plain, main)
    word = "by" if word == "前" and not is_errand else word  # an aim may be reached on the day itself
    found = to_reading(fragment, word, ref)
    others = (to_reading(one, word, ref) for one in (fragment.other, *(one.fragment for one in choice.rivals)) if one)
    found = found._replace(
        doubt=fragment.doubt or describe_rivals(text, choice),
        others=tuple(other for other in others if other.deadline != found.deadline),
    )
    read = [one[:2] for one in choice.used]
    if not (word or is_errand) or fragment.clock or is_topic(plain, main) or plain.endswith("是", 0, main.start):
        return found, read, read
    if re.fullmatch("(?:争取|请|要)在?", plain[: main.start]):
        read[0] = 0, main.end
    return found, read, []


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
    if re.search(r"\b(?:by|before|due|within|until|this (?:term|semester|season))\b|[前内]|[这本]个?学期", words):
        is_hour = re.search(r"(?:\d|点)[ap]?m?[之以]?前?\W*$", words) and "学期" not in words
        return not (re.search(_HABIT, plain) or is_hour)
    return is_errand and not re.search(
        r"\d ?[ap]m|\d:\d\d|\bat \d|点|[午晚早]|morning|noon|evening|night", plain[stretch.start : stretch.end]
    )
