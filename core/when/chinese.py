"""Patterns for Chinese dates. With no spaces between words, each pattern excludes the words that only resemble it."""

import re
from datetime import date, timedelta

from .fragments import (
    DateFragment,
    DatePattern,
    ReferenceTime,
    calendar_period,
    day_of_month,
    day_of_year,
    day_range,
    month_end,
    named_month,
    nth_weekday,
    part_of_range,
    pick_nearest,
    shift_from_now,
    weekday_in_week,
)
from .vocabulary import HAN_SMALL, HAN_WEEK, NUMERALS, parse_integer, parse_number, weekday_number
from .workdays import add_working_days, nth_working_day

_NEAR = {"大前": -3, "前": -2, "昨": -1, "今": 0, "明": 1, "听": 1, "后": 2, "大后": 3, "大大后": 4}
_YEARS = {"前": -2, "去": -1, "今": 0, "明": 1, "后": 2}
_PLACES = {
    "初": "start", "中": "middle", "中旬": "middle", "底": "end", "末": "end", "尾": "end",
    "上旬": "early", "下旬": "late",
}  # fmt: skip
_UNITS = {
    "秒": "second", "秒钟": "second", "分": "minute", "分钟": "minute", "小时": "hour", "钟头": "hour", "天": "day",
    "钟": "hour", "点": "hour", "点儿": "hour", "刻钟": "minute", "h": "hour", "min": "minute",
    "日": "day", "周": "week", "星期": "week", "礼拜": "week", "月": "month", "季度": "quarter", "年": "year",
}  # fmt: skip
_PARTS_OF_YEAR = {
    "上半": (1, 6), "下半": (7, 6), "春天": (3, 3), "夏天": (6, 3), "秋天": (9, 3), "冬天": (12, 3), "暑假": (7, 2),
    "开春": (3, 1),
}  # fmt: skip
_ALONE = rf"(?<![{NUMERALS}第.])"
# Not the 下 of 一下 or the 上 of 晚上.
_WHICH = r"((?<![一楼以线剩留私])下下?|(?<![马晚早加网线楼路以])上上?|这|本|今(?=个))"
YEAR = r"(?:(\d{3,6}|[零〇一二三四五六七八九]{4}|[前去今明后])年)?"
_PLACE = "(初|中旬|中(?![午国文考秋介奖医药学心])|底|末|尾(?![款牙巴])|上旬|下旬)"
_AMOUNT = (
    rf"([{NUMERALS}]{{1,30}}(?:\.\d{{1,4}})?|半|几|个把) ?来?(个半|个)?多?"
    rf"(秒钟?|分钟?|小时|钟头|刻钟|(?<=[个半])钟|(?<=个)点儿?|min|h|天|日|{HAN_WEEK}|月|季度|年)(半)?"
)
AMOUNTS = f"(?:{_AMOUNT}){{1,3}}"
# 3号线 and 5号电池 are things, not days.
_NUMBERED = "(?![线楼门口房床位桌厅馆院车机柜窗店球字码]|电池|选手|文件|病[房床]|航站|站台|出口|会议室|教室|公路|风球)"
_TO_SOMEONE = "(?:[给跟替帮找问]|告诉|联系)$"
_ONE_OF = "一(?:起|定|直|样|些|共|般|切|边|家|个|次|下(?!午))"


def _offset(which: str | None) -> int:
    return (which or "").count("下") - (which or "").count("上")


def parse_amounts(words: str) -> list[tuple[float, str]]:
    """The counts and units in a match of `AMOUNTS`. Of a rough count such as 两三天, the lesser."""
    return [
        (
            (
                parse_number(re.sub("^([一二两三四五六七八])[二两三四五六七八九]$", r"\1", count.replace("个把", "一")))
                + 0.5 * ("半" in measure + half)
            )
            * (15 if unit == "刻钟" else 1),
            _UNITS[unit],
        )
        for count, measure, unit, half in re.findall(_AMOUNT, words)
    ]


def parse_year(words: str | None, ref: ReferenceTime) -> int | None:
    """The year in a match of `YEAR`, if there is one. Taiwan counts three-digit years from 1912."""
    if not words:
        return None
    if len(words) == 3 and words[0] == "1":
        return int(words) + 1911
    return ref.today.year + _YEARS[words] if words in _YEARS else parse_integer(words)


