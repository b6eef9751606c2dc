"""What a note is about, and whether that may be brought up. In any doubt, it may not."""

import re
from typing import Literal, NamedTuple

from ...text.han import has_han
from ...text.strings import fold
from ..kin import CHINESE_ELDERS, CHINESE_KIN, ENGLISH_KIN, SURNAMES
from ..records import Note, Person
from .topics import PASTIMES, TOPICS, OpenerTopic

_NOTE_CHARS = 600

_THINGS = "".join(
    f"(?<!{word} )" for word in ("nearly", "almost", "phone", "battery", "laptop", "car", "boiler", "plant")
)
_LOVED_ONE = rf"(?:{ENGLISH_KIN}|dog|cat)"
_DEATH = re.compile(
    rf"{_THINGS}\bdied\b(?! laughing| down)|\blost (?:his|her|their|my|our) {_LOVED_ONE}\b"
    r"|\b(?:passed away|funeral|bereave\w*|griev\w+|widowed|memorial service|death of|suicide|killed (?:him|her)self"
    r"|was killed|rip(?![ -]off))\b"
    rf"|\b{_LOVED_ONE}(?:'s (?:death|passing)| is dead| (?:was )?put (?:down|to sleep)"
    r"| (?:(?:has |just )?passed|is gone|didn't make it)(?= *$|[,.;]| last| on| in | this| yes))"
    r"|[去过离辞]世|[病仙]逝|逝世|病故|身故|亡故|夭折|往生|过咗?身|[葬丧]礼|丧[事父母偶]|奔丧|追悼|告别式|出殡|头七"
    r"|白事|安乐死|自杀|遇难"
    rf"|(?:{CHINESE_ELDERS}|老[爷太]子?|老[伴公婆]|丈夫|妻子|[猫狗]).{{0,6}}"
    r"(?:走[了咗]|走的$|没了|不在了|死了|因病离开|没挺过)(?![一两几\d]|.{0,3}[回去])"
)
_LONG_AGO = re.compile(
    r"\byears ago\b|\b(?:in|since) (?:19|20[012])\d|\bas a (?:kid|child)|\bused to\b|年前(?![去就要])|小时候|当年|前年"
    r"|以前|曾经"
)
# What the user thinks, was told by others or must keep quiet: even a question about it would give that away.
_PRIVATE = re.compile(
    r"\b(?:secret\w*|surprise|confiden\w+|private\w*|between us|rumou?r\w*|gossip|apparently|supposedly|allegedly"
    r"|suspect\w*|heard|overheard|according to|via|found out from|i (?:think|guess|bet|reckon|doubt|wonder)|seems?"
    r"|probably|(?:not|n't|never) (?:to )?(?:tell|told|mention|ask|bring|say|know|public|announc|want to talk"
    r"|supposed)\w*|dont (?:tell|ask|mention)|keep (?:it|this) (?:quiet|to)|nobody knows|no one knows|touchy|sensitive"
    r"|avoid|owes?|owed|borrow\w*|lent|lied?|liar|lying|unreliable|flaky|annoying|boring|rude|selfish|arrogant|idiot"
    r"|jerk|creep\w*|brag\w*|fak(?:e|ing)|excuse|claims?|pretend\w*|cheat\w*|affair|argu(?:ed|ment)|fell out|fight"
    r"|angry|upset with|awkward|ivf|abortion|rehab|arrested|prison|(?:plastic|cosmetic) surgery|nose job|vasectomy"
    r"|scam)\b|n't (?:tell|told|mention|ask|bring|say|know|want to talk)"
    r"|听说|据说|听.{1,6}[说讲]|传[言闻]|八卦|好像|似乎|疑似|怀疑|估计|我[猜觉看]|保密|秘密|惊喜|私下|偷偷|悄悄|瞒"
    r"|不知道|没公开|还没(?:说|告诉|跟)|(?:别|不要|不能|不想|不让|莫|唔好).{0,6}(?:[说提问讲]|告诉|知道|声张)|不靠谱"
    r"|靠不住|借[钱我了]|欠|不还|骗|撒谎|吹牛|炫耀|借口|装病|装的|吸毒|酗酒|赌|小气|抠门|讨厌|烦人|人品|虚伪|自私|势利"
    r"|小心|提防|少来往|出轨|小三|外遇|吵[架了]|闹[翻掰僵]|翻脸|拉黑|生我的?气|试管|打胎|人流|整[容形]|双眼皮|隆[胸鼻]"
    r"|不孕|备孕|被坑|痔|坐牢|被抓"
)
_HEARSAY = re.compile(
    r"\b(?!(?:she|he|they|doctors?|doc)\b)(\w+) (?:told me|says|said|tells me|mentioned)\b|^(\w{2,3}?)(?:说|告诉我)"
)
_HARDSHIP = re.compile(
    r"\b(?:divorc\w+|separat(?:ed|ing)|br(?:oke|eak|eaking)[ -]?up|split(?:ting)? up|dumped|left (?:him|her)"
    r"|(?:wife|husband|partner) left|laid off|layoffs?|redundan\w+|fired|sacked|let go|lost (?:\w+ job|the baby)"
    r"|unemployed|bankrupt\w*|in debt|evicted|miscarr\w+|stillb\w+|depress\w+|anxiety|panic attacks?"
    r"|burn(?:ed|t)? ?out|(?:hard|rough|tough) (?:time|patch)|struggling|lonely|lawsuit|car crash|defect|accident"
    r"|burgled)\b"
    r"|离婚|分居|分手|失恋|被裁|裁员|失业|被[辞开炒]|资遣|破产|倒闭|负债|流产|胎停|没保住|(?:孩子|宝宝)没了|[抑忧]郁"
    r"|焦虑|心情不好|崩溃|官司|车祸|创业失败"
)
_SETBACK = re.compile(
    r"\b(?:cancell?ed|called off|fell through|postponed|on hold|fail(?:ed|s)|rejected|turned (?:\w+ )?down|no longer"
    r"|after all|went (?:badly|wrong)|bombed|flunked|didn'?t (?:get|pass|go)|did not|is off|pulled out|gave up"
    r"|dropped out|hates?|terribl[ey]|awful|disaster|regrets?|expelled)\b"
    r"|取消|推迟|延期|黄了|泡汤|没[过考成戏去上拿]|未通过|挂[了科]|落榜|失败|被拒|[考搞]砸|不[去搬考结做]了|退婚|放弃"
    r"|后悔|退学|考得?[不很太][好差]"
)
_DOUBT = re.compile(
    r"\b(?:not|no|never|if|maybe|might|may (?:be|have|need)|would|wants?|wish\w*|hop(?:es|ing)|thinking (?:of|about)"
    r"|considering|dream\w*|almost|nearly|needs? to|should|jok\w+|lol|haha\w*|watch\w+|read(?:ing)?|film|movie|book"
    r"|podcast|research\w*|stud(?:ies|ying) \w+ at|works? (?:in|at|on|as)|teach\w*|marking|grading|organi[sz]\w+"
    r"|photograph\w+|nurse|surgeon|help(?:ed|ing|s)|last year)\b|n't\b|\?"
    r"|[不没未别](?![太好错舒着])|想|如果|要是|可能|也许|考虑|犹豫|差点|梦|玩笑|哈哈|得[我要]|电[影视]|小说|研究(?!生)"
    r"|监考|医院工作|护士|帮|参加|去年|吗|催"
)
_OUTSIDER = re.compile(
    r"\b(?:friend|colleague|coworker|boss|manager|neighbou?r|flatmate|roommate|client|student|patient|ex|someone|team"
    r"|company|office)s?\b"
    r"|同事|同学|(?<![男女])朋友|闺蜜|室友|邻居|隔壁|老板|领导|客户|学生|病人|别人|有人|人家|前[任妻夫]"
    r"|公司(?=[要搬在下])|办公室"
)
_NAMED = re.compile(r"\b([A-Z][a-z]+)(?:['’]s\b| (?:is|has|had|was|got|will|just)\b)")
_NOT_NAMES = re.compile(rf"s?he|it|that|there|this|and|but|has|have|finally|\w+day|{ENGLISH_KIN}")
_KIN = re.compile(rf"\b(?P<en>{ENGLISH_KIN}|baby|dog|cat)s?\b|(?P<whose>[你您]\w{{0,2}}?)?(?P<zh>{CHINESE_KIN}|[猫狗])")
_ACCOMPANIED = re.compile(r"(?:\b(?:with|and|visit\w*|see|taking) (?:\w+ )?|[带和跟陪与同]着?[我他她]?)$")
# All that may stand before a Chinese cue in its clause, if the note is about the person: times and small words.
_OWN_OPENING = re.compile(
    r"(?:[我他她]们?|自己|家里?|[\d一二两三四五六七八九十今明后昨前上下这本大年月周日号天早晚午底初末中旬点半个\s]"
    r"|星期|礼拜|最近|现在|马上|突然|终于|已经|打算|准备|决定|计划|正式|一直|经常|春节|国庆|过完?年|[暑寒]假"
    r"|[说刚就要将得又还也才有了的很总正快会])*+(?:[去到在回做办考跑把被带和跟陪查患动提请].{0,12}|(?![老小阿])"
    rf"[^{SURNAMES}]{{0,2}})"
)
_USER_SPEAKS = re.compile(r"\b(?:i|i'm|im|my|we|our|me)\b|我")
_SPOKEN_TO = re.compile(r"\b(?:you|your|u|ur)\b|[你您]")
_DONE = re.compile(
    r"\b(?:had|moved|started|got married|back from|went|finished|retired|ran|after|recovering|last (?:week|month)"
    r"|yesterday)\b"
    r"|上个?(?:周|月|星期|礼拜)|昨天|前天|刚|已经|[做动考搬跑]完|[做动]了|回来了"
)
_SETTLED = re.compile(
    r"\b(?:passed|clear|all fine|recovered|went (?:ok|well|fine)|submitted)\b|考上|考过|通过|过了|录取|没事|正常|痊愈"
    r"|康复了"
)
_SPOKEN = {
    "爸": "爸爸",
    "妈": "妈妈",
    "爹": "爸爸",
    "老汉": "爸爸",
    "老豆": "爸爸",
    "娃": "孩子",
    "娃娃": "孩子",
    "老婆": "太太",
}


