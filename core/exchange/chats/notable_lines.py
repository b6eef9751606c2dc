"""Lines worth remembering, in English and Chinese: a move, an exam, a health matter, a dated plan, a birthday.

A wrong proposal costs the user more than a missed one, so a line needs a cue and must show no sign of doubt.
"""

import re
from dataclasses import dataclass
from datetime import date, datetime

from ...text.han import HAN, has_han
from ...when import find_named_day


@dataclass(frozen=True)
class NotableLine:
    """A sentence worth a note."""

    text: str
    topic: str
    """Such as `a move`: why it is proposed."""
    day: date | None


def _compile_any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_KIN = r"(?:m[ou]m|mother|dad|father|wife|husband|son|daughter|sister|brother|grand\w+|nan|aunt|uncle|partner)"

_ALLERGENS = r"(?:\w*nuts?|\w*fish|eggs?|dairy|milk|gluten|wheat|soy|sesame|prawns?|shrimp|penicillin|cats|dogs|bees?)"
_A_PLACE = r"(?-i:[A-Z])(?!\w+day\b|oom\b|eams\b|lack\b|lan\b|\w*(?:uary|ember|ober)\b)"
# A cue must end its phrase: 手术 and an exam are events, 手术室 and an exam timetable are things.
_ENDS = r"(?=[^\w]|$|[了啦啊呀咯哦在是定改\d]|时间|[一两三半几]个?[天周月年])"
_ENDS_EN = r"(?=$|[^\w ]| (?:is|are|was|on|at|in|next|this|last|to\w+|starts?|for|with|and|so|but|\w+day|\w+ly)\b)"

