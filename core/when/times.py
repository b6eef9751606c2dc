"""Patterns for times of day in figures and in English, and what the parts of a day mean."""

import re
from datetime import time

from ..errors import MuseError
from .english_words import ends_clause, word_before
from .fragments import DateFragment, DatePattern, ReferenceTime, day_range
from .vocabulary import HOUR_WORD, MONTH, TOMORROW, WEEKDAY, WORD_END, WORD_START, parse_integer

DEFAULT_TIME = time(9)
# The broad parts of the day come first. A narrower one beside them wins: "tonight before bed".
PART_TIMES = {
    "morning": time(9), "afternoon": time(15), "night": time(20), "dawn": time(6), "noon": time(12), "close": time(17),
    "dusk": time(18), "early": time(7), "breakfast": time(8), "late morning": time(11), "after lunch": time(13, 30),
    "after school": time(16), "after work": time(18), "after dinner": time(20), "bedtime": time(22),
    "late night": time(23),
}  # fmt: skip
BROAD_PARTS = ("morning", "afternoon", "night")
_PARTS = {
    "evening": "night", "eve": "night", "nite": "night", "lunchtime": "noon", "lunch time": "noon", "morn": "morning",
    "am": "morning", "pm": "afternoon", "arvo": "afternoon", "aft": "afternoon",
}  # fmt: skip
_ROUTINES = {
    "morning": "first thing(?: in the morning)?",
    "early": "(?:when|once|after) i (?:wake|get) up|at (?:dawn|sunrise)|early (?:in the )?morning",
    "breakfast": "before (?:work|school)|(?:at|with|after|before) breakfast",
    "late morning": "before lunch|late morning",
    "noon": "(?:at|over|during|around|by|with|on my) lunch(?: break| hour)?",
    "after lunch": "after lunch|early afternoon",
    "after school": "after school|late afternoon",
    "close": "before (?:i leave|leaving)(?: work| the office|(?= today))|last thing",
    "after work": "after work|on (?:the|my) way home|(?:when|once) i get (?:home|off work)",
    "dusk": "(?:before|at|with) (?:dinner|supper)(?: ?time)?|(?:dinner|tea) ?time|early evening|at (?:dusk|sunset)",
    "after dinner": "after (?:dinner|supper|tea)",
    "bedtime": "before (?:(?:i go|going) to )?(?:bed|sleep)|(?:at )?bed ?time|last thing at night",
}
_MINUTE_WORD = (
    rf"(?:(?:twenty|thirty|forty|fifty)(?:[ -]{HOUR_WORD})?|oh[ -]{HOUR_WORD}|(?:thir|four|fif|six|seven|eigh"
    r"|nine)teen|ten)"
)
_EVENTS = "breakfast brunch lunch dinner drinks dentist doctor doctors gp vet physio haircut appt appointment pickup"
# "Call the plumber 3.30" ends with a time, where "milk 3.30" ends with a price.
_CALL = r"(?:call|ring|phone|meet|see|collect) (?:(?!about|re |for |owes?)[a-z']+ ){1,3}"
_MONEY = r"\b(?:pay\w*|rent|bill|owe\w*|transfer|invoice|send|deposit|due|fees?|mortgage|loan)\b"
_PRICED = r"\b(?:tops? out|max\w*(?: out)?|capped|listed|priced|valued|sold|offer(?:ed)?|apprais\w+|budget) at $"
_AM_PM = r"(?: ?([ap])(?:\.? ?m\b\.?))"
_DAY_WORD = rf"(?:{WEEKDAY}s?|{TOMORROW}|\w*days?|\w*night|tonite|morning|\w*noon|evening|daily)"
_DAY_BEFORE = (
    rf"(?:\b{_DAY_WORD}|\d(?:st|nd|rd|th)|\d/\d\d?|\b{MONTH} \d\d?|\d(?:st|nd|rd|th)?(?: of)? {MONTH}|\blater),? "
    r"(?:from )?$|"
    r"(?:[今明后]天|[周期拜][一二三四五六日天]) ?$"
)
# After these words a number is an amount or a label, and no hour.
_NUMBER_LEAD = (
    r"\b(?:for|of|x|no|number|room|chapter|ch|page|unit|part|level|floor|gate|bus|route|table|size|week|day|step|season"
    r"|episode|lesson|grade|year|phase|round|version|buy|get|order|pay|bring|take|need|send|make|do|the|all|last|first"
    r"|next|top|another|only|these|those|this|that|and|or|to|is|turns|question|task|problem|lab|module|sprint) $"
    r"|[$£€#] ?$"
)
_CHANGE_VERB = (
    r"\b(?:grow|increase|cut|reduce|raise|lower|divide|multiply|drop|up|down|improve|extend|split|off|won|lost)\b"
)
_STREET = r" (?:\w+ ){1,2}(?:st|street|rd|road|ave|avenue|lane|ln|drive|way|place)\b|[ -]eleven|-11"


