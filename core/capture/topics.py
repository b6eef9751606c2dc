"""Offering words as an interest, an idea, a link or a search."""

import re
from collections.abc import Iterator

from ..feed.urls import is_web_url
from ..text.han import is_han
from ..text.strings import one_line
from ..text.wording import dot_join
from ..when.vocabulary import blank_spans
from .cue import KindCue
from .offer import CERTAIN, EXPLICIT, GUESSED, POSSIBLE, STRONG, UNLIKELY, Offer, format_line
from .plan_cues import ERRAND, SPAN
from .sentence import Sentence

_NEWS = (
    r"(?:news|articles?|research|updates?|stories|developments|stuff|anything|content|papers|posts|reads|the latest)"
)
_INTEREST_OPENING = KindCue(
    "^(?:(?:i'?m|i am|i'?ve been|i have been|i keep|been|i|lately) )?(?:(?:really|getting|very|quite|super|kinda"
    "|lowkey|low-key|proper|well|big"
    "|so) )*(?:interested in|curious about|fascinated by|obsessed with|into|(?:reading|thinking|hearing|wondering"
    r"|learning)(?: a lot| more| up)? (?:about|on))\b|^(?:new )?(?:interest|topic) ?:|^(?:(?:i )?(?:want|would like"
    "|'?d like) to |wanna |start )?(?:keep me (?:posted|updated|informed|up to date|in the loop) (?:on|about|with)"
    "|(?:keep|stay) (?:up(?: to date)?|current|on top|updated|informed|across|abreast|tabs|an eye)(?: (?:with|on|of"
    "|about))?(?! @)|(?:read|hear|see|know) (?:more|up) (?:about|on)|(?:follow(?:ing)?|track|show me|send me"
    rf"|more)(?: \w+)? {_NEWS} (?:on|about|around|re|in)|{_NEWS} (?:on|about)(?!.*\bsaved)|follow(?:ing)?(?![ -]?up"
    r"| through| @))\b",
    "^我?(?:最近|近来|以后|平时)?(?:一直|老是|老|总是|总|开始|[很挺])?(?:在(?:看|关注|研究|读|了解|追)|迷上了?"
    "|(?:有点|[好在很超])迷(?![茫糊路])"
    "|沉迷于?|入坑了?|(?:帮我|想要?|要)?(?:多|持续|长期)?(?:关注|追踪|留意)(?!.*(?:快递|到哪|@))(?:一?下|一?点儿?"
    "|一些)?|想多?点?了解(?:一?下|一?点儿?)?|想?多[看读](?:看|一?点儿?|一?些))|^兴趣:",
)
_INTEREST = KindCue(
    r"^(?:track|watch|read|more|any)\b.*\b(?:news|trends|developments)\b(?! \w+ @)|\binterests? me\b|\bmy feed\b"
    r"|^(?!send|write|print|email|finish|edit|submit|post|find)(?:\w+ ){0,4}(?:articles|news|stories|anything"
    r"|reading|pieces|anything new|latest) (?:on|about)\b(?! @)|^(?:\w+ ){0,3}(?:learn|find out) more about\b"
    r"|^(?:keen on"
    r"|(?:i )?love reading)\b"
    r"|\bkeep me (?:posted|updated|informed|up to date|in the loop)\W*$|^(?!@)(?:\w+ ){1,4}(?:news|trends)$"
    r"|\b(?:want|like) to (?:read|hear|follow)\b.*\b(?:anything|everything|news|more)\b",
    "^我?(?:最近|近来)?对(.+?)(?:很|挺|有点|特别|比较|蛮|超|越来越)?(?:感兴趣|有兴趣|好奇|着迷)[。!]?$|感兴趣|有兴趣"
    "|(?:想|多|推).*(?:文章|资讯|新闻|动态|趋势)|推送?给我|关注一?下?$"
    "|(?:想|多|推|追|看看|喜欢看|爱看).*(?:的消息|的内容|类的|方面的|相关的|的进展)"
    "|(?:文章|消息|新闻|资讯|内容|报道|影片).{0,3}想[看追读知]"
    "|^(?![看读写发回转删查找给把整])(?!.*@)[^ ,]{2,14}"
    "(?:(?:方面|相关|领域)的.{2}|的(?:消息|新闻|资讯|动态|研究|进展)|动态|资讯)$",
)
_SUBJECT = KindCue(
    r"^(?:the )?(?:history|price|future|science|psychology|economics|ethics|origins?|rise) of \w"
    r"|^(?!.*\b(?:a|my|our|me|of)\b)(?:(?!the )[a-z-]+ ){2,3}(?:in (?!the \w+$)[a-z -]+|for (?!the )[a-z-]+ [a-z-]+s)$"
    r"|^(?:[a-z-]+ ){1,3}(?:history|policy|design|architecture|photography|techniques|theory|research|culture)$",
    "^[^ ,\\d]{2,10}(?:历史|文化|[美哲理会济]学|技术|摄影|政策|行业|产业|艺术|技巧|理论)$",
)
_TASK = KindCue(
    r"\b(?:new|more|spare|forms?|bills?|fees?|tickets?|cards?|presents?|gifts?|quotes?|invoices?|slides|notes|papers"
    r"|receipts?|batteries|bulbs?|food|snacks|cake|money|cash|appointment|refill|kids|school|car|van|party|trip|work"
    r"|kitchen|bathroom|hall|office|dog|cat|class|meeting|see|go|needs?|wants?|is|are)\b",
    "[要得做学看写改交]完?(?=..)",
)
_IDEA_LABEL = KindCue(
    r"^(?:\w+ )?idea ?[:-]|^(?!.*(?:@|gift|present))(?:\w+ ){2,4}idea ?[:-]|^(?:someday|thought) ?:",
    "^.{0,3}(?:想法|点子|灵感|脑洞)[: ,]|^.{0,6}(?:选题|创意|构思):",
)
_IDEA = KindCue(
    "^(?:what if|maybe|perhaps|how about|what about|idea|imagine|wouldn'?t it|someone should|(?:we |i )?(?:could"
    r"|might))\b|\b(?:some ?day|one day(?! (?:before|after|early|a))|one of these (?:days|years)|eventually"
    "|bucket list|when i retire|(?:would|might|could|'d) be (?:so |really |pretty |kinda |a )?(?:fun|cool|nice|great"
    r"|good|neat|amazing|lovely|worth|interesting|something|awesome|grand|handy|useful|brilliant|class|a laugh)"
    r"|always wanted|thinking (?:of|about) \w+ing|^(?:can|could) (?:try|maybe|consider)|^consider \w+ing|worth a try"
    r"|would (?:go|sell|work|do) (?:alright|well)|toying with|down the (?:line|road|track))\b|\b(?:maybe"
    r"|perhaps|idea)\W*$|^(?:an? )?(?:\w+ )?(?:app|website"
    r"|site|podcast|newsletter|game|service|tool|startup|blog|channel|series|zine) (?:that|which|where|for \w+ing"
    r"|about|to)\b|^(?:should (?:we|i)|(?:i )?wonder(?:ing)? (?:if|whether)|possibly|dream of|imagine|why not"
    r"|if i ever|sometime in the future)\b|^an? (?:\w+ ){0,2}(?:blog|book|podcast|app|game|club|series|newsletter"
    r"|course|shop|cafe) (?:of|on|for|with)\b|^(?:short story|novel|film|song|sketch|poem) (?:where|about|in which)\b"
    r"|\b(?:if (?:i|we) ever|when (?:i|we|the kids) (?:have|get|are) (?:more |some )?(?:time|money|older)"
    r"|just a thought|one year maybe)\b|\bsome ?time\b.*\?$",
    "^(?:要不(?!要)|要不要|也许|或许|说不定|搞不好|不如|如果|要是|假如|可以(?:考虑|试|做|搞|弄|写|开|把)|以后|将来|未来"
    "|退休|老了)|突然想|忽然想|有个(?:想法|点子)|想到一?个|哪天|有朝一日|总有一天|有机会|有生之年(?=.*[?吧])"
    "|等.{1,10}(?:想"
    "|可以)|有空(?:的话|了)?(?:想|可以)|(?:好像|应该|似乎|感觉|说不定|也)[也挺很蛮还会]*(?:不错|有意思|好玩|有趣"
    "|可行|有市场|有搞头)|(?:怎么样|咋样|如何|就好了)[?。]?$|是不是可以|能不能做|(?:做|搞|开发)一?个.*(?:app|小程序"
    "|播客|公众号|频道)|有钱了|等.{0,4}(?:退休|有钱|有空|毕业|长?大)|会不会(?:有|比较|更)|^不然|(?:开"
    "|办)一?[个家间].{0,6}(?:店|铺|馆|民宿|工作室)|考虑一?下?$|试试看?$"
    "|如果[做改弄换]成|感觉(?:能行|可以|有戏)|应该(?:会|比较)"
    "|^(?!.*@)[^ ,不]{0,8}可以(?:给[^ ,]{1,8})?(?:做|搞|弄|加|按|用|改成|试|出|办|整)",
)
_SEARCH_OPENING = KindCue(
    r"^(?:search(?: my notes)?(?: for)?|look up|pull up|bring up|dig up|show (?:me|all|my)(?: all)?)\b"
    r"|^(?:find(?: me)?|look for)(?=.*\b(?:saved|wrote|noted|kept|stored|had|notes?|password|recipe|link|article)\b"
    r"| that\b)"
    r"|^find(?=.*\b(?:number|address|code|details|about|i)\b)(?! out| an? | some)",
    "^(?:帮我)?(?:搜索|查找|搜一?下|搜搜?|翻一?下|(?:找|查|看)(?:一?下|[找查看])?(?=.*(?:之前|以前|上次|去年"
    "|[存记写]过?的|笔记|记录))|找(?:一?下|找)(?!.*(?:师傅|人|时间|@)))"
    "|^查查|^查一?下(?=.*(?:号|密码|地址)$)",
)
_QUESTION = KindCue(
    r"^(?:who|what|when|where|which|why|how)(?:'?s| (?:is|was|are|were|did|do|does|have|has|much|many|long|old))\b"
    r"|^(?:what|which) (?!if )(?:\w+ ){1,3}(?:is|was|did|do|does)\b|^who \w+(?:s|ed)\b|^(?:did|have|do) i\b"
    r"|\bi (?:saved"
    r"|wrote down|noted|bookmarked)\b|^that (?:\w+ ){1,3}from\b"
    r"|^(?:my )?notes? (?:on|about|from)\b|^(?:anything|everything|what i) (?:saved"
    r"|noted|wrote)\b|\b(?:did|have) i (?:ever )?(?:save|saved|write|written|note|keep)\b|\bwhat (?:was|is) (?:it"
    r"|that)\W*$|\bwhere(?:'?s| is| did i put) (?:it|that)\W*$",
    "^谁|^(?![问给跟]|去(?!年)|.*问).*(?:在哪|[放存记]哪|哪[儿里]?了|哪去了|是多少|是什么|是啥|叫什么|叫啥|是哪"
    "|是几|来着"
    "|什么时候|[几多][号少][啊呀呢]$)[^ ,]{0,6}$|(?:之前|以前|上次|我)[存记写收藏]+过?的"
    "|^(?:之前|上次|以前)的?那|有没有[存记写]"
    "|^(?!.*[问想看])[^ ,]*(?:[说讲聊写记]了些?(?:啥|什么)|有(?:啥|什么|哪些)(?:安排|事))[?呢啊]?$",
)
_ASKING = KindCue(r"\?$", "[?吗呢]$")
# What a question holds besides its subject. A search needs every word that it is given.
_QUESTION_WORDS = (
    r"(?a)\b(?:wh(?:at|ere|en|o)'?s|(?:did i )?(?:i )?(?:put|saved?|wr[io]te(?: down)?|noted?|bookmarked)|thing|again"
    r"|ever|(?:my )?notes(?: on| about)?|last (?:week|month|year|term|time))\b|'s\b|\?|我?(?:之前|以前"
    "|上次)?(?:[存记写]|收藏)过?的|那[个篇份家张]|之前|我?[记存放写]?在?哪[儿里]?去?了?|[是叫](?:多少|什么|啥)"
    "|什么时候|来着|[的吗呢]"
)
# With no scheme, only a common ending tells an address from "node.js/express".
_URL = (
    r"(?ai)(?:https?://|www\.)[^\s\u3000<>\"，。、；！？（）「」【】]+"
    r"|^(?:[a-z0-9-]+\.)+(?:com|org|edu|gov|cn|uk|tw|hk)/[!-~]*"
)
_FEED = KindCue(r"\b(?:subscribe|follow|rss|atom|feeds?)\b|\.xml\b", "订阅")
_FEW_WORDS, _FEW_CHARACTERS = 2, 4


