"""Finding every stretch of a sentence that looks like time, whether or not the patterns can read it.

It is far broader than the patterns, and only has to notice: what it finds and nothing accounts for puts the reading
in doubt. So a new kind of phrase is a warning before it is ever a wrong time.
"""

import re
from collections.abc import Iterator
from functools import cache

from ..text.patterns import is_worth_trying
from .vocabulary import COUNTED_NOUN, MONTH_NAMES, NUMERALS, WEEKDAY_NAMES, Span, blank_spans

_UNIT = (
    r"(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|night|w(?:ee)?k(?:end)?|fortnight|mo(?:nth)?|mth|quarter|y(?:ea)?r"
    r"|sleep)s?"
)
_PERIOD = (
    rf"(?:{_UNIT}|term|semester|sprint|season|summer|winter|spring|autumn|fall|holidays?|hols|break|pay ?(?:day|check))"
)
_MANY = (
    r"(?:\d+(?:\.\d+)?|an?|one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|\w+ty|half(?: an?)?|few|couple"
    r"(?: of)?|several|some)"
)
_HOUR = r"(?:\d\d?(?:[:.h]?\d\d)?|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
# What may follow a time. Any other word is a noun that it describes: "the morning paper".
_ENDS = (
    r"(?= *(?:$|[^\sa-z0-9'%/-]|- |\d|(?:at|to|in|on|for|and|or|with|w|about|so|if|then|but|when|from|by|i|we|this"
    r"|next|every"
    r"|please|pls|before|after|until|remind|call|go|take|pay|is|re)\b))"
)
_ENGLISH = (
    r"(?!(?:birth|b|some|holi|every|may|hey|dooms|to)day)\w+day(?:s\b(?<!holidays))?(?! (?:roast|school|league|paper))",
    r"today|tonight|tues|thur?s?|weds|fri|t[mo]{1,3}r[orw]*|2(?:mor|moz|nite|night|day)\w*|noon|midday|midnight"
    r"|o'?clock|eo[dwmqyb]|eofy",
    r"(?:next|nxt|this|coming|following|every|each|alternate|every other|mid|early|late|later|(?:end|start|beginning"
    rf"|middle|rest) of(?: the)?)[ -]{_PERIOD}",
    rf"(?:in|within|after|every|another) (?:about |the next )?{_MANY}(?: more| or \w+|-\d+)? ?(?:\w+ )?{_UNIT}",
    rf"(?:{_MANY}|the) ?(?:\w+ )?{_UNIT} (?:before|after|later|from|early|earlier|prior|ahead|out|away|time"
    r"|in advance|notice)",
    r"(?:bi|semi)-?(?:week|month|annual)l?ly|(?:hourly|daily|nightly|weekly|fortnightly|monthly|quarterly|yearly"
    rf"|annually|everyday){_ENDS}",
    r"every (?:other|second|third|few|couple|\d+\w*|full moon)|(?:once|twice|thrice|\w+ times) (?:a|per|every"
    r"|each) \w+",
    r"\d{1,4}(?:[:.]\d\d)? ?(?:[ap]\.?m|ish)|(?<![:.])[0-2]?\d:[0-5][05](?!:\d)|\d\d?h\d\d|\d{4}-\d\d?-\d\d?"
    r"|\d\d?[/.-]\d\d?[/.-](?:20)?[23]\d",
    rf"(?<!look )(?<!looking )(?:at|@|around|until|till?) {_HOUR}{_ENDS}",
    rf"(?:half|quarter|five|ten|twenty|\d\d?) (?:past|after) {_HOUR}|quarter (?:to|till?|of) {_HOUR}",
    rf"(?:on|by|due|before|until|till|from|starting) (?:the )?(?:\d\d?(?:st|nd|rd|th)(?![ -]{COUNTED_NOUN})"
    rf"|\d\d?[/.-]\d\d?{_ENDS})",
    r"(?<!the )(?<!a )(?<!by )(?<!date )(?<!movie )(?<!game )(?<!quiz )(?:morning|afternoon|arvo|evening|night"
    rf"|overnight|dawn|dusk|sunrise|sunset)s?{_ENDS}",
    rf"(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)[a-z]{{0,6}}(?<!mark)(?<!marks)\.? ?\d\d?"
    rf"(?:st|nd|rd|th)?{_ENDS}",
    r"(?:in|by|before|until|till|during|of|early|mid|late)[ -](?:february|july|september|october|november|december"
    r"|feb|sept?|oct|nov|dec)",
    r"(?:on|at|by|before|after|until|till|during|over) (?:the |my |our )?(?:[\w']+ ){0,2}?"
    r"(?:day|eve|holidays?|hols|break|weekend|term|semester|vacation|birthday|anniversary|christmas|xmas|easter"
    r"|thanksgiving"
    rf"|ramadan|hanukk?ah|lent|advent|solstice|equinox|full moon|new years?){_ENDS}",
    rf"(?:january|february|july|september|october|november|december)(?:{_ENDS}| (?:the )?\w+(?:st|nd|rd|th))",
    rf"{_MANY} {_UNIT} post|(?<=in )\d/\d {_UNIT}|(?<=by )(?:chrissy|chrimbo|crimbo|(?:the )?end of \w+)",
    r"(?:within|top of|on) the hour|at \w+ time|from \d\d? ?(?:to|-|till?) ?\d\d?|q\d\d?h|[0-2]?\d:\d\d"
    r"(?::\d\d)?[ap]m?",
    r"(?:every|each) (?:january|february|march|april|may|june|july|august|\w+ber|shift|payday|time)",
    r"(?<=me )(?:a bit |well |just )?(?:beforehand|ahead|in advance|early|before(?= to |$))|(?:closer|nearer) "
    r"(?:to )?the (?:time|day|date)",
    r"(?<![/-])[123]?\d(?:st|nd|rd|th)(?= \x01)",
    r"(?:^|(?<=remind me ))\d\d?\.\d\d?(?= to )|alternat(?:e|ing)(?= *\x01)",
    r"(?:week|wk|w/c|cw) ?(?:of|commencing|beginning) \w+|(?:first|last|second|third) (?:week|weekend|half) of",
)
_HAN_NUMBER = f"[{NUMERALS}半几]+"
_CHINESE = (
    r"[今明后昨听][天日晚早朝年儿夜](?![童子气])(?<!以后天)(?<!之后.)(?<!然后.)(?<!最后.)(?<![说证聪文发小].{2})",
    r"(?<![老小给跟找问一两几])(?:周|星期|礼拜)[一二三四五六日天末中初1-7](?![次遍]|[程志])",
    r"(?<![一楼以线晚早马网路])[上下本这]下?个?(?:周|星期|礼拜|月|季度?|学期|年度)(?![报边围饼亮球刊薪租])",
    rf"(?<![第这那有共下几早晚快慢多少好差给{NUMERALS}.])(?!一点(?![半钟]))(?:{_HAN_NUMBER})点"
    r"(?!儿(?![子童科媳])|[点心水钱都也]|建议|意见|要求|想法|问题|原因|内容|东西|时间)",
    rf"(?<![第路街道巷弄院楼{NUMERALS}])(?![一二三]号)(?:{_HAN_NUMBER})号(?=$|[ ,。前之以早晚上中下要去交提开到截那])",
    rf"(?<![看读听{NUMERALS}])(?:{_HAN_NUMBER}|[正腊冬])月(?:份|[初中底末]|[上中下]旬|{_HAN_NUMBER}(?!次))",
    rf"{_HAN_NUMBER}[个多来]*(?:秒|分钟?|小时|钟头?|天|日|周|星期|礼拜|月|年|工作日)[左右以之过半]*(?:[后内]|前(?!的))",
    rf"(?:[过隔]|提[前早]|推[迟后]|延[后迟]|再等|倒数第?)个?{_HAN_NUMBER}个?(?:分钟?|小时|钟|天|日|周|星期|礼拜|月|年)",
    rf"(?<![看读听])(?:每|隔)[隔逢个]*(?:{_HAN_NUMBER})?个?(?:分钟|小时|天|日|晚|早|周|星期|礼拜|月|季|年|学期)"
    r"|(?<![递订运清账])[单双]数?[周日月号]|[大小]小?周(?=[一二三四五六])",
    rf"(?<![之以目从面提])前{_HAN_NUMBER}个?(?:分钟?|小时|钟头|星期|礼拜)|还[有剩差]{_HAN_NUMBER}个?[天周月]"
    r"|(?<=\x01)(?:[跟和及或、]|[二三四](?=[四五六]))[一二三四五六日](?![个起下些点件份位])",
    rf"(?<=\x01)(?:(?!一点){_HAN_NUMBER}点(?![心儿])|[二三四五六](?=[交去上开考做要都有值休]))",
    rf"{_HAN_NUMBER}个?(?:天|周|星期|礼拜|月|年|小时)[一1][次回]|(?<![\d.])\d\d?[./]\d\d?(?:开始|起|之?前|截止"
    rf"|到期|[号日])",
    r"逢[一二三四五六七八九十单双](?![年])",
    rf"连续{_HAN_NUMBER}个?(?:天|晚|周|星期|月)",
    r"[月年季](?:[初底末尾]|中(?![午国文]))|[上中下]旬|[农阴旧]历|闰.月|(?<![上读念升最当起])初[四五六七八九十]"
    r"|廿[一二三四五六七八九]",
    r"(?:[上中下晌正]午|[早晚]上|早晨|凌晨|清晨|傍晚|[半深午]夜|夜[里间]|黄昏|天[亮黑]|"
    r"(?<![\d一二三四五六七八九十看拍])日[出落]|早晚|早中晚|三餐)"
    r"(?![茶好饭餐])",
    r"(?:[假节]期|[寒暑长年连春]假|放假|开学|开工|开春|期[中末]|学期|生日|纪念日|发薪日?|发工资|[入出数][伏九]"
    r"|入[冬夏秋]|供暖"
    r"|[头初中末]伏|节)(?:那天|当天|[之以]?[前后]|期间|第.天|结束)"
    r"(?<![细环章季调关音情]节.)",
    r"(?:那|当|次|翌|隔|第[二三]|[前后头][一两])[天日晚]|前[夕夜]|工作日(?!内的|报|志)|休息日|双休|饭[前后]|(?<=\x01)"
    r"(?:生日|纪念日)|个把|提[前早]"
    r"(?=点?儿?(?:提醒|叫|通知|告诉|喊))|第.{1,2}周|[腊正]月间|[过等][些几阵段]",
)
_ENGLISH_CUES = (
    "0 1 2 3 4 5 6 7 8 9 day night nite morn noon arvo eve dawn dusk s"
    "un clock tue thu wed fri tm tom tor toor eo sec min hour hr week "
    "wk month mo mth quarter year yr sleep term semester sprint season summer winter spring autumn fall hol break pay "
    "ly every each once twice thrice time half past after till until two three four five six seven eight nine ten "
    "twelve jan feb jul sep oct nov dec ber vacation anniv mas easter thanks ramadan hanuk lent advent solst equinox "
    "moon altern before ahead advance w/c cw date chri crimbo end"
)
# Cues, a template, and the alternatives that go into it. Compiling them all takes longer than the rest of a reading, so
# only a text with one of the cues gets a pattern, and only of the alternatives that may match it.
PATTERNS = (
    (_ENGLISH_CUES.split(), r"(?<![a-z0-9_'])(?:{})(?![a-z0-9_])", _ENGLISH),
    (
        "天日晚早朝年儿夜周期拜月季点号秒分时钟旬历初廿午晨昏餐假学工春薪伏九节夕休些几阵段饭提二三四五六始起前止后逢",
        "{}",
        _CHINESE,
    ),
)
# With a time already read these add nothing. With none, they show that one was meant.
_VAGUE = (
    r"\b(?:later|soon|shortly|sometime|(?:after|before|when|once|until|as soon as) (?!all\b)[\w']+(?: [\w']+)?|"
    rf"(?<!for ){_MANY} ?(?:min(?:ute)?s?|h(?:ou)?rs?)(?=$| timer))\b"
    r"|回头|改天|到时候?|[^\x00-\x7f，。]{1,4}(?:[之以][前后](?!的)|的时候)"
)
# Beside a time that was read, these would change it.
_BESIDE = (
    r"[ ,(]*(?:(?:[a-z]+ ){1,2}time|[a-z]{1,2}[sd]t(?<!last)(?<!test)(?<!list)(?<!post)(?<!just)(?<!must)(?<!best)"
    r"(?<!rest)(?<!cost)(?<!host)(?<!past)(?<!fast)"
    rf"|(?:or|and|&) {_HOUR}{_ENDS}|{_HOUR}(?<![3-9]\d)(?<!\d{{3}}){_ENDS}|[ap]m|week|fortnight"
    r"|after next|(?:next|last) week"
    r"|two thousand and|twenty (?:twenty|thirty))\b"
)
_LEADING = (
    r"\b(?:every|each|past|til|(?:this|same|that) time|\d\d? ?[-–]"
    r"|\d\d? (?:before|after)|(?:moved|changed|rescheduled|switched) from|(?:eve|end|start|beginning|middle"
    r"|week|weekend"
    r"|day) of|(?:after|before) the (?:long|holiday)|(?:days?|weeks?|nights?) (?:before|after)"
    r"|(?<!for )(?<!of )(?:a (?:fortnight|month)|\d weeks)"
    r"|(?:first|second|1st|2nd) (?:and|&) (?:third|fourth|last|3rd|4th))(?: the)? $"
)
# Where no time of day was read, a number right after the day may be one: "sat 10 football".
_NUMBER_AFTER = (
    r"[ ,]+(?:at |from )?(?:1[0-2]|[1-9])(?:[:. ]?[0-5][05])?\b(?![ -](?:\w+s|min|hr|hour|day|week|month|year|km|k|x"
    r"|of|more|mile)\b|[%/])"
)
# So may numbers right before it: "7 30 tomorrow", "3 to 5 friday".
_NUMBERS_BEFORE = r"(?<![\w:./-])(?:1[0-2]|[1-9]) (?:to (?:1[0-2]|[1-9])|00|15|30|45)(?= $)"
_HOURS_OF_REPEAT = r"(?<![\w:./-])\d\d?-\d\d?(?= \x01)"
_HAN_AFTER = (
    "的?(?:[这那]个?时[候间]|差不多这|[前后]后?[一两]|[再又][过推]|往[前后]|[中旬底末头尾]$|开头|最后|倒数|第.节)"
)
_EXCEPT = (
    r"\b(?:except|excluding|but not|apart from|other than|skip(?:ping)?|unless it'?s|only (?:on|in|during))\b"
    r"(?: \w+)?|除了|除外|[节假]日不|跳过"
)
_OTHER_ZONE = r"(?:当地|那边|对方|他们|[\u4e00-\u9fff][国洲部岸区京黎敦约])的?时间|\b(?:their|his|her|your) time\b"
_SPELLED = (
    *WEEKDAY_NAMES,
    *MONTH_NAMES[:2],
    *MONTH_NAMES[8:],
    "tomorrow",
    "tonight",
    "weekend",
    "morning",
    "afternoon",
)
_NOT_TYPOS = (
    "mourning",
    "moaning",
    "mooring",
    "warning",
    "sundry",
    "sundae",
    "frida",
    "weakened",
    "forming",
    "norming",
)