def to_time(fragment: DateFragment) -> tuple[time, int] | None:
    """The time that a fragment names, and 1 where it falls after the midnight that ends its day."""
    usual = PART_TIMES[fragment.part] if fragment.part else None
    if not fragment.clock:
        return (usual, 0) if usual else None
    hour, minute = fragment.clock
    if usual and usual.hour >= 20 and (hour < 5 or (hour == 12 and fragment.lacks_am_pm)):
        hour = hour % 12 + 24
    elif fragment.lacks_am_pm:
        if fragment.part == "dawn":
            hour %= 12
        elif usual and usual.hour > 12:
            hour = hour % 12 + 12
        elif (not usual or usual.hour == 12) and 1 <= hour <= 6:
            hour += 12
    return time(hour % 24, minute), hour // 24


def clock_fragment(hour: int, minute: int, *, lacks_am_pm: bool, certain: bool = True) -> DateFragment:
    """A time of day. One that cannot be raises a MuseError."""
    if hour > 24 or minute > 59 or (hour == 24 and minute):
        raise MuseError(f"There is no such time as {hour}:{minute:02}. Type it like 18:30 or 6:30pm.")
    return DateFragment(clock=(hour, minute), lacks_am_pm=lacks_am_pm and 1 <= hour <= 12, certain=certain)


