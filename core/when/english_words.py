"""The parts that the English patterns share: amounts, years, and what may stand around a phrase."""

import re

from .fragments import ReferenceTime
from .numeric import parse_unit
from .vocabulary import COUNT, parse_number

OFFSETS = {"this": 0, "the": 0, "next": 1, "next next": 2, "nxt": 1, "following": 1, "coming": 1, "last": -1}
_UNIT = (
    r"(?:seconds?|secs?|minutes?|mins?|hours?|hrs?|days?|weeks?|wks?|fortnights?|months?|mos?|mths?|quarters?|years?"
    r"|yrs?)"
)
_AMOUNT = (
    rf"({COUNT})(?:(?:-| to | or )\d\d?)?( and a half)?(?: more)?(?: ?({_UNIT})|(?<=\d)([mhdwy]))( and a half| or "
    r"(?:two|so))?"
)
AMOUNTS = rf"(?:{_AMOUNT}(?:,? and |, | )?){{1,3}}(?<![ ,])(?<! and)"
YEAR = r"(?:(?:,? |-|/| in | of )(19\d\d|2[01]\d\d|\d{5,6}|[3-9]\d{3}(?=$)|(?:next|this|last) year)(?! ?[ap]m|h))?"
# What may follow a phrase that could also be the start of something else: "the 3rd" but not "the 3rd floor".
CLAUSE_END = (
    r"\s*(?:$|[,;!?()@–—]|- |\.(?!\d)|[^\x00-\x7f]|(?:at|to|in|on|for|and|or|with|about|so|if|then|but|when|because"
    r"|from|by"
    r"|i|we|he|she|they|this|next|every|today|tonight|tomorrow|sharp|please|before|after|until|call|go|take|pay"
    r"|w|re|around|till?|remind|pls|please|need|check|get|pick|buy|send|is|abt|latest|ish|noon|midday"
    r"|(?:half|quarter) (?:past|to|\d\d?)"
    r"|\d\d?(?:[:.]\d\d(?: ?[ap]m)?| ?[ap]m))\b)"
)


def ends_clause(match: re.Match[str]) -> bool:
    """Whether no noun follows the match."""
    return bool(re.compile(CLAUSE_END).match(match.string, match.end()))


def word_before(match: re.Match[str]) -> str:
    """The word in front of the match."""
    return "".join(match.string[max(0, match.start() - 16) : match.start()].split()[-1:])


def parse_amounts(words: str) -> list[tuple[float, str]]:
    """The counts and units in a match of `AMOUNTS`."""
    return [
        (parse_number(count) + (0.5 * ("half" in half + and_half)), parse_unit(unit or letter))
        for count, half, unit, letter, and_half in re.findall(_AMOUNT, words)
    ]


def parse_year(words: str | None, ref: ReferenceTime) -> int | None:
    """The year in a match of `YEAR`, if there is one."""
    if not words:
        return None
    return int(words) if words.isdecimal() else ref.today.year + OFFSETS[words.split()[0]]