def offer_topics(sentence: Sentence) -> Iterator[Offer]:
    """An interest and an idea. A set time speaks against both."""
    timed, words = sentence.read_time(), sentence.words
    is_timed = (
        timed.every or timed.is_deadline or (timed.due and (timed.has_time or timed.deadline == timed.due.date()))
    )
    is_timed = is_timed and (timed.every or timed.has_time or not sentence.find(SPAN))
    start, found = sentence.skip(_INTEREST_OPENING), sentence.find(_INTEREST)
    topic = words[slice(*found.span(1))] if found and found.lastindex else words[start:]
    topic = topic.strip().rstrip(".。!！") or words
    rating = (
        UNLIKELY + 10 if not (start or found) else STRONG - 2 if is_timed else EXPLICIT - 2 if start else STRONG + 14
    )
    if not (start or found or timed.stretches) and _is_bare_topic(sentence):
        rating = GUESSED
    yield Offer("interest", format_line("muse interest", topic), "Interest", one_line(topic), rating)

    start = sentence.skip(_IDEA_LABEL)
    rating = UNLIKELY if not sentence.find(_IDEA) else STRONG - 2 if is_timed else STRONG + 8
    thought = words[start:] if re.match("idea|想法|点子|灵感", sentence.plain) else words
    yield Offer("idea", format_line("muse idea", thought), "Idea", one_line(thought), EXPLICIT + 1 if start else rating)