def _with_am_pm(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    hour = parse_integer(match[1])
    if hour > 12 and (match[3] == "a" or hour > 23):
        raise MuseError(f"There is no such time as {match[0]}. Type it like 18:30 or 6:30pm.")
    return clock_fragment(hour % 12 + (12 if match[3] == "p" else 0), int(match[2] or 0), lacks_am_pm=False)


def _with_one_letter(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    """Read "at 9p" and "8:45a", but not "flat 4a"."""
    is_time = (
        match[2] or word_before(match) in ("at", "@", "by", "around") or _follows_day(match) or _precedes_day(match)
    )
    is_time = is_time or re.match(r" ?- ?\d\d?[ap]\b", match.string[match.end() :][:8])
    return _with_am_pm(match, ref) if is_time else None


def _follows_day(match: re.Match[str]) -> bool:
    return bool(re.search(_DAY_BEFORE, match.string[max(0, match.start() - 20) : match.start()]))


def _precedes_day(match: re.Match[str]) -> bool:
    follows = re.match(rf",? (?:on |this |next |every |in the )?{_DAY_WORD}\b", match.string[match.end() :][:24])
    return bool(follows) and not re.search(_NUMBER_LEAD, match.string[max(0, match.start() - 12) : match.start()])


def _starts_range_before_day(match: re.Match[str]) -> bool:
    """Whether the number opens hours, as in "seminar 4-5 thurs", and does not count pages or chapters."""
    after = match.string[match.end() :][:28]
    follows = re.match(rf" ?[-–] ?(?:1[0-2]|[1-9]) (?:on |this |next )?(?!days?\b|nights?\b){_DAY_WORD}\b", after)
    before = match.string[max(0, match.start() - 12) : match.start()]
    return bool(follows) and not re.search(_NUMBER_LEAD, re.sub("s $", " ", before))


def _spelled(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    """Read "five-thirty" and "seven oh five pm"."""
    hour = parse_integer(match[1])
    hour = hour % 12 + 12 * (match[3] == "p") if match[3] else hour
    certain = bool(match[3]) or word_before(match) in ("at", "by", "around")
    return clock_fragment(hour, parse_integer(match[2]), lacks_am_pm=not match[3], certain=certain)


def _run_together(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    """Read "at 730", "tomorrow 0900" and "1500hrs"."""
    is_led = (word_before(match) in ("at", "@") or _follows_day(match)) and ends_clause(match)
    is_led = is_led or (_precedes_day(match) and match[2] in ("15", "30", "45") and not re.search(_MONEY, match.string))
    is_led = is_led and not re.search(_PRICED, match.string[max(0, match.start() - 24) : match.start()])
    is_padded = match[1][0] == "0" and len(match[1]) == 2 and match[2] in ("00", "15", "30", "45")
    if not (match[3] or is_padded or is_led) or int(match[2]) % 5 or int(match[1]) > 23:
        return None
    return clock_fragment(int(match[1]), int(match[2]), lacks_am_pm=match[1][0] != "0" and not match[3])


def _range_start(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    """The start of "3-4pm". In "11-1pm" it lies in the other half of the day."""
    hour, end = int(match[1]) % 12, int(match[3]) % 12
    afternoon = (match[4] == "p") == (hour <= end)
    return clock_fragment(hour + 12 * afternoon, int(match[2] or 0), lacks_am_pm=False)


def _with_colon(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    # A verse or a score, as in "John 3:16", seldom falls on a multiple of five minutes.
    certain = len(match[1]) == 2 or int(match[2]) % 5 == 0
    certain = certain and word_before(match) not in ("chapter", "verse", "psalm", "ratio", "scale", "score")
    return clock_fragment(int(match[1]), int(match[2]), lacks_am_pm=match[1][0] != "0", certain=certain)


def _hour(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    at, hour, minutes, oclock = match[1], parse_integer(match[2]), match[3], match[4]
    before, after = word_before(match), match.string[match.end() :][:32]
    is_beside_day = _follows_day(match) or _precedes_day(match)
    is_led = (
        before in ("around", "by", "before", "b4", "after") and hour <= 12 and not re.search(_CHANGE_VERB, match.string)
    )
    if re.match(" ?[个位件份张本台人次场节门家条只箱瓶斤块元万折楼班组床]", after):  # 明天3个会
        return None
    if re.match(rf"{_STREET}|[%/:]|[.,]\d| (?:of |out of |{MONTH}\b)", after) or (hour > 24 and not oclock and not at):
        return None
    opens = (
        minutes and not match.start() and int(minutes) % 15 == 0 and re.match(" [a-z]{3}", after)
    )  # "4.30 school run"
    opens = opens or (not after and before in _EVENTS.split() and 1 <= hour <= 12 + 11 * bool(minutes))  # "brunch 11"
    if minutes in ("15", "30", "45") and not after and re.fullmatch(_CALL, match.string[: match.start()][:40]):
        opens = hour < 24
    # Blanks stand where a repeat was read: "every mon 9.30".
    is_beside_day = is_beside_day or bool(minutes and match.string.endswith("    ", 0, match.start()))
    if minutes and int(minutes) % 5 == 0 and not re.search(_MONEY, match.string):
        opens = opens or after.startswith("    ")
    opens = opens or (hour <= 12 and after.startswith((" on the dot", " sharp")))
    if hour <= 12 and not minutes and _starts_range_before_day(match):
        return clock_fragment(hour, 0, lacks_am_pm=True)
    if not (oclock or (opens and not minutes) or (minutes and (at or is_beside_day or opens or "h" in match[0]))):
        stands_alone = ends_clause(match) or re.match(r" ?[-–] ?\d\d?(?![\d/])", after)
        # "At 7 dentist" is a time, but not "at 3 flats" or "at one point".
        is_count = match[2].isalpha() or hour > 12 or re.match(r"-| (?:\w+s|percent|k|x|more|different)\b", after)
        if at and is_count and not (stands_alone or _follows_day(match)):
            return None
        is_placed = is_led or (is_beside_day and match[2] != "one")
        if not at and not (is_placed and (stands_alone or _precedes_day(match))):
            return None
    certain = bool(at or oclock or is_led or opens) and before not in (
        "look",
        "looking",
        "sell",
        "buy",
        "set",
        "stop",
        "aim",
    )
    return clock_fragment(hour, int(minutes or 0), lacks_am_pm=match[2][0] != "0", certain=certain)


def _past_or_to(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    count, way, hour = match[1], match[2], parse_integer(match[3])
    minutes = {"half": 30, "quarter": 15}.get(count) or parse_integer(count)
    is_led = word_before(match) in ("at", "by", "around") or _follows_day(match)
    # "Half 4" is a time only after "at" or a day. "5 to 6" is more often a range.
    if not way and not (count == "half" and (is_led or ends_clause(match)) and match[3] != "one"):
        return None
    if way in ("to", "til", "till") and count != "quarter" and not (is_led and (count.isalpha() or minutes > 12)):
        return None
    if way in ("to", "til", "till"):
        hour, minutes = hour - 1 or 12, 60 - minutes
    if match[4]:
        hour = hour % 12 + (12 if match[4] == "p" else 0)
    return clock_fragment(hour, minutes, lacks_am_pm=not match[4]) if minutes >= 0 else None


def _noon(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    certain = word_before(match) in ("at", "by", "before", "around") or match.end() == len(match.string)
    return DateFragment(clock=(24 if re.search("midnight|午夜", match[0]) else 12, 0), certain=certain)


def _part(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    part = _PARTS.get(match[2], match[2])
    if match[2] in ("am", "pm", "eve", "aft", "morn") and not (match[1] or _follows_day(match)):
        return None
    if match[1] == "this":
        return day_range(ref.today)._replace(part=part)
    return DateFragment(part=part, certain=bool(match[1]) and ends_clause(match))


def _routine(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    """Read "after work" and "before bed", but not "after school club"."""
    if re.match(r" (?:club|care|program|drinks|party|snack|stor|routine|mint)", match.string[match.end() :][:12]):
        return None
    return DateFragment(part=next(part for part, words in _ROUTINES.items() if re.fullmatch(words, match[0])))


PATTERNS = (
    DatePattern(
        "am pm",
        rf"{WORD_START}(?<![:/-])(?:from |between )?(1[0-2]|[1-9])(?::(\d\d))? ?"
        r"(?:[-–]|to|(?<=between \d )and|(?<=between \d\d )and)"
        rf" ?(\d\d?)(?::\d\d)? ?([ap])m{WORD_END}",
        _range_start,
    ),
    DatePattern(
        "am pm a.m p.m",
        rf"{WORD_START}(\d\d?|{HOUR_WORD})(?:(?:[:.]|(?<=\d)| (?=[134][05]))(\d\d)(?::[0-5]\d)?)? ?([ap])(?:m|\.m\.?)"
        rf"(?:-?ish)?{WORD_END}",
        _with_am_pm,
    ),
    DatePattern("#", rf"{WORD_START}(1[0-2]|[1-9])(?::(\d\d))?([ap]){WORD_END}", _with_one_letter),
    DatePattern(
        "teen ten twenty thirty forty fifty oh",
        rf"{WORD_START}(?<!ty[ -])({HOUR_WORD})[ -]({_MINUTE_WORD}){_AM_PM}?{WORD_END}",
        _spelled,
    ),
    DatePattern("#", rf"{WORD_START}(?<![:./$£€-])(\d\d?)([0-5]\d)( ?(?:hrs|h))?{WORD_END}", _run_together),
    DatePattern(
        ":", rf"{WORD_START}(?<![\d.]:)(?<![./])(\d\d?):(\d\d)(?::[0-5]\d|-? ?ish)?{WORD_END}(?!:\d)", _with_colon
    ),
    DatePattern(
        "# at clock ish around by before",
        rf"{WORD_START}(?<![:./-])(at (?:about |around |like )?|@ ?|between (?=\d\d? and))?(\d\d?|{HOUR_WORD})"
        rf"(?:[.h](\d\d))?( ?o'? ?clock|-? ?ish)?{WORD_END}",
        _hour,
    ),
    DatePattern(
        "half quarter past to til",
        rf"{WORD_START}(?:a )?(half|quarter|\d\d?|five|{_MINUTE_WORD})(?: min(?:ute)?s)? "
        r"(?:(past|to|till?|(?<=quarter )after) )?"
        rf"(1[0-2]|[1-9]|{HOUR_WORD}){_AM_PM}?{WORD_END}(?![:./]\d)",
        _past_or_to,
    ),
    DatePattern(
        "noon midday midnight 正午 午夜",
        rf"{WORD_START}(?:12 ?)?(?:noon|midday|midnight)(?:-?ish)?{WORD_END}|正午|午夜",
        _noon,
    ),
    DatePattern(
        "morn aft eve night nite lunch arvo am pm",
        rf"{WORD_START}(?:(this|in the|at) )?(morning|afternoon|night|{'|'.join(_PARTS)}){WORD_END}",
        _part,
    ),
    DatePattern(
        "thing wake up dawn sun early late work school breakfast lunch office home dinner supper tea dusk bed sleep",
        rf"{WORD_START}(?:{'|'.join(_ROUTINES.values())}){WORD_END}",
        _routine,
    ),
)
