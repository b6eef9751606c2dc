"""What a date phrase does in its sentence: it is the time, a deadline, the subject, or no date at all."""

import re

from .english_words import CLAUSE_END
from .fragments import DatePhrase, names_day

# The small words that tie a phrase into its sentence, and leave the title with it.
LEAD = (
    r"(?:(?<![a-z0-9'-])(?:(?:some ?time |due |no later than )?(?:(?:on|at|by|in|before|b4|around|over|during)"
    r"(?: the)?|at (?:about|around|like))|due|some ?time|no later than) +|@ ?|~"
    r"|(?<![现正存实])(?:赶?在)|最[晚迟]|大[概约])$"
)
TRAIL = r"(?:前后(?![一两])|[之以]?前(?![往台端面进])|左右|的时候|期间| sharp\b| at the latest\b| ish\b)?"
REQUEST = r"(?:\b(?:remind|ping|nudge|alert|wake|warn) me(?: up)?|提醒我?|题醒我|叫我|喊我|通知我)"
_TOPIC = r"\b(?:for|(?<!at )about|abt|from|since|of|until|till|re)(?: the)? +$"
_BY = (
    r"(?:\b(?:by|before|b4|due(?: on| by| date)?|no later than|deadline(?: is)?)(?: the)?:? |截止(?:到|日期)?是?:?"
    r"|最[晚迟]|赶在|deadline是)$"
)
_HAN_BY = r" ?(?:[之以]?前(?![往台端面进后])|截止|为止|到期|deadline)"
_RANGE_GAP = r" ?(?:[-–—~]|to|until|till?|thru|through|[到至]) ?(?:the )?"
_TAKES_OBJECT = ("把", "做好", "做完", "写完", "整理")
_NAMELIKE = "jan|mar(?:ch)?|apr(?:il)?|may|june?|aug(?:ust)?"
# What a festival or a season describes when it is no time.
_HAN_NOUN = (
    "的|礼[物品盒]|晚会|联欢|红包|钱|活动|方案|[机车]票|手抄报|海报|贺卡|祝福|装饰|[树歌]|(?:假期?)?安排|月饼|粽子|值班"
    "|福利|促销|文案"
    "|快乐|作业|衣服|攻略|计划|总结|报[告表]|数据|预算|目标|业绩|[粥饭]|档"
)
_THEN_VERB = (
    r" (?:book|bring|buy|call|check|do|drive|get|go|leave|look|make|meet|order|pay|pick|put|ring|see|send|start|take"
    r"|text|visit) "
)
_FRACTION = (
    r" ?(?:of|cups?|c|tsp|tbsp|inch|in|lbs?|oz|miles?|price|off|size|full|done|gal\w*|[杯勺个斤碗寸的])(?![a-z])"
)
_NOT_SHORT_DAY = {
    "sat": (
        r"(?:\b(?:i|we|he|she|they|who|just|the|has|had|have) )\0|\0 (?:down|nav|next|there|prep|score|exam|test|math)"
    ),
    "sun": (
        r"(?:\b(?:the|a|some|of|in|no|mr|ms|dr) )\0|\0 ?(?:cream|screen|hat|lotion|block|glasses|shade|room|tzu|dried"
        r"|is|salut|lamp|loung|life|valley|belt|bed|roof|dress|visor|flower|micro|tan)"
    ),
    "wed": r"(?:\b(?:to|get|got|newly) )\0",
    "mon": r"c'\0|\0 (?:ami|cheri|dieu)",
}


def is_time(plain: str, phrase: DatePhrase) -> bool:
    """Whether a phrase in something to be done is a day or a time. More is taken here than in a note."""
    fragment, words = phrase.fragment, plain[phrase.start : phrase.end]
    before, after = plain[max(0, phrase.start - 24) : phrase.start], plain[phrase.end : phrase.end + 16]
    if fragment.error or not (names_day(fragment) or fragment.clock or fragment.part):
        return False
    if fragment.kind == "festival" and before.endswith(("last ", "去年")):
        return False
    if words.endswith("内") and after.startswith("的"):
        return False
    if re.fullmatch(r"\d\d?[/.-]\d\d?", words):
        is_amount = re.match(_FRACTION, after) or re.search(
            r"\b(?:size|flat|apt|add|is|scored?|got|costs? by|ch|pages?|v|ios|python|gpa) $|[到至成上过达于破]$", before
        )
        return (
            (not is_amount or after.startswith(("截止", "为止")))
            and words != "24/7"
            and bool(
                re.match(CLAUSE_END, after)
                or not before
                or is_requested(plain, phrase)
                or has_date_context(plain, phrase)
            )
        )
    if fragment.certain or (has_date_context(plain, phrase) and not re.match(_HAN_NOUN, after)):
        return True
    return (_is_english_time if words.isascii() else _is_chinese_time)(plain, phrase, before, after)


