"""Finding a birthday in a chat: the other person names it, or the user greets them on it."""

import re
from contextlib import suppress
from datetime import datetime

from ...errors import MuseError
from ...people.birthday_parser import parse_birthday
from ...people.birthdays import Birthday
from ...people.kin import ENGLISH_KIN
from ...text.strings import fold
from ...when import find_named_day

_SENTENCE = re.compile(r"(?:[^.!?。\n]|\.(?=\S))+[.!?。]*")
_GREETING = re.compile(r"\bhappy (?:\d+\w\w )?b(?:irth)?day\b|生日快乐")
_MISTIMED = re.compile(
    rf"belated|late\b|early|advance|tomorrow|yesterday|missed|forgot|\bto (?!you\b)|\b(?:your|tell|say|{ENGLISH_KIN})\b"
    r"|迟|补|晚了|提前|预祝|明天|昨天|忘|替我|代我|帮我|妈|爸|儿子|女儿|宝宝|阿姨|叔叔|[他她]|也"
)
_OWN_BIRTHDAY = re.compile(
    r"\bmy b(?:irth)?day(?:'s| is)\b|\b(?:it's|is) my b(?:irth)?day\b(?! party)"
    r"|我的?(?:[农阴旧]历)?生日(?!会|派对|礼物)|我过.{0,2}生日"
)
_UNCERTAIN = re.compile(r"\?|\b(?:if|wish|not|last year)\b|n't\b|[吗么呢吧]\W*$|如果|要是|不是|去年|哪天")
_VAGUE = re.compile(
    r"\b(?:week|month|weekend|soon|in [a-z]+)\b|[农阴旧]历|[正冬腊]月|[下这上]个?月(?!\d)"
    r"|[下这上]周(?![一二三四五六日天])|月[底初中份]"
)
_CHINESE_DAY = re.compile(
    r"(?:[农阴旧]历的?)?闰?[\d正冬腊一二三四五六七八九十]{1,2}月[\d初廿卅一二三四五六七八九十]{1,3}[日号]?"
)


def find_birthday(text: str, said_at: datetime, *, mine: bool) -> Birthday | None:
    """The other person's birthday, if this line gives its exact day."""
    text = fold(text.replace("\n", "。")).replace("’", "'")
    if mine:
        is_greeting = _GREETING.search(text) and not _MISTIMED.search(text)
        return Birthday(said_at.month, said_at.day) if is_greeting else None
    for sentence in _SENTENCE.findall(text):
        if not _OWN_BIRTHDAY.search(sentence) or _UNCERTAIN.search(sentence):
            continue
        if written := _CHINESE_DAY.search(sentence):
            with suppress(MuseError):
                is_lunar = bool(re.search("[农阴旧]历", sentence))
                return parse_birthday(written[0].replace("的", ""), said_at.date(), lunar=is_lunar)
        if not _VAGUE.search(sentence) and (day := find_named_day(sentence, said_at)):
            return Birthday(day.month, day.day)
    return None


def format_birthday_argument(born: Birthday) -> str:
    """A birthday as a person would type it, and `parse_birthday` reads it."""
    return f"农历{born.month}月{born.day}日" if born.lunar else str(born)
