"""Patterns for Chinese dates. With no spaces between words, each pattern excludes the words that only resemble it."""

import re
from datetime import timedelta

from .fragments import (
    DateFragment,
    DatePattern,
    ReferenceTime,
    calendar_period,
    day_of_month,
    day_of_year,
    day_range,
    named_month,
    part_of_range,
    pick_nearest,
    shift_from_now,
    weekday_in_week,
)
from .vocabulary import HAN_SMALL, HAN_WEEK, NUMERALS, parse_integer, parse_number, weekday_number

_NEAR = {"大前": -3, "前": -2, "昨": -1, "今": 0, "明": 1, "后": 2, "大后": 3}
_YEARS = {"前": -2, "去": -1, "今": 0, "明": 1, "后": 2}
_PLACES = {"初": "start", "中": "middle", "中旬": "middle", "底": "end", "末": "end", "上旬": "early", "下旬": "late"}
_UNITS = {
    "秒": "second", "秒钟": "second", "分": "minute", "分钟": "minute", "小时": "hour", "钟头": "hour", "天": "day",
    "日": "day", "周": "week", "星期": "week", "礼拜": "week", "月": "month", "季度": "quarter", "年": "year",
}  # fmt: skip
_ALONE = rf"(?<![{NUMERALS}第.])"
# Not the 下 of 一下 or the 上 of 晚上.
_WHICH = r"((?<![一楼以线剩留私])下下?|(?<![马晚早加网线楼路以])上上?|这|本)"
_YEAR = r"(?:(\d{4,6}|[零〇一二三四五六七八九]{4}|[前去今明后])年)?"
_PLACE = "(初|中旬|中(?![午国文])|底|末|上旬|下旬)"
_AMOUNT = (
    rf"([{NUMERALS}]{{1,30}}(?:\.\d{{1,4}})?|半|几) ?(个半|个)?(秒钟?|分钟?|小时|钟头|天|日|{HAN_WEEK}|月|季度|年)(半)?"
)
# 3号线 and 5号电池 are things, not days.
_NUMBERED = "(?![线楼门口房床位桌厅馆院车机柜窗店球字码]|电池|选手|文件|病[房床]|航站|站台|出口|会议室|教室|公路|风球)"
_TO_SOMEONE = "(?:[给跟替帮找问]|告诉|联系)$"
_ONE_OF = "一(?:起|定|直|样|些|共|般|切|边|家|个|次|下(?!午))"


def _offset(which: str | None) -> int:
    return (which or "").count("下") - (which or "").count("上")


def _year(words: str | None, ref: ReferenceTime) -> int | None:
    if not words:
        return None
    return ref.today.year + _YEARS[words] if words in _YEARS else parse_integer(words)


