"""Patterns for Chinese festivals, their holidays, the solar terms and lunar dates."""

import re
from datetime import date, timedelta

from .almanac import LUNAR_FESTIVALS, SOLAR_TERMS, solar_term, solar_to_lunar
from .chinese import YEAR, parse_year
from .fragments import (
    DateFragment,
    DatePattern,
    ReferenceTime,
    day_of_year,
    day_range,
    lunar_to_solar,
    nth_weekday,
    pick_nearest,
    reference_in_year,
)
from .vocabulary import HAN_SMALL, LUNAR_NUMBER, NUMERALS, parse_integer
from .workdays import add_working_days, find_days_off

_SOLAR = {
    "元旦": (1, 1), "情人节": (2, 14), "妇女节": (3, 8), "三八": (3, 8), "女神节": (3, 8), "植树节": (3, 12),
    "愚人节": (4, 1), "劳动节": (5, 1), "五一": (5, 1), "青年节": (5, 4), "儿童节": (6, 1), "六一": (6, 1),
    "建军节": (8, 1), "教师节": (9, 10),
    "国庆": (10, 1), "十一": (10, 1), "万圣节": (10, 31), "双十一": (11, 11), "双11": (11, 11), "双十二": (12, 12),
    "双12": (12, 12), "双十节": (10, 10), "平安夜": (12, 24), "圣诞": (12, 25), "耶诞": (12, 25), "跨年": (12, 31),
    "跨年夜": (12, 31), "618": (6, 18), "520": (5, 20),
}  # fmt: skip
_IN_TAIWAN = {"父亲节": (8, 8), "儿童节": (4, 4), "教师节": (9, 28), "国庆": (10, 10)}
_LUNAR = LUNAR_FESTIVALS | {
    "过年": (1, 1), "破五": (1, 5), "妈祖生": (3, 23), "佛诞": (4, 8), "七月半": (7, 15), "尾牙": (12, 16),
    "鬼门开": (7, 1), "天公生": (1, 9),
    "小年夜": (12, 23), "大年夜": (12, 30), "年三十": (12, 30),
}  # fmt: skip
# A month, which of its weekdays, and the weekday.
_BY_WEEKDAY = {"母亲节": (5, 2, 6), "父亲节": (6, 3, 6), "感恩节": (11, 4, 3), "黑五": (11, 4, 4)}
# The days off around a festival where no country gives them, counted from its day.
_USUAL_DAYS_OFF = {"春节": (-1, 6), "过年": (-1, 6), "国庆": (0, 6), "十一": (0, 6), "五一": (0, 4), "劳动节": (0, 4)}
_WITH_DAYS_OFF = ("元旦", "春节", "清明", "五一", "端午", "中秋", "国庆")
_NAMES = [*_SOLAR, *_LUNAR, *_BY_WEEKDAY, *SOLAR_TERMS]
# These are also numbers, weather or names, so what follows must show that they are a day.
_AS_DAY = (
    "(?=节|那天|当天|这天|假|长假|小长假|黄金周|放假|连假|期间|[之以]?[前后]|提醒|记得|[去回要带给]|[早晚]上"
    "|[上中下]午)"
)
_NEEDS_PROOF = ("十一", "三八", "618", "520", "雨水", "小雪", "大雪", "小满", "白露")
_NAME = "|".join(name + _AS_DAY * (name in _NEEDS_PROOF) for name in sorted(_NAMES, key=len, reverse=True))
_HOLIDAY = "(?:假期|小?长假|连假|放假|黄金周|期间|假)"
_IN_HOLIDAY = (
    rf"(?P<holiday>{_HOLIDAY})?(?:的?(?P<place>最后一天|第{HAN_SMALL}天|结束)|(?P<after>[之以过]?后|回来)"
    rf"(?:的?第一(?:天|个工作日))?(?![{NUMERALS}天第]))?"
)
# 初一 to 初三 are also the years of middle school.
_SCHOOL = (
    r"的?(?:学生|孩子|[侄外儿女]|年级|[上下]册|[上下]学期|数学|语文|英语|物理|化学|课|班|家长|毕业|\(?\d+\)?班|了)"
)

LUNAR_DAY = rf"(?:[农阴旧]历的?|(?=[正冬腊]|{HAN_SMALL}月[初廿]))([正冬腊]|{HAN_SMALL})月([初廿])?({HAN_SMALL})[日号]?"