def _is_chinese_time(plain: str, phrase: DatePhrase, before: str, after: str) -> bool:
    """Whether an uncertain phrase is a time: it opens a clause or stands with 提醒我, and describes no noun."""
    fragment, words = phrase.fragment, plain[phrase.start : phrase.end]
    opens = bool(re.fullmatch(rf"(?:.*(?:{REQUEST}|[,:;。]|[^ -~] |记得|别忘了)|我们?要?|争取)? ?在?", before))
    if fragment.instant:
        return words[0] in "等待过一稍晚迟"
    if not names_day(fragment):
        return is_requested(plain, phrase) or (words in ("下班", "放工", "放学", "午休", "一早") and opens)
    is_object = re.search("[买订抢看读听写做过备论问的]$", before)
    stands_free = opens or (fragment.kind == "festival" and not is_object)
    is_described = re.match(_HAN_NOUN, after) or words.endswith(("日", "号"))
    return (stands_free and not is_described) or is_requested(plain, phrase)


def _is_english_time(plain: str, phrase: DatePhrase, before: str, after: str) -> bool:
    """Whether an uncertain phrase is a time: "football sat", but not "sat down" or "Christmas presents"."""
    fragment, words = phrase.fragment, plain[phrase.start : phrase.end]
    closes = bool(re.match(CLAUSE_END, after))
    if fragment.instant:
        return words.startswith("in ")
    if words in _NOT_SHORT_DAY:
        return not re.search(_NOT_SHORT_DAY[words], f"{before}\0{after}")
    if fragment.weekday is not None:
        return not re.search(r"\b(?:a|the) $", before)
    if fragment.kind == "month-day":
        return not re.search(r"\b(?:his|her|my|your|our|their|came|finished|placed|is|\w+'s) $", before) and (
            bool(re.search(r"\d", words)) or bool(re.search(r"\b(?:on|by|before|due) $", before))
        )
    if fragment.kind == "festival" and words in ("valentine's", "new year's") and not closes:
        return False
    if fragment.kind == "festival" or words.endswith(("weekend", "wknd")):
        # "Boxing day ring Gran", "fun run Easter Monday meet at 10"
        opens = (not before or words.endswith("day")) and re.match(_THEN_VERB, after)
        return (closes and not words.startswith("the ")) or bool(opens) or is_requested(plain, phrase)
    if fragment.length > 10:
        is_led = re.search(r"\b(?:in|by|before|during|over|around)(?: the)? $", before)
        return closes and bool(
            is_led or (re.fullmatch("[a-z]+", words) and not fragment.kind and not re.fullmatch(_NAMELIKE, words))
        )
    if fragment.kind == "date":  # "march 3 miles", but "jan 12 dentist"
        return not re.match(r" (?:\w+s|km|k|be|have)\b", after) and not re.search(
            r"\b(?:give|you|i|we|tell|pay|owe) $", before
        )
    return bool(fragment.clock) and words.isalpha() and words.startswith(("noon", "mid")) and (closes or not before)