def _near_day(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    part = {"早": "morning", "晨": "morning", "晚": "night", "夜": "night"}.get(match[2][0])
    return day_range(ref.today + timedelta(_NEAR[match[1]]))._replace(part=part)


def _now(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    return DateFragment(instant=ref.now, certain=False)


def _weekday(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    which, number = match[1], weekday_number(match[2])
    if which and re.compile(_ONE_OF).match(match.string, match.start(2)):
        return None
    if not which:
        # 周 is also a surname: 给周一鸣打电话.
        is_name = match[0][0] == "周" and re.search(
            _TO_SOMEONE, match.string[max(0, match.start() - 2) : match.start()]
        )
        return None if is_name else DateFragment(weekday=number)
    return day_range(weekday_in_week(ref.today, number, _offset(which)))


def _weekend(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    if match[1]:
        return calendar_period("weekend", ref, _offset(match[1]))
    return pick_nearest((calendar_period("weekend", ref, offset) for offset in (-1, 0)), ref)


def _period(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    span = calendar_period(_UNITS[match[2]], ref, _offset(match[1]))
    return part_of_range(span, _PLACES[match[3]]) if match[3] else span


def _place_in_period(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    spans = (calendar_period(_UNITS[match[1]], ref, offset) for offset in (-1, 0, 1))
    return pick_nearest((part_of_range(span, _PLACES[match[2]]) for span in spans), ref)


def _whole_year(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    year, place = _year(match[1], ref), match[2]
    if year is None:
        return None
    if place in ("上半年", "下半年"):
        return named_month(1 if place == "上半年" else 7, year, ref, size=6)
    fragment = named_month(1, year, ref, place and _PLACES[place[-1]], size=12)
    return fragment._replace(certain=bool(place) or match[1] in _YEARS)


def _date(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    return day_of_year(parse_integer(match[2]), parse_integer(match[3]), _year(match[1], ref), ref)


def _month(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    if not 1 <= parse_integer(match[2]) <= 12:
        return None
    fragment = named_month(parse_integer(match[2]), _year(match[1], ref), ref, match[3] and _PLACES[match[3]])
    # What is read, watched or heard is a title: 看十月围城.
    return fragment._replace(certain=not match.string.endswith(tuple("看读听"), 0, match.start()))


def _day_of_month(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    which, day = match[1], parse_integer(match[2])
    if not which and (not 1 <= day <= 31 or re.search("[路街道巷弄院楼]$", match.string[: match.start()][-1:])):
        return None
    fragment = day_of_month(day, ref, _offset(which) if which else None)
    return fragment._replace(certain=bool(which) or (match[3] == "号" and match[2] not in "一二三"))


def _distance(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    lead, tail = match["lead"], match["tail"]
    found = re.findall(_AMOUNT, match["amounts"])
    if not (lead or tail or match[0] == match.string):
        return None
    for count, measure, unit, _ in found:
        # 3月前 is "before March", 15日前 "before the 15th" and 2027年前 "before 2027".
        if (unit == "月" and not measure) or (unit == "日" and "内" not in (tail or "")):
            return None
        if unit == "年" and 1900 <= parse_number(count) <= 2200:
            return None
    amounts = [
        (parse_number(count) + 0.5 * ("半" in measure + half), _UNITS[unit]) for count, measure, unit, half in found
    ]
    back = "前" in tail if tail else not (lead or ref.ahead)
    return shift_from_now(ref, amounts, -1 if back else 1)


PATTERNS = (
    DatePattern(
        "今 明 昨 后天 前天 前晚",
        r"(大[前后]|(?<![以之目提从面眼])前(?=[天晚])|(?<![以之然最今随先])后(?=天)|(?<![说证表聪发文透小阿])明|(?<!如)今|昨)"
        r"(天|日|儿个?|早上?|晨|晚上?|夜)",
        _near_day,
    ),
    DatePattern("现在 马上 立刻 刚才", "现在|马上|立刻|刚才", _now),
    DatePattern(
        "周 星期 礼拜",
        rf"(?:{_WHICH}个?|(?<![一二两三四五六七八九十几老小每个])){HAN_WEEK}"
        r"([一二三四五六]|日(?![程志])|[1-7](?![\d点:])|天(?!气))(?![次遍点]|天(?!气))",
        _weekday,
    ),
    DatePattern("周末", rf"(?:{_WHICH}个?)?周末", _weekend),
    DatePattern(
        "周 星期 礼拜 月 季度",
        rf"{_WHICH}个?({HAN_WEEK}|月|季度)(?![报边围年期饼亮球刊薪租]){_PLACE}?(?:之?内)?",
        _period,
    ),
    DatePattern("月 年 季度", rf"(?<![{NUMERALS}])(月|年|季度)(初|中(?![午国文])|底|末)", _place_in_period),
    DatePattern("年", rf"{_ALONE}{_YEAR}(?<=年)(年?[初底末]|年中|[上下]半年)?(?:之?内)?", _whole_year),
    DatePattern(
        "月",
        rf"{_ALONE}{_YEAR}(?:(?<=年) )?({HAN_SMALL}) ?月 ?({HAN_SMALL})(?: ?[日号]|(?![{NUMERALS}点个次起定直]))",
        _date,
    ),
    DatePattern("月", rf"{_ALONE}{_YEAR}({HAN_SMALL}) ?月份?(?![饼亮]|天(?!气)|革命|一次){_PLACE}?", _month),
    DatePattern("号 日", rf"(?:{_WHICH}个?月的?|{_ALONE})({HAN_SMALL}) ?([号日]){_NUMBERED}(?![游三])", _day_of_month),
    DatePattern(
        "秒 分 小时 钟头 天 日 周 星期 礼拜 月 季度 年",
        rf"(?P<lead>再过|(?<![不超去做见说住来待用学])过)?{_ALONE}(?P<amounts>(?:{_AMOUNT}){{1,3}})(?P<tail>[以之]?[后前内])?",
        _distance,
    ),
)