def find_lunar_day(month: int, day: int, ref: ReferenceTime) -> DateFragment:
    """The nearest such lunar day."""
    found = (lunar_to_solar(year, month, day) for year in range(ref.today.year - 2, ref.today.year + 2))
    return pick_nearest((day_range(solar) for solar in found if solar), ref)._replace(lunar=(month, day))


def parse_lunar_numbers(month: str, prefix: str | None, day: str) -> tuple[int, int]:
    """The month and the day that the groups of `LUNAR_DAY` spell."""
    return {"正": 1, "冬": 11, "腊": 12}.get(month) or parse_integer(month), parse_lunar_day((prefix or "") + day)


def parse_lunar_day(words: str) -> int:
    """The number of 初五, 十五 or 廿八."""
    return parse_integer(words.lstrip("初廿")) + (20 if words[0] == "廿" else 0)


def _find_festival(name: str, ref: ReferenceTime) -> DateFragment:
    years = range(ref.today.year - 1, ref.today.year + 2)
    if ref.country == "TW" and name in _IN_TAIWAN:
        return day_of_year(*_IN_TAIWAN[name], None, ref)
    if name.startswith("小年"):  # the north keeps it on the 23rd, and the south on the 24th
        north, south = find_lunar_day(12, 23, ref), find_lunar_day(12, 24, ref)
        if (name, ref.country) == ("小年夜", "TW") and (eve := find_lunar_day(12, 30, ref).first):
            return day_range(eve - timedelta(1))
        is_south = ref.country in ("TW", "HK") or (south.first or date.max) < (north.first or date.max)
        return south if is_south else north._replace(other=south)
    if name in _LUNAR:
        return find_lunar_day(*_LUNAR[name], ref)
    if name in _SOLAR:
        return day_of_year(*_SOLAR[name], None, ref)
    if name in _BY_WEEKDAY:
        month, nth, weekday = _BY_WEEKDAY[name]
        days = (nth_weekday(date(year, month, 1 + (name == "黑五")), nth, weekday) for year in years)
        return pick_nearest(map(day_range, filter(None, days)), ref)
    return pick_nearest((day_range(solar_term(name, year)) for year in years), ref)


def _find_holiday(name: str, ref: ReferenceTime) -> DateFragment:
    """The days off for a festival: those under way, or else the nearest."""
    earlier = ref._replace(now=ref.now - timedelta(10)) if ref.ahead else ref
    found: list[DateFragment] = []
    for day in filter(None, (_find_festival(name, earlier).first, _find_festival(name, ref).first)):
        before, after = _USUAL_DAYS_OFF.get(name, (0, 0))
        usual = day + timedelta(before), day + timedelta(after)
        found.append(day_range(*(find_days_off(day, ref.country) or usual)))
    return pick_nearest(found, ref)