class NoteSubject(NamedTuple):
    """What may be done with a note."""

    kind: Literal["topic", "relative", "pastime", "death", "hardship", "private", "none"]
    """After a `private` note, an older one is not brought up either."""
    topic: OpenerTopic | None = None
    words: tuple[str, str] = ("", "")
    """The relative or the pastime, in English and in Chinese. A relative has only the note's language."""
    is_done: bool = False
    """Whether the note speaks of it as past."""


def read_subject(note: Note, person: Person) -> NoteSubject:
    """The subject of one of `person`'s notes."""
    written = note.text[:_NOTE_CHARS].replace("’", "'")
    names = {part for name in (person.plain_name, person.call, *person.aliases) for part in (name, *name.split())}
    for name in sorted(filter(None, names), key=len, reverse=True):
        written = re.sub(rf"^{re.escape(name)}(?:'s\b|(?![A-Za-z]))[ ,，:：]*", "", written)
    text = fold(written)
    if note.with_ids:
        # It does not say which of its people the news is about.
        return NoteSubject("none")
    if _DEATH.search(text) and not _LONG_AGO.search(text):
        is_theirs = not (_OUTSIDER.search(text) or (note.source == "typed" and re.match(r"my |我", text)))
        return NoteSubject("death" if is_theirs else "private")
    is_remark = note.source == "typed" and note.kind in ("fact", "other")
    if _SETBACK.search(text) and not is_remark and not _HARDSHIP.search(text):
        return NoteSubject("private")
    if _PRIVATE.search(text) or _is_hearsay(text):
        # Their own words hold no warning of the user's against an older subject.
        return NoteSubject("none" if note.source == "seen" else "private")
    if found := _HARDSHIP.search(text):
        is_own = not _LONG_AGO.search(text) and not _is_about_another(note, written, text[: found.start()])
        return NoteSubject("hardship" if is_own else "private")
    if is_remark or _LONG_AGO.search(text):
        return NoteSubject("none")
    for topic in TOPICS:
        if found := re.search(topic.cue, text):
            return _read_topic(topic, found, note, written, person)
    if _OUTSIDER.search(text) or re.search(r"\b(?:not|never|no|quit)\b|n't|[不没戒]", text):
        return NoteSubject("none")
    pastime = next((words for cue, *words in PASTIMES if re.search(cue, text)), None)
    return (
        NoteSubject("pastime", words=(pastime[0], pastime[1]))
        if pastime and not _KIN.search(text)
        else NoteSubject("none")
    )


