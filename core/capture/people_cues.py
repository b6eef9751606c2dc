"""The words that say what a sentence about someone is: news, contact, a rhythm, a message or a question."""

from ..text.han import HAN
from .cue import KindCue
from .plan_cues import ERRAND_VERB

NOTE_LABEL = KindCue(r"^(?:note ?:|fyi\b|(?:note|remember) that\b)", "^(?:记一?下|记录一?下|备注|备忘)[: ,]?")
BRIEF = KindCue(
    r"^@\??$|^(?:brief(?: me)?|catch me up|fill me in|update me|(?:the )?latest|info|background|rundown"
    r"|refresh me)(?: on| about| for| with)? @|^(?:tell me|remind me|everything)(?: \w+)? (?:about|on) @\W*$"
    r"|^who(?:'?s| is) @(?: again)?\W*$|\bwhat (?:do |have |did )?(?:i|we) (?:know|have|got|note\w*"
    r"|last talk\w*) (?:about|on) @|^how(?:'?s| is| has) @(?: doing| been)?\W*$|^what(?:'?s| is"
    "| has)? (?:been )?(?:going on|new|up|happening|the latest|the deal) (?:with|w|on) @|^what(?:'?s| is"
    "| has) @ (?:been )?up to|^(?:show(?: me)?|pull up|look up|open|bring up) (?:everything |all |my notes |notes "
    r"|what i have )?(?:on |about )?@(?:'?s (?:profile|info|details|notes|page|card))?\W*$|^@(?:'?s)? (?:brief"
    r"|profile|info|details)\W*$|^@\W+what\b|\b(?:should|need to) know\b.* @|^what did (?:@ and i|i and @|@ (?:say"
    r"|tell me)(?: last time)?\W*$)|^(?:prep|brief) me\b.*@|^when did i last \w+(?: to| with)? @|^(?:recap|summary"
    "|summari[sz]e|any(?:thing| news| updates?)?(?: new)?|what(?:'?s| is) the (?:story|news|scoop|goss)"
    r"|where (?:are we|am i|did i leave (?:it|things)))(?: on| of| with| about| from)? @\W*$|^what'?s the (?:story"
    r"|news|craic|deal|latest) (?:with|on) @|^(?:meeting|seeing|calling) @.*\b(?:what do i|catch me up|brief me"
    r"|fill me in)|^(?:what|which \w+) (?:can'?t|can|does|doesn'?t|is) @ (?:not )?(?:eat|drink|like|allergic)\b"
    r"|^(?:what|when)(?:'?s| is) @'s (?:birthday|phone|number|email)(?: number)?\W*$",
    r"^@\??$|@的?(?:资料|档案|近况|情况|信息|资讯|简介|背景|记录)(?:给我|调出|看|发我|[呢?]|$)|@(?:最近|现在"
    "|近来)?(?:都|是|有)?(?:啥|什么)(?:背景|来头|情况|近况|动态|消息|资料)"
    "|@(?:最近|现在|近来)(?:怎么?样|咋样|如何|还好吗|在忙)"
    "|@是谁|@(?:之前|以前|上次)?都?有?[说聊]过?了?些?(?:什么|啥)|^(?:看看|看一?下|查一?下|查查|介绍一?下|说说)@$"
    "|见@之?前.*(?:回顾|看看|了解)|(?:回顾|了解)一?下@|关于@.*(?:什么|啥|哪些)|上次[跟和]@.*(?:什么|啥)"
    "|@ ?(?:那边|之前|以前)?都?[记存][了过]些?(?:啥|什么)|@的?(?:事|情况|近况).{0,4}(?:过一下|说说|看看|捋)"
    "|@的?(?:近况|资料|情况).{0,4}(?:整理|总结|调|看|说)",
)
SUBJECT = KindCue(
    r"^(?:(?:my|our|apparently|so|btw|oh|omg|turns out|(?:just )?(?:heard|found out|learned)(?: that)?|yesterday|today"
    r"|looks like|sounds like|i think|remember)[ ,:]+)*@",
    "^(?:听说|据说|原来|对了|好像|听|我家?|昨[天晚]|今天|前天|最近|邻居|同[事学]|室友|朋友|客户|房东|[ ,])*@",
)
STATEMENT = KindCue(
    r"@ \w+ed\b|@ (?:made|won|left|lost|bought)\b|^(?:don'?t|never) (?:mention|ask|bring up)|\b(?:address|number"
    r"|email|code) for @|@(?:'s| (?:is|are|has|have|was|will|just|got|likes|loves|hates|can'?t|doesn'?t)\b)|\b(?:she"
    r"|he|they)(?:'s|'re| is| has| are)\b",
    "@.*(?:喜欢|过敏|不[吃喝]|打算|准备|要去|了$)|[ ,]@[^ ,]{1,3}了",
)
AROUND_DAY = KindCue(r"\b(?:before|after|on) @'s (?:birthday|b-?day|wedding|party|anniversary)\b")
# A thing of someone's with nothing said about it, which is jotted down to be seen to: 爸爸的药.
BARE_THING = KindCue("", "^(?!.*[是在了很不叫要有爱欢好])@[^ ,]{0,3}的[^ ,]{1,6}$")
# Something that the user has to do, though a name opens the sentence.
OWN_ERRAND = KindCue(
    rf"^@(?:'?s \w+)? ?[-:,] ?{ERRAND_VERB}\b|\b(?:i (?:need|have) to|(?<!s )need to|gotta|don'?t forget|remember to)\b"
    r"|^@ (?:asked|wants|needs|told) me to\b"
    r"|^@ (?:needs|wants) (?:me to|the|my|it)\b.*\bby\b|^@'?s? (?:\w+ )?(?:present|gift|card|invoice|prescription)$",
    "记得|别忘|^我?@的.{1,8}(?:要|得|该|还没)[交还买寄取拿回发改付]|^@的.{1,8}(?:还给|寄|拿|取|回复)|^@(?:让|叫"
    "|要|托)我|^@那边.*(?:催|问|确认|跟进)",
)
# Beside a day ahead, these make news of someone the occasion for an errand: "Ana is back Monday, ask about it".
FOLLOW_UP = KindCue(
    rf"(?:[,;]| -| so) (?:so |then )?{ERRAND_VERB}\b(?! (?:is|was|has)\b)"
    r"|^@(?:'?s)? (?:invoice|quote|rent|form|report) due",
    "@.+[ ,;](?:我?[要得]|提前|先)?(?:去[^ ,]{0,4}接|[订买催]|准备(?![去要考结生搬换出辞])"
    "|[给帮问找接送][他她])|@[^ ,]{0,6}前要|@.+[ ,;](?:以后每[^ ,]{1,4}[打去看问]|[^ ,]{2,6}约(?!了))",
)
APPOINTMENT = KindCue(
    r"\b(?:appt|appointment|meeting|call|dinner|lunch|coffee|drinks|party|pick ?up|drop ?off|lands?|arriv\w+|coming|1:1"
    r"|flight|train|dentist|lesson|class)\b",
    "开会|吃饭|聚[餐会]|接[机站]|来[家访接]|复[诊查]|约|面谈|航班|高铁|请客",
)
NEWS = KindCue(r"@(?: (?:is|has|was|will|got|had)|'s (?:got|been|going))\b", "了|打算|准备|要去")
CLOCK = KindCue(r"\d ?[ap]m|\d[:.]\d\d|\bat \d|\bnoon\b|\bhalf (?:past )?\d", r"[\d一二两三四五六七八九十]点|\d:\d\d")
HABIT_OR_REPORT = KindCue(
    r"@ (?:started|hates|usually|always|never|only|works|goes|does|prefers|doesn'?t)\b", "@(?:一般|通常|平时|习惯|只有)"
)
WISH = KindCue(r"@ (?:wants|likes|loves|hates|prefers)\b", "@.{0,2}(?:想要|喜欢)")
REPORT = KindCue(
    r"@ (?:just )?(?:said|says|told|tells|mentioned|asked|reckons)\b", "@(?:[跟和对]我)?(?:说|讲|告诉我|提到)"
)
_MEETING = r"(?:coffee|lunch|dinner|breakfast|brunch|drinks?|beers?|pints?|tea|chat|call|catch.?up|walk|meeting|zoom)"
CONTACT = KindCue(
    r"\b(?:met(?: up)?|saw|called|rang|phoned|texted|messaged|emailed|visited|facetimed|zoomed|skyped|whatsapped"
    "|spoke|talked|chatted|(?:ran|bumped) into|caught up|hung out|checked in|heard (?:back )?from|touched base"
    "|off the phone|(?:popped|dropped|stopped) (?:in|by|round|over)(?: to see| at| on)?|went to see)(?: to| with"
    r"| w/?| on)? (?:my )?@|^(?:i |just )*met\b|\b(?:had|grabbed|went|did|played|got)\b.{0,30} (?:with"
    rf"|w/?) (?:my )?@|\b{_MEETING} (?:with|w/?) @.*\b(?:yesterday|earlier|last \w+|just now|was)\b"
    "|@ (?:just )?(?:called|rang|phoned|texted|messaged|visited|came (?:over|round|by|for)|(?:popped|dropped"
    r"|stopped) (?:in|by|round|over))\b|@ and i (?:had|went|met|talked|spoke|caught)\b"
    rf"|^(?:(?:long|quick|nice|good|great|lovely) {_MEETING} (?:with|w/?) @(?: today)?(?:$|[.,:!]| -)"
    rf"|{_MEETING} (?:with|w/?) @ ?[.,:-] ?(?:s?he|they|his|her|their)\b)"
    r"|\bwas (?:on (?:the phone )?(?:to|with)|(?:talking|chatting|speaking) (?:to|with)|(?:over|round) at) @"
    r"|\b(?:spent|took)\b.{0,24} @.*\b(?:yesterday|earlier|today)|\b(?:called|popped|dropped) (?:in|over|round"
    "|up) (?:to|on) @",
    "[跟和同与给陪找约请]我?@.{0,12}?(?:[聊谈见吃喝打通逛玩聚去看发回摆唠扯侃爬搓散碰][^ ,]{0,5}?[了过完]"
    "|(?:视频|视讯|语音|电话|微信|联系|联络)[了过完]|倾[咗过])|(?:[见碰遇][到见了]|撞见|看望了|探望了|拜访了|看了"
    "|联系[了过]|打给了|认识了)我?@|去看?了?我?@家?了|去了@家|(?:刚|昨[天晚儿日]|前天"
    "|上周.?).{0,4}[跟和同与给陪]我?@|@.{0,3}(?:来过|来家里.*了|来电话|打来|打电话来|来看我|给我打了?电话)"
    "|[跟和同与]我?@一[起块]儿?[吃喝去看]的|^(?:今天|[早晚]上|[上中下]午)+[跟和同与]我?@[^ ,要该]{1,6}了$"
    "|认识了|@来[^ ,]{0,5}[ ,]?(?:聊|坐|吃|待)了",
)
NOT_YET = KindCue(
    r"\b(?:haven'?t|not|never|need to|should|if|whether)\b[^,]*@",
    "(?:没|要|记得|得|该)[^ ,]{0,3}[跟和给]我?@|^(?:明|后天|下周|把)|[跟和给]我?@.*把",
)
# All that a sentence may hold if it says only that there was contact.
ONLY_CONTACT = (
    r"(?a)\b(?:i|just|my|got|had|a|an|the|quick|long|good|nice|with|w|to|on|up|in|off|from|back|me|phone|met|saw"
    "|called|rang|phoned|texted|messaged|emailed|facetimed|spoke|talked|chatted|chat|call|caught|checked|heard"
    r"|touched|base|ran|bumped|into|today|yesterday|earlier|this|morning|afternoon|evening|tonight|last|night|now)\b"
    "|电话|视[频讯]|语音|微信|联[系络]|[今昨前][天儿晚日]|[上中下]午|[早晚]上|一?会儿?|一下|几句"
    "|[刚才我跟和同与给打通讲聊见面碰遇到了过完个天]"
)
YESTERDAY = KindCue(r"\b(?:yesterday|yday|last night)\b", "昨[天晚儿日]|[琴寻]日")
MET_SOMEONE = (
    r"(?:(?:I|[Jj]ust) )*[Mm]et (?:(?:[a-z]+ ){0,3}(?:neighbou?r|colleague|coworker|friend|guy|named|called),? )?"
    r"([A-ZÀ-Þ][a-zß-ž]+(?: [A-ZÀ-Þ][a-zß-ž]+)?)\b(?!')"
    rf"|(?:今天|昨天|刚)?(?:认识|認識)了(?![一个個位几幾很不新])([{HAN}]{{2,3}})(?=[ ,，]|$)"
)