def find_time_words(plain: str, read: list[Span], *, has_clock: bool, repeats: bool) -> list[Span]:
    """The stretches of a masked sentence that look like time, from left to right. `read` are those already read."""
    # What was read is hidden, so that a match cannot begin inside it and run over what was not.
    rest = blank_spans(plain, read, "\x01")
    patterns = [_EXCEPT] * repeats + [_OTHER_ZONE] * (has_clock and ("time" in rest or "时间" in rest))
    patterns += [_HOURS_OF_REPEAT] * (repeats and not has_clock)
    patterns = [*_build_patterns(rest), *(pattern for pattern in patterns if is_worth_trying(pattern, rest))]
    found = [match.span() for pattern in patterns for match in re.finditer(pattern, rest, re.ASCII)]
    has_hour = has_clock and any(re.search(r"\d|noon|clock|half|quarter", plain[start:end]) for start, end in read)
    found += [span for each in read for span in _find_beside(rest, each, has_clock, has_hour)]
    return _merge(sorted([*found, *_find_misspellings(rest)]))


def _build_patterns(text: str) -> Iterator[str]:
    for cues, template, alternatives in PATTERNS:
        is_cued = any(cue in text for cue in cues)
        if is_cued and (possible := [each for each in alternatives if is_worth_trying(each, text)]):
            yield template.format("|".join(possible))