def _is_hearsay(text: str) -> bool:
    found = _HEARSAY.search(text)
    return bool(found and (found[1] or (has_han(found[2]) and not re.search("[他她天次]|医生|大夫", found[2]))))


def _is_about_another(note: Note, written: str, before: str) -> bool:
    """Whether the words `before` a cue make it the user's or an outsider's. In a chat's line, `I` is the person."""
    if _OUTSIDER.search(before) or (_USER_SPEAKS if note.source == "typed" else _SPOKEN_TO).search(
        _KIN.sub("", before)
    ):
        return True
    named = (name.lower() for name in _NAMED.findall(written))
    return any(name in before and not _NOT_NAMES.fullmatch(name) for name in named)


def _read_topic(topic: OpenerTopic, cue: re.Match[str], note: Note, written: str, person: Person) -> NoteSubject:
    text = cue.string
    start = max(text.rfind(mark, 0, cue.start()) for mark in ",;.。!:") + 1
    end = min((at for mark in ",;.。!" if (at := text.find(mark, cue.end())) >= 0), default=len(text))
    before, clause = text[: cue.start()], text[start : cue.start()] + " " + text[cue.end() : end]
    if _DOUBT.search(clause) or _is_about_another(note, written, before):
        # “No surgery after all” must also silence the older note that announced it.
        return NoteSubject("private" if re.search(r"\bnot?\b|n't|[不没]", clause) else "none")
    relatives = [
        kin
        for kin in _KIN.finditer(text, 0, end if topic.is_health else cue.start())
        if topic.is_health or not _ACCOMPANIED.search(text, 0, kin.start())
    ]
    if relatives and topic.name not in ("baby", "pet"):
        # 老王的妈妈 is not theirs.
        is_theirs = not re.search(rf"(?:[老小阿].|[{SURNAMES}]\w{{1,2}})的$", text[: relatives[-1].start()])
        return (
            NoteSubject("relative", topic, _name_relative(relatives[-1], note, person))
            if is_theirs
            else NoteSubject("none")
        )
    if has_han(cue[0]) and not _OWN_OPENING.fullmatch(text, start, cue.start()):
        return NoteSubject("none")
    if _SETTLED.search(text) and topic.name in ("exam", "interview", "thesis", "check-up"):
        return NoteSubject("none")
    # Whoever speaks of a past check-up has given its result.
    is_done = topic.name != "check-up" and bool(_DONE.search(text, start, end))
    return NoteSubject("topic", topic, is_done=is_done)


def _name_relative(kin: re.Match[str], note: Note, person: Person) -> tuple[str, str]:
    """The relative as the user would name them to the person."""
    is_family = re.fullmatch(rf"{ENGLISH_KIN}|.*{CHINESE_ELDERS}", fold(person.plain_name))
    if kin["en"]:
        # To one's own mother, “dad” is not “your dad”.
        return ("" if is_family else f"your {kin['en']}"), ""
    if kin["whose"] and note.source == "seen":
        return "", kin[0][1:]
    word = _SPOKEN.get(kin["zh"], kin["zh"])
    if word in ("孩子", "小孩", "宝宝"):
        return "", word
    if word in "猫狗":
        return "", f"你家{word}{word}"
    return "", (word if re.fullmatch(CHINESE_ELDERS, word) else "") if is_family else f"你{word}"
