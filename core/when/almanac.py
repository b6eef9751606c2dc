"""The Chinese calendar: the solar terms, the festivals' days, and the lunar day in words."""

from datetime import date, datetime, timedelta
from functools import lru_cache
from math import cos, radians, sin
from typing import Any

from .countries import LUNAR_COUNTRIES

# In the order in which they fall, from early January. Each is 15 degrees of the sun's path after the last.
SOLAR_TERMS = (
    "小寒", "大寒", "立春", "雨水", "惊蛰", "春分", "清明", "谷雨", "立夏", "小满", "芒种", "夏至",
    "小暑", "大暑", "立秋", "处暑", "白露", "秋分", "寒露", "霜降", "立冬", "小雪", "大雪", "冬至",
)  # fmt: skip
# The 30th of a short month is its last day.
LUNAR_FESTIVALS = {
    "春节": (1, 1), "元宵": (1, 15), "龙抬头": (2, 2), "端午": (5, 5), "七夕": (7, 7), "中元": (7, 15), "中秋": (8, 15),
    "重阳": (9, 9), "腊八": (12, 8), "小年": (12, 23), "除夕": (12, 30),
}  # fmt: skip
_DIGITS = "一二三四五六七八九十"
_TRADITIONAL = str.maketrans("节龙头阳腊闰惊蛰谷满种处国庆", "節龍頭陽臘閏驚蟄穀滿種處國慶")
_EPOCH = datetime(1899, 12, 31, 20)  # the formulas' day 0, on the clock of Beijing


def describe_lunar_day(day: date, country: str) -> str:
    """`腊月廿三 小年`: the lunar day, and its festival or solar term. Empty unless the country is CN, TW or HK."""
    if country not in LUNAR_COUNTRIES or not date(1900, 2, 1) <= day < date(2099, 12, 31):
        return ""
    month, number, is_leap = solar_to_lunar(day)
    is_eve = solar_to_lunar(day + timedelta(1)) == (1, 1, False)
    festivals = LUNAR_FESTIVALS | ({} if country == "CN" else {"小年": (12, 24)})
    named = [name for name, on in festivals.items() if on == (month, 30 if is_eve else number) and not is_leap]
    named += [name for name in SOLAR_TERMS[day.month * 2 - 2 :][:2] if solar_term(name, day.year) == day]
    named += {(1, 1): ["元旦"], (10, 10 if country == "TW" else 1): ["国庆"]}.get((day.month, day.day), [])
    month_name = "闰" * is_leap + "正二三四五六七八九十冬腊"[month - 1] + "月"
    day_name = {20: "二十", 30: "三十"}.get(number) or "初十廿"[(number - 1) // 10] + _DIGITS[(number - 1) % 10]
    words = " ".join([month_name + day_name, *named[:1]])
    return words if country == "CN" else words.translate(_TRADITIONAL)


@lru_cache(maxsize=4096)
def solar_to_lunar(day: date) -> tuple[int, int, bool]:
    """The lunar month and day of a solar date, and whether the month is a leap month. Zeros beyond the tables."""
    import lunardate

    calendar: Any = lunardate.LunarDate  # pyright's bundled stubs are older than the library
    if not date(1900, 1, 31) <= day <= date(2099, 12, 31):
        return 0, 0, False
    found = calendar.from_solar_date(day.year, day.month, day.day)
    return found.month, found.day, bool(found.is_leap_month)


@lru_cache(maxsize=256)
def solar_term(name: str, year: int) -> date:
    """The day in China on which the sun reaches that term."""
    index = SOLAR_TERMS.index(name)
    days = (year - 1900) * 365.2422 + 5.5 + index * 15.2184
    for _ in range(4):
        days += ((285 + 15 * index - _sun_longitude(days) + 180) % 360 - 180) * 1.0146
    return (_EPOCH + timedelta(days, seconds=-70)).date()  # clocks run about 70 seconds behind the formulas' time


def _sun_longitude(days: float) -> float:
    """The sun's apparent longitude in degrees, by Newcomb's theory with its largest perturbations: right to minutes."""
    t = days / 36525
    anomaly = radians(358.47583 + 35999.04975 * t - 0.00015 * t * t)
    mean = 279.69668 + 36000.76892 * t + 0.0003025 * t * t
    centre = (1.91946 - 0.004789 * t) * sin(anomaly) + (0.020094 - 0.0001 * t) * sin(2 * anomaly)
    planets = (
        0.00134 * cos(radians(153.23 + 22518.7541 * t))
        + 0.00154 * cos(radians(216.57 + 45037.5082 * t))
        + 0.002 * cos(radians(312.69 + 32964.3577 * t))
        + 0.00179 * sin(radians(350.74 + 445267.1142 * t))
        + 0.00178 * sin(radians(231.19 + 20.2 * t))
    )
    apparent = -0.00569 - 0.00479 * sin(radians(259.18 - 1934.142 * t))
    return mean + centre + 0.000293 * sin(3 * anomaly) + planets + apparent