# Each topic: what is news in itself, then what is news only with a day ahead.
_TOPICS = {
    "a health matter": (
        _compile_any(
            r"\b(?:(?:having|had|have|getting|needs?|my|for) (?:\w+ )?surgery|surgery (?:is|went|on))\b",
            rf"\b(?:diagnosed with|chemo\w*|biopsy|hospitali[sz]ed|allergic to {_ALLERGENS})\b",
            rf"(?:\bI'm|\bI've been|\b{_KIN}(?:'s| is)) (?:back |still )?in (?:the )?hospital\b(?! car)",
            r"\b(?:broken?|sprained|fractured|tore) (?:my|his|her) (?:arm|leg|wrist|ankle|foot|hip|knee|ribs?|ACL)\b",
            rf"(?:手术|住院|出院){_ENDS}|确诊|化疗|骨折|活检|做理疗|心脏支架",
            r"(?:芒果|花生|海鲜|坚果|虾|蟹|鸡蛋|牛奶|酒精|花粉|青霉素|头孢)过敏|查出.{0,8}(?:病|瘤|癌|结节|结石|炎)",
        ),
        _compile_any(
            rf"\b(?:an?|my|the) (?:\w+ )?(?:operation|check-?up|scan|MRI|dentist|physio|blood tests?){_ENDS_EN}",
            r"\b(?:surgery|wisdom teeth|(?:doctor|hospital)(?:'s)? appointment)\b",
            rf"(?:复查|复诊|体检|产检){_ENDS}|拔牙|拔智齿|看病|看医生|去医院|胃镜|肠镜|核磁",
        ),
    ),
    "a move": (
        _compile_any(
            rf"\b(?:moving|relocat\w+|moved back) (?:back |over )?to {_A_PLACE}|\bwe move to {_A_PLACE}",
            rf"\bmoved to {_A_PLACE}\w+(?=$|[.!,]| (?:in|last)\b)",
            r"\bmov(?:ing|ed) (?:house|abroad|in with|in together|(?:in)?to \w+ new (?:flat|house|place|apartment))",
            rf"\b(?:bought|buying) (?:a|our first) (?:house|flat|apartment){_ENDS_EN}",
            rf"搬家{_ENDS}|搬新家|乔迁|买房了|移民去",
            r"(?:^|我们?|家|[月年周底初号日天要]|准备|打算)搬[到去回](?!.{0,3}(?:楼|车|门|阳台|客厅|房间|桌|仓库|边|来))",
        ),
        _compile_any(
            r"\b(?:we|I)(?:'re|'m| are| am)? mov(?:e|ing)(?: out| in)? (?:on|in|next|this|tomorrow|at the end)\b",
            r"\bget the keys\b|调[到去].{2,4}(?:公司|工作)",
        ),
    ),
    "an exam or interview": (
        _compile_any(
            r"\b(?:passed|failed) (?:my|the) (?:\w+ ){0,2}(?:exams?|driving test|viva|boards|finals)\b",
            r"考上.{0,8}了|被.{1,12}录取|(?:答辩|面试|考试|科目[二三四]|雅思|托福)通?过了|[要在](?:准备)?考[研公博]",
        ),
        _compile_any(
            rf"\b(?:an?|my|the|got|have|sitting) (?:\w+ ){{0,2}}(?:exams?|finals|viva|interview|audition){_ENDS_EN}",
            r"^(?:\w+ )?(?:exams?|finals|interview)\b|\b(?:driving test|(?:thesis|PhD) defen[cs]e|IELTS|TOEFL|GRE)\b",
            rf"(?:考试|面试|答辩|笔试|复试){_ENDS}",
            r"考研|高考|中考|雅思|托福|路考|科目[一二三四]|考驾照|期末考",
        ),
    ),
    "big news": (
        _compile_any(
            r"\b(?:getting (?:married|divorced)|got (?:married|engaged|promoted|laid off|the job(?! done)))\b",
            rf"(?:\bI'm|\bwe're|\bis|'s) pregnant\b|\b(?:expecting|having|had) (?:a|our \w+) baby{_ENDS_EN}",
            rf"\b{_KIN} (?:\w+ )?(?:passed away|died|had a (?:stroke|heart attack))\b",
            r"\b(?:(?:quit|lost) my job|handed in my notice|(?:start\w*|got) (?:a|my|the) new job)\b",
            r"要结婚|结婚了|领证|订婚|怀孕|预产期|生了个(?:儿|女|男)|辞职了|离职了|被裁|升职了|换工作了|去世|过世",
            r"拿到.{0,8}offer",
        ),
        _compile_any(
            r"\b(?:(?:my|our|the) (?:\w+'s )?(?:wedding|graduation|funeral)|graduat(?:e|ing)|baby is due|retiring)\b",
            rf"(?:婚礼|结婚|入职|离职){_ENDS}|毕业典礼|退休|开业",
        ),
    ),
    "a plan": (
        _compile_any(r"(?!)"),
        _compile_any(
            rf"\b(?:fly(?:ing)?|travell?ing) (?:back |out )?to {_A_PLACE}",
            rf"\b(?:off to|leaving for) {_A_PLACE}\w+ (?:next (?:week|month)|in )",
            rf"\bgoing (?:back )?to {_A_PLACE}[\w ]+ for (?:an? |\w+ )(?:day|week|month|year)s?\b",
            rf"\b(?:running (?:\w+ ){{1,3}}marathon|(?:holiday in|vacation in|trip to) {_A_PLACE})",
            rf"(?:出差|旅游|旅行|回国|出国|回老家|留学|读[研博]|马拉松|半马){_ENDS}",
        ),
    ),
}
_CUE = _compile_any(*(pattern.pattern for patterns in _TOPICS.values() for pattern in patterns))
_SENTENCE = re.compile(r"(?:[^.!?。！？\n]|\.(?=\S))+[.!?。！？]*")
_UNCERTAIN = _compile_any(
    r"[?？]|https?:|www\.|[吗么呢吧][。！!\s]*$|是不是|有没有|要不要|怎么|什么时候|哪天",
    r"^(?:are|did|do|does|is|when|how|what|where|who|why|will|have you|can|could|would|should)\b",
    r"\b(?:if|wish|maybe|might|imagine|would|almost|nearly|dream\w*|kidding|joking|not|never|no|cancell?ed)\b|n't\b",
    r"\b(?:good luck|congrat\w*|hope|watch\w*|read|movie|film|episode|podcast|article|the news|game|character)\b",
    r"\b(?:years ago|last year|as a kid|used to|meeting|discount|unsubscribe|lol|haha\w*|lmao)\b|% off",
    r"如果|要是|假如|万一|可能|也许|想|简直|再说|差点|梦[见到]|开玩笑|取消|听说|据说",
    r"不(?:用|想|打算|去|搬|考|是|会|需要)|没有?(?:去|搬|考|做|住)",
    r"祝|加油|恭喜|记得|别忘|电视剧|电影|新闻|小说|游戏|主角|视频|去年|小时候|年前|当年|优惠|退订|链接|转发|点击",
)
_SOMEONE_ELSE = _compile_any(
    r"\b(?:your?|you're|u|ur|he|she|they|someone|people|everyone)\b",
    r"\b(?:my|our) (?:boss|neighbou?r|colleague|coworker|friend|cat|dog|car|laptop|phone)s?\b",
    r"[你您他她]|同事|邻居|老板|朋友|同学|别人|有人|人家|明星|那个|这个(?!月|周|星期)|[猫狗]",
)
# All that may stand before a Chinese cue in its clause: the sender or their family, a time, small words, a place.
_OWN_OPENING = re.compile(
    r"(?:我们(?![组班公部学单])|我的?|家里?|[爸妈爷奶姥哥姐弟妹]|外[公婆]|老[公婆]|儿子|女儿|孩子|宝宝"
    r"|[\d一二三四五六七八九十今明后昨前上下这本大年月周日号天早晚午底初末点半个\s]|星期|礼拜|最近|马上|突然|终于|已经|打算|准备|决定"
    r"|[刚就要得又还也才有对]|体检|论文|毕业){0,30}"
    rf"(?:[去到在回做办考跑把被装].{{0,5}}|[{HAN}]{{0,2}}(?=住院|手术))?"
)
_OWN = _compile_any(
    rf"\b(?:I|we|my|our)\b|^{_KIN}\b|^(?:\w+ing|got|passed|failed|just|off|broke|finally|moved)\b",
    r"^(?:the )?(?:\w+ ){0,2}(?:exams?|interview|surgery|operation|wedding|viva|scan|check-?up|finals|defen[cs]e)\b",
)