def _place_in_holiday(holiday: DateFragment, match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    assert holiday.first and holiday.last
    place = match["place"]
    if match["after"] or match[0].startswith("过完"):
        return day_range(add_working_days(holiday.last, 1, ref.country))
    if not place:
        return holiday._replace(certain=False, kind="festival")
    return day_range(holiday.first + timedelta(parse_integer(place[1:-1]) - 1) if place[0] == "第" else holiday.last)


def _named(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    name, year = match["name"], parse_year(match[1], ref)
    ref = reference_in_year(year, ref) if year else ref
    if match["holiday"] or match["place"] or match["after"] or match[0].startswith("过完"):
        return _place_in_holiday(_find_holiday(name, ref), match, ref)
    # 准备春节礼物 is not a thing to do at the New Year.
    fragment = _find_festival(name, ref)
    return fragment._replace(
        certain=False, kind="festival", part="night" if name.endswith("夜") and "小年" in name else None
    )


def _next_holiday(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    """Read 节前, 节后 and 假期最后一天, which mean the holiday under way or the next."""
    holidays = [_find_holiday(name, ref) for name in _WITH_DAYS_OFF]
    holiday = min(holidays, key=lambda one: abs((one.first or ref.today) - ref.today))
    assert holiday.first
    if match["before"]:
        fragment = day_range(max(ref.today, add_working_days(holiday.first, -1, ref.country)))._replace(kind="deadline")
    else:
        fragment = _place_in_holiday(holiday, match, ref)
    is_far = abs((holiday.first - ref.today).days) > 35
    return fragment._replace(doubt="It does not say which holiday." if is_far else None)


def _around_new_year(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    """Read 年前 and 年后, which mean the lunar New Year."""
    holiday = _find_holiday("春节", ref)
    assert holiday.first and holiday.last
    if match[0].endswith("前"):
        eve = find_lunar_day(12, 30, ref)
        year_end = day_of_year(12, 31, None, ref) if ref.today.month > 2 else None
        return eve._replace(kind="deadline", lunar=None, other=year_end)
    fragment = day_range(add_working_days(holiday.last, 1, ref.country))
    if ref.ahead and (holiday.first - ref.today).days > 320:
        return day_range(ref.today)._replace(
            doubt=f"The New Year is just over, so “{match[0]}” names no day.", other=fragment
        )
    return fragment


def _lunar_date(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    year = parse_year(match[1], ref)
    return find_lunar_day(*parse_lunar_numbers(*match.groups()[1:]), reference_in_year(year, ref) if year else ref)


def _doubled_day(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    return find_lunar_day(parse_integer(match[1]), parse_integer(match[1]), ref)


def _new_year_day(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    day = parse_lunar_day(match[1])
    return find_lunar_day(12 if day > 20 else 1, day, ref)


def _bare_lunar_day(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    """Read 初五, 十五 and 廿八 with no month. Near the New Year they are its days; else the next such day, in doubt."""
    day, words = parse_lunar_day(match[2]), match[2]
    around = find_lunar_day(12 if day > 20 else 1, day, ref)
    is_near = not match[1] and abs(((around.first or date.max) - ref.today).days) <= (50 if words[0] == "初" else 25)
    if words[0] not in "初廿" and not match[1] and not (is_near and re.match(_AS_DAY, match.string[match.end() :][:4])):
        return None
    if is_near:
        return around._replace(certain=False, kind="festival")
    days = (ref.today + timedelta(step if ref.ahead else -step) for step in range(62))
    nearest = next((one for one in days if solar_to_lunar(one)[1] == day), None)
    doubt = None if match[1] else f"“{words}” does not say which lunar month."
    return nearest and day_range(nearest, certain=bool(match[1]))._replace(kind="festival", doubt=doubt, other=around)


PATTERNS = (
    DatePattern(
        "年初 年廿 年二十 年三十",
        rf"(?:(?:大|过|新)年|(?<![{NUMERALS}今明去后每])年)((?!十){LUNAR_NUMBER})(?![{NUMERALS}]*[月岁个])",
        _new_year_day,
    ),
    DatePattern("年初", r"大年(初[一二三四五六七八九十])", _new_year_day),
    DatePattern(
        " ".join(_NAMES),
        rf"(?:过完)?{YEAR}的?(?<![{NUMERALS}第周期拜月])(?P<name>{_NAME})节?"
        rf"(?!(?<!双十一)(?<=[一八])[{NUMERALS}]*[点个起]|[定直样共般些次轻级纪]|下(?!午)){_IN_HOLIDAY}",
        _named,
    ),
    DatePattern(
        "节前 节后 假期 长假 连假 放假 过完节 收假",
        rf"(?<![细环章季调关音情春\d])(?:(?P<before>(?:节|放假|假期)之?前(?![{NUMERALS}]))|过完节|"
        rf"(?:节|假期|长假|连假)(?=[之以]?后|的?最后|的?第|回来|结束){_IN_HOLIDAY})",
        _next_holiday,
    ),
    DatePattern(
        "年前 年后 过完年",
        rf"(?<![{NUMERALS}半几多今明去后前成少青新过跨周学])年[前后]|过[完了]年后?",
        _around_new_year,
    ),
    DatePattern("农历 阴历 旧历 正月 冬月 腊月 月初 廿", rf"{YEAR}{LUNAR_DAY}", _lunar_date),
    DatePattern(
        "二月二 三月三 九月九", rf"(?<![{NUMERALS}])([二三九])月\1(?![{NUMERALS}号日])(?:龙抬头)?", _doubled_day
    ),
    DatePattern(
        "初 廿 十五 二十 三十 农历 阴历",
        rf"(?:([农阴旧]历)|(?<![{NUMERALS}月年最当起上读念升第]))({LUNAR_NUMBER})(?!{_SCHOOL}|[月号日个岁])",
        _bare_lunar_day,
    ),
)