KEEP_IN_TOUCH = KindCue(
    r"\b(?:in touch|in contact|touch base|catch.?up|check.?in|check on|reach out|call|ring|phone|text|message|see"
    "|(?:look|pop|drop|call) (?:in|round|by|over)|drinks?|dinner|beers?|pint|hang out|skype|zoom|video call|email"
    "|visit|talk|speak|chat|facetime|contact|write|ping|meet(?: up)?|coffee|lunch|hear from)(?: with| w/?| to| on"
    r"| in on)? (?:my )?@(?!'s)|\bwithout \w+ing(?: to)? @|^@\W+(?:every|once|monthly|weekly|(?:check|catch|keep"
    "|call))",
    "联[系络]|问候|[打通]一?[次个通回]?电话|拜访|约|吃[个顿次]饭|视[频讯]|聊[一聊天]|[见聚约][一个]|看望|探望|关心"
    "|走动|看一?[次看]|回访",
)
# A reason or a condition, for which a rhythm has no field.
AFTERTHOUGHT = KindCue(
    r"\b(?:once|when|while|since|because|now|so|after|until|about|s?he|they)\b(?! an? \w+$| an? (?:week|month))",
    "因为|[他她]|免得|毕竟",
)
AT_MOST = KindCue(r"\b(?:every|more than|at least every) (\d\d?) ?([dwm])(?:ays?|e*ks?|o?n?ths?|os)\b")
DAY_OF_MONTH = KindCue(
    r"\d(?:st|nd|rd|th)\b|\b(?:first|last|end|start|on the)\b", r"[\d一二三四五六七八九十][号日]|[初底末]|最后|第一"
)
AGAIN = KindCue(r"\b(?:every|each|once|regularly|often)\b", "每|一[次回]|定期|经常|保持|^(?!过).*[要得]")
PERIODS = {
    14: KindCue(r"\b(?:couple(?: of)? weeks|fortnight)", "半个?月|[两俩2]个?(?:周|星期|礼拜)"),
    21: KindCue(r"\bfew weeks\b", "[三3]个?(?:周|星期|礼拜)"),
    60: KindCue(r"\bcouple(?: of)? months\b", "[两俩2]个月"),
    90: KindCue(r"\b(?:few months|quarterly|(?:a|every) quarter)\b", "[三3几]个月|季度|每季"),
    182: KindCue(r"\btwice a year\b", "半年"),
    30: KindCue(r"\b(?:once a month|monthly|regularly|more often)\b", "[每一]个?月|定期|经常|[常多]联"),
    7: KindCue(r"\b(?:once a week|weekly)\b", "[每一]个?(?:周|星期|礼拜)(?![一二三四五六日天](?!次))"),
}

