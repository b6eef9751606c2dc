"""Patterns for times of day in Chinese."""

import re

from .fragments import DateFragment, DatePattern, ReferenceTime
from .times import clock_fragment
from .vocabulary import HAN_SMALL, NUMERALS, parse_integer

_HAN_PARTS = {
    "breakfast": "上[班学]之?前|早[饭餐]之?[前后]|起床之?后",
    "late morning": "[午中]饭之?前",
    "after lunch": "(?:[午中]饭|午餐|午休|午睡)[之以]?后|吃完[午中]饭后?|午后",
    "after school": "放学(?:[之以]?后|时)?",
    "after work": "(?:下班|放工|收工)(?:[之以]?后|路上|回家(?:路上|后))?|下了班",
    "after dinner": "晚[饭餐][之以]?后|吃完晚饭后?",
    "bedtime": "临?睡觉?之?前",
    "late night": "深夜|半夜",
    "dawn": "凌晨|清晨",
    "morning": "(?<![初周期拜十])(?<!^[五六])(?<![^周期拜][五六])一大?早上?|大?清早|早[上晨起间]|上[午昼]|朝早",
    "noon": "中午|晌午|午休|午间|晏昼",
    "afternoon": "下[午昼晌]|后晌",
    "dusk": "傍[晚黑]|(?<![今明])天黑了?|黑了|黄昏|晚[饭餐]之?前",
    "night": "晚[上间黑]|夜[里晚间]",
}
# 三点建议 is three points of advice.
_POINTS = (
    "(?!儿(?![子童科媳])|心(?![理内外脏电])|水(?![电管暖务])|[钱都也]|点(?![外眼餐菜名])|建议|意见|要求|想法|看法|原因"
    "|理由|问题|内容|感想|体会|说明|注意|经验|不同|共识|一线|东西|时间)"
)


def _han_part(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    if match[0] in ("下班", "放工") and re.match("[之以]?前", match.string[match.end() :][:2]):
        return DateFragment(part="close", certain=False)
    short = {"早": "morning", "晚": "night", "夜": "night"}.get(match[0])
    part = short or next(part for part, words in _HAN_PARTS.items() if re.fullmatch(words, match[0]))
    return DateFragment(
        part=part, certain=not short and match[0] not in ("一早", "下班", "放工", "放学", "午休", "早起")
    )


def _han_short_clock(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    """Read 早八."""
    return clock_fragment(parse_integer(match[1]), 0, lacks_am_pm=False)


def _han_range_start(match: re.Match[str], ref: ReferenceTime) -> DateFragment:
    """The start of 2-4点."""
    return clock_fragment(parse_integer(match[1]), 0, lacks_am_pm=True)


def _han_clock(match: re.Match[str], ref: ReferenceTime) -> DateFragment | None:
    hour, mark, rest = match["hour"], match["mark"], match["rest"] or ""
    before = match.string[max(0, match.start() - 3) : match.start()]
    if hour == "一" and not rest and not re.search("[午昼晨晚夜里上天日号一二三四五六] ?$|^$", before):
        return None
    if short := match["short"] or match["short_after"]:
        minute = 15 if short == "一刻" else parse_integer(short.removesuffix("分"))
        return clock_fragment(parse_integer(hour) - 1 or 12, max(0, 60 - minute), lacks_am_pm=True)
    fixed = {"": 0, "钟": 0, "整": 0, "多": 0, "半": 30, "一刻": 15, "三刻": 45}
    if rest.endswith("个字"):  # Cantonese counts the figures on the dial, five minutes each
        fixed[rest] = 5 * parse_integer(rest[:-2])
    minute = fixed[rest] if rest in fixed else parse_integer(rest.removesuffix("分").removeprefix("过"))
    certain = bool(rest) or (
        mark == "点" and hour != "一" and not re.search("[这那有共下几]$", re.sub("等一?下", "", before))
    )
    return clock_fragment(parse_integer(hour), minute, lacks_am_pm=hour[0] != "0", certain=certain)


PATTERNS = (
    DatePattern(
        "午 晨 早 晚 夜 班 学 工 睡 昼 晌 昏 黑 饭 起床",
        rf"(?:{'|'.join(_HAN_PARTS.values())})(?![茶好]|(?<=午)[饭餐])"
        rf"|[早晚](?=(?!一点){HAN_SMALL}[点:])|(?<=[一二三四五六日号夕])[早晚夜](?![饭餐会点些安宴自班市宵景一])",
        _han_part,
    ),
    DatePattern(
        "点",
        rf"(?<![{NUMERALS}第.:周期拜-])(1?\d|[一两三四五六七八九十])(?=[-~到至]{HAN_SMALL}点{_POINTS})",
        _han_range_start,
    ),
    DatePattern("早八", rf"早(八)(?![{NUMERALS}点时:])", _han_short_clock),
    DatePattern(
        "点 时",
        rf"(?:差(?P<short>一刻|{HAN_SMALL}分)|(?<![{NUMERALS}第.])|(?<=[周期拜初][一二三四五六七八九])|"
        r"(?<=双十[一二]))(?<![周期拜])"
        rf"(?P<hour>{HAN_SMALL}) ?(?P<mark>点|时(?![间候期代尚]))(?:差(?P<short_after>一刻|{HAN_SMALL}分?)|"
        rf"(?P<rest>钟|整(?!理)|多(?![喝吃买带])|半|[一三]刻|{HAN_SMALL}个字|过?{HAN_SMALL}分|\d\d(?!\d)"
        r"|[一二三四五]?十[一二三四五六七八九]?"
        rf"|零[一二三四五六七八九]|{_POINTS}(?![\d二三四五六七八九])))",
        _han_clock,
    ),
)
