"""Patterns for time zones: "2pm est", "9am London time", 北京时间."""

import re
from contextlib import suppress
from datetime import timedelta, timezone
from zoneinfo import ZoneInfo

from .fragments import DateFragment, DatePattern, ReferenceTime
from .vocabulary import WORD_END, WORD_START

# People write EST all year, so an abbreviation stands for its place and not for a fixed offset.
_ZONES = {
    "UTC": "utc gmt zulu",
    "America/New_York": "est edt et eastern nyc ny boston dc miami east_coast 美东 纽约 东部 波士顿 多伦多",
    "America/Chicago": "cst cdt ct central texas austin dallas houston 芝加哥 美中",
    "America/Denver": "mst mdt mt mountain",
    "America/Los_Angeles": "pst pdt pt pacific la sf california seattle san_francisco west_coast 美西 洛杉矶 旧金山 "
    "加州 太平洋 西雅图 硅谷 温哥华",
    "Europe/London": "bst uk british 伦敦 英国",
    "Europe/Berlin": "cet cest german germany munich french france italy spain swiss 柏林 德国 巴黎 法国 中欧 欧洲",
    "Europe/Athens": "eet eest",
    "Europe/Dublin": "irish ireland",
    "Europe/Moscow": "msk 莫斯科",
    "Asia/Dubai": "uae 迪拜",
    "Asia/Kolkata": "ist india indian delhi mumbai bangalore 印度",
    "Asia/Bangkok": "thailand vietnam 曼谷 泰国 越南",
    "Asia/Shanghai": "china beijing shenzhen 北京 中国 国内 上海 大陆",
    "Asia/Hong_Kong": "hkt hk 香港",
    "Asia/Taipei": "taiwan 台北 台湾",
    "Asia/Singapore": "sgt sg 新加坡",
    "Asia/Tokyo": "jst japan 东京 日本",
    "Asia/Seoul": "kst korea 首尔 韩国",
    "Australia/Sydney": "aest aedt 悉尼 雪梨 墨尔本 澳洲",
    "Australia/Perth": "awst",
    "Pacific/Auckland": "nzst nzdt nz 新西兰 奥克兰",
    "Etc/GMT+12": "aoe",
    "Pacific/Honolulu": "hst hawaii 夏威夷",
}
_BY_WORD = {word.replace("_", " "): zone for zone, words in _ZONES.items() for word in words.split()}
_AREAS = ("Europe", "America", "Asia", "Australia", "Africa", "Pacific")
_ABBREVIATION = (
    "utc|gmt|[ecmp][sd]?t|bst|[ce]es?t|msk|ist|hkt|sgt|[jkh]st|ae[sd]t|awst|nz[sd]t|aoe|eastern|central|mountain"
    "|pacific"
)
# A zone follows a time, which keeps "CT scan" and "Central Park" out.
_AFTER_TIME = r"(?:(?<=\d)|(?<=[\d ][ap]m)|(?<=\.m\.)|(?<=noon)|(?<=night))"


def _find_zone(name: str, ref: ReferenceTime) -> DateFragment | None:
    if name == "cst" and ref.now.utcoffset() == timedelta(hours=8):
        name = "china"
    if name in ("my", "our", "local"):
        return DateFragment(zone=ref.now.tzinfo, certain=False)
    city = name.title().replace(" ", "_")
    for key in [_BY_WORD[name]] if name in _BY_WORD else [f"{area}/{city}" for area in _AREAS]:
        with suppress(KeyError, OSError, ValueError):
            return DateFragment(zone=ZoneInfo(key), certain=False)
    return None


def _named(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    return _find_zone(match[1], ref)


def _offset(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
    return DateFragment(zone=timezone(-offset if match[1] == "-" else offset), certain=False)


PATTERNS = (
    DatePattern("utc gmt", rf"{WORD_START}(?:utc|gmt) ?([+-])(1[0-4]|0?\d)(?::?([0-5]\d))?{WORD_END}", _offset),
    DatePattern(
        "# noon night est edt pst pdt",
        rf"{_AFTER_TIME} \(?({_ABBREVIATION})(?: (?:standard )?time)?{WORD_END}"
        r"(?![+-]\d| (?:scan|appt|appointment|session|park|station|library|line|ave|st)\b)",
        _named,
    ),
    DatePattern("time", rf"{_AFTER_TIME} \(?([a-z]{{2,12}}(?: [a-z]{{3,12}})?) time{WORD_END}", _named),
    DatePattern(
        "时间 美东 美西", f"({'|'.join(word for word in _BY_WORD if not word.isascii())})(?:时间|(?<=美[东西]))", _named
    ),
)
