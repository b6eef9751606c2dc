"""The vocabulary of date phrases: month and weekday names, numbers, and character normalisation."""

import re
from collections.abc import Iterable

Span = tuple[int, int]
"""Where some characters of a text start and end."""

MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
WEEKDAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTHS = {name[:3].lower(): number for number, name in enumerate(MONTH_NAMES, 1)}
_WEEKDAYS = {name[:3].lower(): number for number, name in enumerate(WEEKDAY_NAMES)}
MONTH_CUES = " ".join(_MONTHS)
WEEKDAY_CUES = " ".join(_WEEKDAYS)

_COUNTS = {
    "a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
    "nine": 9, "ten": 10, "eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16,
    "seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50,
    "sixty": 60, "ninety": 90, "couple": 2, "few": 3, "half": 0.5, "other": 2,
    "first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "last": -1, "sixth": 6, "seventh": 7, "eighth": 8,
    "ninth": 9, "tenth": 10, "eleventh": 11, "twelfth": 12, "twentieth": 20, "thirtieth": 30, "oh": 0,
}  # fmt: skip
_HAN_DIGITS = {char: value for value, char in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2, "俩": 2, "仨": 3}
_HAN_POWERS = {"十": 10, "百": 100, "千": 1000}

# Parts of patterns. `\b` will not do at the edges, because it counts Chinese characters as letters.
WORD_START = r"(?<![a-z0-9_])"
WORD_END = r"(?![a-z0-9_])"
MONTH = (
    "(?:jan(?:uary)?|feb(?:r?uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
WEEKDAY = (
    "(?:(?:mon|tue[s]?|wed[nes]{1,4}|thu[rs]{1,2}|fri|sat[eu]?r|sun)(?:day|dya|dy)"
    "|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)"
)
TOMORROW = (
    "(?:tomm?orr?ow?|tomm?or?w|tomm?arr?ow|tomm?rr?ow|tmm?rr?o?w?|tmw|tmoro|tomo[rz]?|tomorz|2morr?ow?|2mo?ro?w?)"
)
HOUR_WORD = "(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_FIRST_NINE = "(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth)"
ORDINAL_WORD = (
    f"(?:twenty[ -]?{_FIRST_NINE}|thirty[ -]?first|{_FIRST_NINE}|tenth|eleventh|twelfth|twentieth|thirtieth"
    "|(?:thir|four|fif|six|seven|eigh|nine)teenth)"
)
NTH = "(?:first|second|third|fourth|fifth|last|1st|2nd|3rd|4th|5th)"
# What an ordinal counts when it is no day of the month.
COUNTED_NOUN = (
    "(?:floor|fl|grade|graders?|birthday|bday|anniversary|anniv|st|street|ave|avenue|ed|edition|place|time|row|draft"
    "|party|present|gift|card|attempt|try|round|half|year|century|season|episode|book|chapter|page|one|gen|dose|shot"
    "|interview|coat|class|period|aid|opinion|hand|name|line|step|version|batch|thing|date|gear|base|trimester"
    "|and main)"
)
COUNT = (
    rf"(?:\d{{1,30}}(?:\.\d{{1,4}})?|(?:twenty|thirty|forty|fifty|sixty|ninety)(?:[ -]{HOUR_WORD})?"
    rf"|(?:thir|four|fif|six|seven|eigh|nine)teen|{HOUR_WORD}|half(?: an?)?|(?:a )?couple(?: of)?|(?:a )?few|an?)"
)
NUMERALS = "0-9零〇一二两俩仨三四五六七八九十百千"
HAN_SMALL = r"(?:\d{1,2}|[一二三四五]?十[一二三四五六七八九]?|[零〇]?[一二两三四五六七八九]|零)"
LUNAR_NUMBER = "(?:初[一二三四五六七八九十]|[十廿][一二三四五六七八九]|二十[一二三四五六七八九]?|三十)"
HAN_WEEK = "(?:周|星期|礼拜)"

_NORMAL_FORMS = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}
    | {code: code - 0xFEE0 + 32 for code in range(ord("Ａ"), ord("Ｚ") + 1)}
    | str.maketrans(
        "週禮點時鐘鍾後個號兩這現過內幾間農曆歷陰節慶聖誕臘從開當將會準備計劃經剛線樓議見單雙數請記聽晝連"
        "親兒陽靈蟄穀滿種處術學遲飯覺東灣國紐約倫黎爾龍頭媽師婦勞動萬復誌鬧們於來為課碼電池門\u3000\xa0\t’",
        "周礼点时钟钟后个号两这现过内几间农历历阴节庆圣诞腊从开当将会准备计划经刚线楼议见单双数请记听昼连"
        "亲儿阳灵蛰谷满种处术学迟饭觉东湾国纽约伦黎尔龙头妈师妇劳动万复志闹们于来为课码电池门   '",
    )
)


def normalize_phrase(text: str) -> str:
    """`text` in lower case, half width and simplified forms. It keeps its length, so that spans carry over."""
    return text.lower() if text.isascii() and "\t" not in text else text.translate(_NORMAL_FORMS)


def blank_spans(text: str, spans: Iterable[Span], mark: str = " ") -> str:
    """`text` with `mark` over each character of the spans."""
    for start, end in spans:
        text = text[:start] + mark * len(text[start:end]) + text[end:]
    return text


def month_number(name: str) -> int:
    """1 for `jan` or `january`."""
    return _MONTHS[name[:3]]


def weekday_number(name: str) -> int:
    """0 for `mon`, `monday`, 一 or 1."""
    if name[:3] in _WEEKDAYS:
        return _WEEKDAYS[name[:3]]
    return 6 if name in "日天" else parse_integer(name) - 1


def parse_number(words: str) -> float:
    """The number that digits, English words or Chinese numerals spell. An ordinal gives its number."""
    if words[0].isdecimal() and words[-1].isdecimal() and not set(words) & {*_HAN_DIGITS, *_HAN_POWERS}:
        return float(words)
    if words.isascii():
        if words[0].isdecimal():
            return float(words[:-2])
        spelled = re.sub("(?<=ty)(?=[a-z])|-", " ", words.replace("teenth", "teen")).split()
        return sum(_COUNTS[word] for word in spelled if word not in ("a", "an", "of")) or 1
    if words in ("半", "几"):
        return 0.5 if words == "半" else 3
    total = digits = 0
    for char in words:
        if char in _HAN_POWERS:
            total, digits = total + (digits or 1) * _HAN_POWERS[char], 0
        else:
            digits = digits * 10 + (_HAN_DIGITS[char] if char in _HAN_DIGITS else int(char))
    return total + digits


def parse_integer(words: str) -> int:
    """Like `parse_number`, as an integer."""
    return int(parse_number(words))


def format_ordinal(number: int) -> str:
    """`1st`, `12th`, `23rd`."""
    return f"{number}{'th' if 11 <= number <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
