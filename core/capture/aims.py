"""Telling an aim, which is worked toward, from an errand, which is ticked off, by weighing the words for each."""

from .cue import KindCue

ENOUGH = 3
"""The weight from which words are an aim."""

_NUMBER = r"[\d一二两三四五六七八九十百半]"
_AIM_VERB = KindCue(
    "^(?:learn|become|master|lose|quit|give up|pack in|kick the|come off|"
    "improve|grow|achieve|qualify|graduate|earn|win|gain|double|reduce"
    "|lower|increase|retire|publish|speak|swim|climb|bench|deadlift|squat|meditate|max out|declutter|renovate"
    "|overcome|conquer|rebuild|reconnect|train (?:for|to|up|my)|pay (?:off|down)|cut (?:down|back|out)|stick (?:to"
    r"|with)|work (?:up|towards?|on my)|stop (?:\w+ing|being)|save (?:up|for|enough|[$£€\d]|an? \w+ (?:fund|deposit))"
    r"|build up|put (?:away|aside)|(?:start|keep) (?:\w+ing|a \w+ (?:habit|routine|journal))|(?:start|open) (?:a"
    r"|my)(?: own)? (?:business|company|shop|studio)|go (?:vegan|vegetarian|sober|freelance|(?:a|\d+) \w+ without)"
    r"|get (?:really |properly )?(?:back (?:in|to \w+ing|to \d)\w*|fit\w*|better|good|strong\w*|health\w*|promoted"
    "|into|in shape|out of debt|down to|fluent|certified|published|comfortable|conversational|off|through)|(?:find"
    r"|change|switch|get|land) (?:an? |my )?(?:\w+ ){0,2}(?:job|career|promotion|raise|degree|internship|2:1"
    r"|first$)s?|buy (?:a|our|my)(?: first| own)? (?:house|home|flat|place|apartment)|no \w+(?: \w+)? (?:for|until|in"
    r"|this)|less|fewer|\w+ (?:less|fewer)|(?:visit|see|read|try) (?:every|all))\b|\b(?:for good$|be able to|(?:more"
    "|less)(?: often| regularly)?$)",
    "学[会好完成]|^[想要]?学(?![费校生期区])|掌握|精通|减[肥脂重掉到]|瘦|增[肌重]|戒[烟酒糖掉了]|攒[够到下钱满]"
    "|存[够到下满]|^存钱|[攒存].{0,4}[万w]|考[过上下取到研公编]|(?<![准参])考.{0,6}(?:证|驾照)|通过.{0,8}考"
    "|拿[到下].{0,8}(?:证|照|offer)|上岸|有生之年|评上|养成|坚持|习惯|争取|努力|[练做跑涨降达提考][到进]|练[出成好会]|成为|当上"
    f"|升[职到]|晋升|转[行型岗]|还[清完]|[读看]完?{_NUMBER}+本|持续|慢慢|少[吃喝刷熬玩]|不再|控制[在住好]|突破|实现"
    "|买[房套]|换.?工作|跳槽|保持|改掉|克服|翻一?[倍番]|^多[陪读运喝锻走]|[捡做练跑搞]起来|调整?过来|调理|教会|培养"
    f"|一定要[过考]|[刷读跑练写]够|冲到|[月年]入|走遍|[爬走跑骑]完"
    f"|{_NUMBER}+个?[年月天]不|减{_NUMBER}+公?斤",
)
# These open an errand about as often.
_EITHER_VERB = KindCue(
    "^(?:be|stay|pass|spend|launch|hit|reach|build|develop|eat|sleep|ride|run|cycle|hike|walk|lift|practi[sc]e|study"
    "|journal|travel|own|land|have|complete|finish|hold|play|make|write|read|keep|bring|do|get|go|wake|sit|move"
    r"|clear|work|cook|save|break|ship|raise|teach|beat|redo)\b",
    "^[练过跑读写做发接带把]|提[高升]|完成|出版|增加|减少|独立",
)
_AIM_SUBJECT = KindCue(
    r"\b(?:marathon|c25k|\d+ ?k|\d+ ?(?:km|kg|lbs|miles)|triathlon|ironman|century|\w+[- ]?ups|handstand|splits"
    r"|weight|cholesterol|blood pressure|a1c|sober|fit|healthy|fluen\w+|spanish|french|german|italian|japanese"
    r"|mandarin|irish|[abc][12]|guitar|piano|chess|novel|memoir|album|thesis|diss\w*|phd|masters|degree|exams?"
    r"|licen[cs]e|cert\w*|belt|grades?|gpa|debt\w*|overdraft|savings|saved|fund|buffer|revenue|income|clients"
    "|customers?|subscribers|followers|friends|books|habit|routine|screen time|business|career|patient|present"
    r"|calm\w*|confident|organi[sz]ed|national park|trail|camino)\b",
    "马拉松|[半全]马|体[脂重能力]|血[糖压脂]|腹肌|马甲线|早[睡起]|作息|熬夜|身体|英[语文]|日[语文检]|[韩法德]语|口语"
    "|雅思|托福|多益|cpa|cfa|pmp|[四六]级|职称|论文|顶会|sci|一作|小说|本书|[硕博]士|钢琴|吉他|书法|游泳|首付|存款"
    "|[房车]贷|收入|副业|业绩|营业额|粉丝|流利|环岛|成绩|作品集",
)
_MEASURE = KindCue(
    r"\d|\b(?:whole|full|all of|every|enough|first|own|properly|finally|regularly|consistently|without|earlier|more"
    r"|(?:a|per) (?:day|night|week|month)|this year)\b",
    rf"{_NUMBER}+[万篇本门斤次场首个%]|毕业前|今年|自己|以[内上下]",
)
_TARGET = KindCue(
    r"\b(?:under|below|above|down to|up to|back to|get to|sub) ?-?(?:[$£€]?\d|[abc]\d|control)|\bgood enough\b"
    r"|\b(?:miles?|km|steps|pages|words|minutes|mins|hours?|litres?|liters?|glasses) (?:a|per) (?:day|night|week)\b"
    r"|\bthe whole\b|\band (?:pass|land)\b"
)
_ONE_THING = KindCue(
    r"^\w+ (?:the|this|that|these|those|sure)\b(?! whole)|\bhow to\b|\bneeds\b|@",
    "一下|(?<![让帮教])@|[印打拿取找]出来|第.[章页]",
)
_CHORE = KindCue(
    r"^(?:book|buy(?! (?:a|our|my)\b.* (?:house|home|flat))|call|cancel|claim|email|file|order|pay(?! off| down)"
    "|pick up|post|print|register|renew|reply|return|schedule|send|sign|submit(?! my (?:phd|thesis))|top up|update"
    r"|replace|fix|use|hire|chase|rsvp|transfer|ask|check)\b|\b(?:serviced|fees?|bills?|renewal|return|tickets?"
    r"|photos|forms?|appointment|printed)\b",
    "[交缴寄订退]|(?<![争获考录])取(?!得)"
    "|换(?!.?工作)|续[费签约保]|报[销名税]|申报|办|年[检审]|体检|保养|发给|买(?![房车套新])|打印|预约",
)
_EVIDENCE = (
    (3, _AIM_VERB),
    (1, _EITHER_VERB),
    (2, _AIM_SUBJECT),
    (1, _MEASURE),
    (2, _TARGET),
    (-1, _ONE_THING),
    (-5, _CHORE),
)
_ADVERBS = KindCue(
    r"^(?:(?:finally|actually|properly|really|try to|try and|start to|this year|next year|gonna|going to),? )+"
)


def weigh_aim(action: str) -> int:
    """How much folded words, which open with their verb, sound like an aim. It is below 0 for a chore."""
    opening = _ADVERBS.search(action)
    rest = action[opening.end() :] if opening else action
    return bool(opening) + sum(weight for weight, cue in _EVIDENCE if cue.search(rest))