def _is_bare_topic(sentence: Sentence) -> bool:
    """Whether the words name a subject and nothing to do: "native plants for shade", 宋代美学."""
    return bool(sentence.find(_SUBJECT) and not (sentence.mentions or sentence.find(_TASK) or sentence.find(ERRAND)))


def offer_search(sentence: Sentence) -> Offer:
    """A search, which comes first for a question, and for a word or two that name nothing to do."""
    start, words = sentence.skip(_SEARCH_OPENING), sentence.words
    is_question = bool(start or sentence.find(_QUESTION))
    if is_question:
        subject = blank_spans(words, (each.span() for each in re.finditer(_QUESTION_WORDS, sentence.plain)))[start:]
        words = " ".join(subject.split()) or words
    is_short = len(words.split()) <= _FEW_WORDS and sum(map(is_han, words)) <= _FEW_CHARACTERS
    if is_question:
        rating = STRONG - 2 if start and sentence.read_time().has_time else STRONG + 15
    elif sentence.find(_ASKING) and not sentence.find(ERRAND):
        rating = STRONG - 3
    else:
        rating = GUESSED if is_short else POSSIBLE + 1
    return Offer("search", format_line("muse search", words), "Search", one_line(words), rating)


def offer_links(sentence: Sentence, *, fetches: bool) -> Iterator[Offer]:
    """Save and Subscribe, for an address. Where nothing `fetches`, only the address and the words are kept."""
    if not (("/" in sentence.words or "www." in sentence.plain) and (found := re.search(_URL, sentence.words))):
        return
    typed = found[0].rstrip(".,;!?'" + ")" * ("(" not in found[0]))
    url = typed if "://" in typed else f"https://{typed}"
    if not is_web_url(url):
        return
    remark = " ".join(sentence.words.replace(typed, " ", 1).split()).strip(" -:：,，.。<>()")
    timed = Sentence(sentence.muse, remark).read_time() if remark else None
    rating = STRONG - 2 if timed and (timed.has_time or timed.is_deadline or timed.every) else CERTAIN - 5
    shown = dot_join(one_line(url), one_line(remark))
    if fetches:
        yield Offer("link", format_line("muse save", url, why=remark), "Save", shown, rating)
        is_feed = bool(_FEED.search(sentence.plain))
        yield Offer("link", format_line("muse subscribe", url), "Subscribe", one_line(url), rating + is_feed)
    line = format_line("muse article", remark or url, content=f"<{url}>", source=url, key=url)
    yield Offer("link", line, "Link, not fetched", shown, rating)