def _find_beside(rest: str, read: Span, has_clock: bool, has_hour: bool) -> Iterator[Span]:
    """The words right before and after a stretch that would change what it means."""
    start, end = read
    found = [re.compile(_LEADING).search(rest, max(0, start - 24), start)] if rest[:start].strip() else []
    found += [] if has_hour else [re.compile(_NUMBERS_BEFORE).search(rest, max(0, start - 12), start)]
    if rest[end:].lstrip(" ,(")[:1].isascii() and rest[end:].strip():
        after = re.compile(_BESIDE, re.ASCII).match(rest, end)
        found += [after] if after and (has_clock or not after[0].endswith(("time", "st", "dt"))) else []
        found += [] if has_hour or not rest.isascii() else [re.compile(_NUMBER_AFTER).match(rest, end)]
    elif rest[end:]:
        found.append(re.compile(_HAN_AFTER).match(rest, end))
    for match in filter(None, found):
        yield match.end() - len(match[0].lstrip(" ,(")), match.start() + len(match[0].rstrip())


def find_vague_words(plain: str) -> list[Span]:
    """The stretches that speak of a time without naming one: "later", "after the match", 回头."""
    return [match.span() for match in re.finditer(_VAGUE, plain, re.ASCII)]


def _find_misspellings(text: str) -> Iterator[Span]:
    """Words that are one slip of the hand from a weekday, a month or "tomorrow"."""
    known = _spellings()
    for match in re.finditer("[a-z]{5,10}", text):
        word = match[0]
        is_right = word in _NOT_TYPOS or word.removesuffix("s") in known.values()
        if not is_right and any(known.get(each, " ")[0] == word[0] for each in _drop_each_letter(word)):
            yield match.span()


@cache
def _spellings() -> dict[str, str]:
    return {each: word.lower() for word in _SPELLED for each in _drop_each_letter(word.lower())}


def _drop_each_letter(word: str) -> list[str]:
    return [word, *(word[:index] + word[index + 1 :] for index in range(len(word)))]


def _merge(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in spans:
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