def _near_day(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    part = {"早": "morning", "晨": "morning", "朝": "morning", "晚": "night", "夜": "night"}.get(match[2][0])
    return day_range(ref.today + timedelta(_NEAR[match[1]]))._replace(part=part)


def _now(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    return DateFragment(instant=ref.now, certain=False)


def _soon(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    return shift_from_now(ref, [(120 if match[0][0] in "晚迟" else 30, "minute")])._replace(certain=False)


def _same_time(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    return shift_from_now(ref, [(2 if match[0][0] == "后" else 1, _UNITS[match[1] or match[2]])])


def _next_few_days(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    first = ref.today + timedelta(match[0][0] == "明")
    return day_range(first, first + timedelta(1 if match[0][0] in "今明" else 2), certain=False)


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
    year, place = parse_year(match[1], ref), match[2]
    if year is None or len(match[1]) == 3:
        return None
    if place in ("上半年", "下半年"):
        return named_month(1 if place == "上半年" else 7, year, ref, size=6)
    fragment = named_month(1, year, ref, place and _PLACES[place[-1]], size=12)
    return fragment._replace(certain=bool(place) or match[1] in _YEARS)


def _part_of_year(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    name = match[2]
    if name == "年内":
        return calendar_period("year", ref)._replace(kind="deadline")
    month, size = _PARTS_OF_YEAR.get(name[:2]) or (parse_integer(name.removeprefix("第")[0]) * 3 - 2, 3)
    fragment = named_month(month, parse_year(match[1], ref), ref, match[3] and _PLACES[match[3]], size)
    return fragment._replace(certain=False, kind="season" if name[0] in "春夏秋冬暑" and not match[3] else "")


def _date(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    return day_of_year(parse_integer(match[2]), parse_integer(match[3]), parse_year(match[1], ref), ref)


def _dotted_date(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    """Read 10.17 as 17 October: Chinese puts the month first."""
    if match.string.isascii() or not (1 <= int(match[1]) <= 12 and 1 <= int(match[2]) <= 31):
        return None
    return day_of_year(int(match[1]), int(match[2]), None, ref)._replace(certain=bool(match[3]))


def _nth_in_month(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    """Read 下个月第一个周一, 11月最后一个工作日 and 这个月最后一天."""
    nth = parse_integer(match["nth"]) if match["nth"] else -1
    if match["month"]:
        months = [named_month(parse_integer(match["month"]), ref.today.year + step, ref) for step in (-1, 0, 1)]
    else:
        months = [calendar_period("month", ref, _offset(match[1]) + step) for step in (0, 1)]

    def in_month(first: date) -> date | None:
        if match["weekday"]:
            return nth_weekday(first, nth, 5 if match["weekday"] == "末" else weekday_number(match["weekday"]))
        if match[0].endswith("工作日"):
            return nth_working_day(first, nth, ref.country)
        return month_end(first) if nth < 0 else first.replace(day=nth)

    days = (in_month(month.first) for month in months if month.first)
    return pick_nearest(map(day_range, filter(None, days)), ref)


def _working_days(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    day = add_working_days(ref.today, parse_integer(match[1] or "1"), ref.country)
    return day_range(day)._replace(kind="deadline" if match[0].endswith("内") else "")


def _month(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    if not 1 <= parse_integer(match[2]) <= 12:
        return None
    fragment = named_month(parse_integer(match[2]), parse_year(match[1], ref), ref, match[3] and _PLACES[match[3]])
    # What is read, watched or heard is a title: 看十月围城.
    return fragment._replace(certain=not match.string.endswith(tuple("看读听"), 0, match.start()))


def _day_of_month(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    which, day = match[1], parse_integer(match[2])
    if not which and (not 1 <= day <= 31 or re.search("[路街道巷弄院楼]$", match.string[: match.start()][-1:])):
        return None
    fragment = day_of_month(day, ref, _offset(which) if which else None)
    return fragment._replace(
        certain=bool(which)
        or ((match[3] == "号" and match[2] not in "一二三") or (match[2].isdecimal() and not match.start()))
    )


def _distance(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    lead, tail = match["lead"], match["tail"]
    found = re.findall(_AMOUNT, match["amounts"])
    if not (lead or tail or match[0] == match.string):
        return None
    for count, measure, unit, _ in found:
        # 3月前 is "before March", 15日前 "before the 15th" and 2027年前 "before 2027".
        if (unit == "月" and not measure and count != "个把") or (unit == "日" and "内" not in (tail or "")):
            return None
        if unit == "年" and 1900 <= parse_number(count) <= 2200:
            return None
    back = "前" in tail if tail else not (lead or ref.ahead)
    fragment = shift_from_now(ref, parse_amounts(match["amounts"]), -1 if back else 1)
    return fragment._replace(kind="deadline" if "内" in (tail or "") else "")


PATTERNS = (
    DatePattern(
        "今 明 昨 后天 后日 后儿 后晚 前天 前晚 听日 听朝 听晚",
        r"(大?大后|大前|(?<![以之目提从面眼])前(?=[天晚])|(?<![以之然最今随先])后(?=天|儿(?![子童])|日"
        r"(?![本语常程志])|(?<![^ ,]后)晚(?!上))"
        r"|(?<![说证表聪发文透小阿])明|(?<!如)今|昨|听(?=日(?![语文本剧])|朝|晚(?![会安])))"
        r"(天|日|儿个?|早上?|朝早?|晨|晚上?|夜)",
        _near_day,
    ),
    DatePattern("现在 马上 立刻 刚才", "现在|马上|立刻|刚才", _now),
    DatePattern(
        "等 待 过 一会 一哈 稍 晚点 晚些 迟点 迟些",
        "(?:[等待过]一?[会哈]|(?<![^ ,我得])一[会哈])儿?(?![议员计])|(?<![^ ,我得])(?:等一?下(?![个周次班午雨课])"
        "|晚[点些]儿?"
        "|迟[点些])|稍[后晚]",
        _soon,
    ),
    DatePattern("这个时 这时", f"(?:[明后](天|年)|下个?({HAN_WEEK}|月))的?这个?时[候间]", _same_time),
    DatePattern("六日 六天 周日 周天", rf"(?:{_WHICH}个?)?周六[、和]?周?[日天](?![程志气])", _weekend),
    DatePattern("两天 几天 后天", "(?:这|最近|今明)[两几]天|明后两?天", _next_few_days),
    DatePattern(
        "第 最后",
        rf"(?:{_WHICH}个?|{_ALONE}(?P<month>{HAN_SMALL}))月份?底?的?(?:第(?P<nth>[一二三四五1-5])|最后一)"
        rf"(?:个{HAN_WEEK}(?P<weekday>[一二三四五六日天末])|个工作日|[天日])",
        _nth_in_month,
    ),
    DatePattern("工作日", rf"{_ALONE}({HAN_SMALL})个工作日[以之]?[后内]|下一?个工作日", _working_days),
    DatePattern(
        "半年 年内 季度 春天 夏天 秋天 冬天 暑假 开春",
        rf"{_ALONE}{YEAR}([上下]半年|(?<![今明半])年内|第?[一二三四1-4]季度|[春夏秋冬]天|暑假|开春)([初底末])?",
        _part_of_year,
    ),
    DatePattern(
        ". -",
        r"(?<![a-z\d./:$¥-])(\d\d?)(?:\.|-(?=[123]\d(?<!1[012])))(\d\d?)(?: ?([号日])|"
        r"(?= ?(?:$|[上中下]午|[早晚]上|[之以]?前|周|星期"
        r"|\(|\d+[点:]|截止|到期|提醒|[到至]\d\d?\.\d\d?[号日回去出在请休放]))"
        r"|(?<![^\d.].{3})(?= ?[去交要开考])"
        r"|(?:(?<=^.\.\d\d)|(?<=^..\.\d\d))(?= ?[^ -~元块万千亿倍斤米寸折分版公升克度的]{2}))",
        _dotted_date,
    ),
    DatePattern(
        "周 星期 礼拜",
        rf"(?:{_WHICH}个?|(?<![一二两三四五六七八九十几老小每个])){HAN_WEEK}"
        r"([一二三四五六]|日(?![程志])|[1-7](?![\d点:])|天(?!气))(?![次遍]|点(?![外餐单菜名赞])|天(?!气))",
        _weekday,
    ),
    DatePattern("周末", rf"(?:{_WHICH}个?)?周末", _weekend),
    DatePattern(
        "周 星期 礼拜 月 季度",
        rf"{_WHICH}个?({HAN_WEEK}|月|季度)(?![报边围年饼亮球刊薪租]|期(?![末中])){_PLACE}?(?:之?内)?",
        _period,
    ),
    DatePattern(
        "月 年 季度",
        rf"(?<![{NUMERALS}])(月|年|季度)(初|中(?![午国文考秋介奖医药学心])|底|末|尾(?![款牙巴]))",
        _place_in_period,
    ),
    DatePattern("年", rf"{_ALONE}{YEAR}(?<=年)(年?[初底末]|年中|[上下]半年)?(?:之?内)?", _whole_year),
    DatePattern(
        "月",
        rf"{_ALONE}{YEAR}(?:(?<=年) )?({HAN_SMALL}) ?月 ?({HAN_SMALL})(?: ?[日号]|(?![{NUMERALS}点个次起定直级折人]))",
        _date,
    ),
    DatePattern("月", rf"{_ALONE}{YEAR}({HAN_SMALL}) ?月份?(?![饼亮]|天(?!气)|革命|一次){_PLACE}?", _month),
    DatePattern(
        "号 日", rf"(?:{_WHICH}个?月的?|{_ALONE})({HAN_SMALL}) ?([号日]){_NUMBERED}(?![游]|三餐)", _day_of_month
    ),
    DatePattern(
        "秒 分 小时 钟 后 天 日 周 星期 礼拜 月 季度 年",
        rf"(?P<lead>再过|(?<![不超去做见说住来待用学])过(?:个(?!把))?)?{_ALONE}(?P<amounts>{AMOUNTS})"
        r"(?P<tail> ?[以之过]?[后前内])?",
        _distance,
    ),
)