def has_date_context(plain: str, phrase: DatePhrase) -> bool:
    """Whether the words around a doubtful phrase make it a date: "on sat", "at Christmas", 春节前."""
    words, before = plain[phrase.start : phrase.end], plain[max(0, phrase.start - 12) : phrase.start]
    after = plain[phrase.end : phrase.end + 12]
    if not words.isascii():
        return (
            names_day(phrase.fragment)
            and not phrase.fragment.instant
            and bool(re.match("[之以]?前|[要去回来见]", after) or words.endswith("那天"))
        )
    if phrase.fragment.instant or not (names_day(phrase.fragment) or phrase.fragment.clock):
        return False
    if re.match(r"'s| (?:sun|cream|nav|of)\b", after):
        return False
    if phrase.fragment.weekday is not None:
        return bool(re.search(r"\b(?:on|by|before|until|due) $", before))
    if re.fullmatch("[a-z]{3,9}", words) and re.match("jan|mar|apr|may|jun|aug", words):
        return bool(re.search(r"\b(?:by|before|until|since) $", before))
    lead = r"\b(?:on|by|before|until|due) $" if words[-1].isdecimal() and not phrase.fragment.clock else LEAD
    return bool(re.search(lead, before)) and (
        bool(re.search(r"\d(?:st|nd|rd|th)?$", words)) or not re.match(r" (?!at|to|with|and|for|in)\w", after)
    )


def is_topic(plain: str, phrase: DatePhrase) -> bool:
    """Whether the sentence is about the phrase: "a table for Friday", 周五的票. It is the time only if no other is."""
    before, after = plain[max(0, phrase.start - 12) : phrase.start], plain[phrase.end : phrase.end + 16]
    describes = re.search(r"\b(?:the|my|our|his|her|their) $", before) and not (
        re.match(CLAUSE_END, after) or is_requested(plain, phrase)
    )
    return bool(
        re.search(_TOPIC, before)
        or re.match("的(?!时候)|'s", after)
        or (before.endswith(_TAKES_OBJECT) and (phrase.fragment.length > 1 or phrase.fragment.kind == "festival"))
        or (describes and phrase.fragment.kind != "month-day")
    )


def may_be_title(plain: str, phrase: DatePhrase) -> bool:
    """Whether the phrase may be a film or a book: "watch 28 days later"."""
    is_object = re.search(r"\b(?:(?:re)?watch|see|read|stream|rent|download|listen to) $", plain[: phrase.start][-12:])
    return bool(is_object and re.search(r"later$|^the day after|^\w+day night$", plain[phrase.start : phrase.end]))


def may_be_label(plain: str, phrase: DatePhrase) -> bool:
    """Whether a number with 号 may say which thing is meant, as the object of a verb: 修2号烤箱."""
    is_object = re.search("[修买换用拿取洗擦去到在看开关选坐找查把的]$", plain[: phrase.start])
    is_bare = re.fullmatch(r"(?:\d\d?|[一二三四五六七八九十]+)号", plain[phrase.start : phrase.end])
    return bool(
        is_object and is_bare and re.match("(?![前之以上中下早晚那当要去交提到截的])[^ -~。]", plain[phrase.end :])
    )


def is_requested(plain: str, phrase: DatePhrase) -> bool:
    """Whether the phrase stands with "remind me" or 提醒我, which makes it the time among several."""
    before, after = plain[max(0, phrase.start - 24) : phrase.start], plain[phrase.end : phrase.end + 16]
    if re.match(rf" ?(?:记得|再)?{REQUEST}(?! (?:on|at|in|the|\d))", after):
        return True
    return bool(re.search(rf"{REQUEST} ?(?:(?:on|at|in|by|around)(?: the)? |在)?$", before))


def find_deadline_word(plain: str, phrase: DatePhrase) -> str:
    """`by`, `before` or `前` if the phrase is worded as a deadline; else empty."""
    lead = re.search(_BY, plain[max(0, phrase.start - 20) : phrase.start])
    trail = re.match(_HAN_BY, plain[phrase.end : phrase.end + 10])
    if lead and lead[0].startswith("before"):
        return "before"
    if trail and trail[0].endswith("前"):
        return "前"
    return "by" if lead or trail or phrase.fragment.kind == "deadline" else ""


def ends_range(plain: str, first: tuple[int, int], start: int) -> bool:
    """Whether what begins at `start` is the other end of the span `first`: "Monday to Friday", 3点到5点."""
    gap = plain[first[1] : start]
    is_between = gap == " and " and "between" in plain[max(0, first[0] - 8) : first[1]]
    return first[1] <= start and (is_between or bool(re.fullmatch(_RANGE_GAP, gap)))
