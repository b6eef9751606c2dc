"""Finding the day that a note speaks of, looking back where its clause is in the past tense."""

import re
from datetime import date, datetime

from .fragments import DatePhrase, ReferenceTime, names_day
from .masking import mask_sentence
from .resolve import to_last_day
from .roles import has_date_context
from .scan import find_phrases

_NOTE_CHARS = 2_000
_HABIT = r"(?:every|each)(?: other)? $|每个?[年月]?$"
_PAST = (
    r"\b(?:was|were|had|did|went|got|came|met|saw|left|began|took|gave|bought|sold|won|lost|broke|spoke|born|since"
    r"|(?!need|feed|speed|wed\b|red\b|bed\b|ted\b|fred\b|ned\b)[a-z]+ed)\b|了|已经|刚|去过|来过|见过"
)
_FUTURE = (
    r"\b(?:will|is|are|am|going|plans?|planned|planning|wants?|hopes?|due|until|till|by|booked|scheduled|invited"
    r"|promised|expected|postponed|getting|(?:agreed|decided|asked|offered) to)\b|'(?:ll|s|re|m)\b"
    r"|要|将|打算|准备|计划|会|约|订|定|就|快|该|了再?[寄发带送拿][回过给]"
)


def find_named_day(text: str, said_at: datetime, country: str = "") -> date | None:
    """The day that a note names, read from its own day: the first one ahead, or else the first one past.

    A week or a month gives its last day. Where a phrase could go either way, the tense of its clause decides.
    """
    plain, ahead = mask_sentence(text[:_NOTE_CHARS]), ReferenceTime(said_at, country=country)
    named: list[date] = []
    for phrase in find_phrases(plain, ahead):
        if (
            phrase.fragment.error
            or phrase.fragment.doubt
            or not (phrase.fragment.certain or has_date_context(plain, phrase))
        ):
            continue
        if not names_day(phrase.fragment) or re.search(_HABIT, plain[max(0, phrase.start - 12) : phrase.start]):
            continue
        day = to_last_day(phrase.fragment, ahead)
        if day > said_at.date() and _in_past_tense(plain, phrase):
            if phrase.fragment.keeps_time:  # "learned it in 3 months"
                continue
            back = ReferenceTime(said_at, ahead=False, country=country)
            again = [
                one.fragment for one in find_phrases(plain[phrase.start : phrase.end], back) if names_day(one.fragment)
            ]
            if again and (other := to_last_day(again[0], back)) != day:
                day = min(other, said_at.date())
            elif again and again[0].first and again[0].first <= said_at.date():
                day = said_at.date()
        if day > said_at.date():
            return day
        named.append(day)
    return named[0] if named else None


def _in_past_tense(plain: str, phrase: DatePhrase) -> bool:
    marks = r"[,.;!?。\n]|\b(?:and|but|said|says|mentioned|told|that)\b|说"
    before = re.split(marks, plain[max(0, phrase.start - 80) : phrase.start])[-1]
    if re.search(r"\b(?:to|for) $", before):  # "moved to Friday", but not "moved to Berlin in October"
        return False
    clause = before + " " + re.split(marks, plain[phrase.end : phrase.end + 80])[0]
    return bool(re.search(_PAST, clause)) and not re.search(_FUTURE, clause)