_MESSAGE = r"(?:message|msg|text|note|email|reply|dm|whatsapp|lines?|words|letter|something|thank.?you(?: note)?)"
_TO_SAY = r"(?: ?[:,-]| (?:that|saying|to say|and say)\b)?"
DRAFT = KindCue(
    "^(?:(?:please|pls|help me|can you|(?:i )?(?:need|want) to) )?(?:(?:draft|write|compose"
    rf"|start)(?: up)?(?: an?)?(?: \w+)??(?: {_MESSAGE})?(?: to| for)? @(?: an?(?: \w+)? {_MESSAGE})?|(?:send|flick"
    rf"|shoot|drop) @ an?(?: \w+)? {_MESSAGE}|(?:send an? )?{_MESSAGE} (?:to|for) @|(?:text|txt|msg|message|dm"
    r"|whatsapp|wechat|tell|reply to) (?:my )?@(?! back\b)|let @ know|e?mail @(?= ?:| (?:that|saying|asking|to say"
    rf"|to ask)\b)|(?:wish|congratulate|thank) @|say(?= .* to @$))(?!'?s\b){_TO_SAY}"
    r"|^(?:draft|compose)\b(?=.*@)",
    "^(?:帮我|替我|请)?(?:[给跟向]我?@(?:写|发|回|起草|拟|编)[一几两]?[个条封段句]?"
    "(?:(?:话|微信|消息|讯息|信息|短信|简讯"
    "|邮件|信|line)说?|(?=.*(?:微信|消息|讯息|信息|短信|祝福|拜年|问候|感谢)))|(?:写|发|打(?=.?[讯消简])|传|回|起草|拟"
    "|草拟)一?[个条封段则]?(?:微信|消息|讯息|信息|短信|简讯|邮件|信|line)?给我?@说?|(?:写|起草"
    "|拟)一?[个条封段则](?=.*给@)|[跟和同]我?@[说讲](?![了过好的])(?:一?[下声])?|告诉我?@(?:一?[下声])?"
    "|回复?@(?=[ :,说])说?|(?:微信|私信)@|祝@)"
    "|^(?:帮我)?[写打]一?[个条封段则](?:微信|消息|讯息|信息|短信|信)(?=.*@)|^(?=.*@.*帮我(?:写|起草|拟))"
    "|^(?:帮我)?想想?怎么[跟和给]@[说讲]",
)
RECIPIENT_LAST = KindCue(" to @$", "给@$")
DRAFT_IN_SO_MANY_WORDS = KindCue(
    r"\b(?:draft|that|saying|say|asking|if|i|i'?m|i'?ll|we|know|is|are|moved|happy|good luck)\b|:", "."
)
GREETINGS = {
    "春节": KindCue("", "^(?:拜年|新年|春节|新春|过年)的?(?:祝福|问候)?(?:微信|消息|讯息|信息|短信|语)?$"),
    "中秋": KindCue("", "^中秋节?的?(?:祝福|问候)(?:微信|消息|讯息|信息|短信|语)?$"),
}