_GREETING = _compile_any(r"\bhappy (?:\d+\w\w )?b(?:irth)?day\b|生日快乐|生日快樂")
_MISTIMED = _compile_any(
    r"belated|late\b|early|advance|tomorrow|yesterday|missed|forgot",
    rf"\bto (?!you\b)|\byour\b|\btell\b|\bsay\b|\b{_KIN}\b",
    r"迟|补|晚了|提前|预祝|明天|昨天|忘|替我|代我|帮我|妈|爸|儿子|女儿|宝宝|阿姨|叔叔|[他她]|也",
)
_OWN_BIRTHDAY = _compile_any(
    r"\bmy b(?:irth)?day(?:'s| is)\b|\b(?:it's|is) my b(?:irth)?day\b(?! party)", r"我的?生日(?!会|派对|礼物)|我过生日"
)
_VAGUE = _compile_any(
    r"\b(?:week|month|weekend|soon|in [a-z]+)\b",
    r"农历|阴历|[下这上]个?月(?!\d)|[下这上]周(?![一二三四五六日天])|月[底初中份]",
)


def find_notable(text: str, said_at: datetime | None) -> NotableLine | None:
    """The sentence of the other person's message that is worth a note, if any. `said_at` is None if unknown."""
    if not _CUE.search(text):
        return None
    for sentence in map(str.strip, _SENTENCE.findall(text)):
        plain = sentence.replace("’", "'")
        cue = _CUE.search(plain)
        if not cue or _UNCERTAIN.search(plain) or not _is_about_sender(plain, cue):
            continue
        day = find_named_day(plain, said_at) if said_at else None
        ahead = bool(day and said_at and day > said_at.date())
        for topic, (news, with_a_day) in _TOPICS.items():
            if news.search(plain) or (ahead and with_a_day.search(plain)):
                return NotableLine(sentence, topic, day if ahead else None)
    return None


def _is_about_sender(sentence: str, cue: re.Match[str]) -> bool:
    """Whether the sentence is about the sender or their family. Chinese leaves that subject out."""
    if _SOMEONE_ELSE.search(sentence, 0, cue.end()):
        return False
    if has_han(sentence):
        clause = max(sentence.rfind(mark, 0, cue.start()) for mark in "，,；;：:") + 1
        opening = _OWN_OPENING.match(sentence, clause)
        return len(sentence) >= 4 and opening is not None and opening.end() >= cue.start()
    return bool(_OWN.search(sentence)) and not re.search(r"\byour\b", sentence)


def find_birthday(text: str, said_at: datetime, *, mine: bool) -> date | None:
    """The other person's birthday, if they name its day or the user greets them on it."""
    text = text.replace("’", "'")
    if mine:
        return said_at.date() if _GREETING.search(text) and not _MISTIMED.search(text) else None
    for sentence in _SENTENCE.findall(text):
        if _OWN_BIRTHDAY.search(sentence) and not _UNCERTAIN.search(sentence) and not _VAGUE.search(sentence):
            return find_named_day(sentence, said_at)
    return None
