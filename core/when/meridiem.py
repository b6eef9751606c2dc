"""Choosing morning or evening for an hour with no am or pm, from the rest of its sentence."""

import re
from datetime import datetime

from .fragments import DateFragment, names_day

_EARLY = (
    r"\b(?:wake|waking|get up|alarm|breakfast|brekk\w+|sunrise|morning|school run|before (?:work|school))\b"
    r"|(?:^|\b(?:be|am|i'?m) )up (?:at|by)\b"
    "|起床|起来|叫醒|叫我$|闹钟|早[餐饭读操]|晨[跑练会读]|早[会班课]|早自习|日出"
)
_NIGHT_FESTIVALS = "跨年|平安夜|年夜|春晚"
_EVENING = (
    r"\b(?:dinner|supper|drinks?|beers?|wine|cocktails?|party|movies?|film|cinema|concert|gig|show|theat(?:re|er)|pub"
    r"|bar"
    r"|bed|bedtime|date night|night|tonight|evening|karaoke|trivia|quiz|poker|bridge|bingo|bbq|pizza|sushi|curry"
    r"|restaurant|reservation|table|darts|dominoes|whist|five-a-side"
    r"|book club|happy hour|babysitter|sitter|fireworks|comedy|choir|takeaway|takeout"
    r"|symphony|opera|curtain|band|open mic|soundcheck|late shift)\b"
    "|晚[饭餐宴会安自]|夜[宵跑市]|宵夜|聚[餐会]|火锅|烧烤|喝酒|酒吧|电影|演唱会|音乐会|话剧|唱歌|ktv|睡觉|下班|吃饭|饭局"
    f"|直播|看球|球赛|打牌|麻将|{_NIGHT_FESTIVALS}"
)
_DAYTIME = (
    r"\b(?:dentist|doctor|dr|gp|vet|mot|garage|golf|physio|appt|appointment|meeting|mtg|stand-?up|interview|school|work|shift|office"
    r"|bank"
    r"|brunch|coffee|church|exam|lecture|drop[- ]?off|plumber|electrician|deliver\w+|blood|clinic|hospital|parkrun"
    r"|market|engineer|gas man|builder|cleaner|between \d+ and 1[012])\b"
    "|上班|上学|开会|早会|晨会|例会|体检|医院|挂号|抽血|考试|面试|打卡|送[娃孩]|出发|集合"
)
# These are as likely at dawn as at dusk.
_EITHER = (
    r"\b(?:flight|fly|airport|train|ferry|taxi|uber|cab|run|jog|swim|gym|hike|fishing|surf|milking|shift|set off)\b"
    "|飞机|航班|高铁|火车|机场|出发|钓鱼|爬山|跑步|排队|赶集|进货"
)


def settle_hour(fragment: DateFragment, sentence: str, now: datetime | None) -> DateFragment:
    """`fragment` with its hour in the half of the day that `sentence` suggests, in doubt if the other is as likely.

    With `now`, an hour that has no day is today's for as long as it can be.
    """
    if not (fragment.clock and fragment.lacks_am_pm) or fragment.part or fragment.clock[0] == 12:
        return fragment
    hour, minute = fragment.clock
    morning, evening = (fragment._replace(clock=(each, minute), lacks_am_pm=False) for each in (hour, hour + 12))
    is_early, is_late = re.search(_EARLY, sentence), re.search(_EVENING, sentence)
    doubt = fragment.doubt or f"{hour}:{minute:02} could be in the morning or in the evening."
    if (hour, minute) == (11, 59):  # the minute before midnight, when work is due
        return evening._replace(other=morning)
    if is_early and is_late:
        likelier, other = (morning, evening) if is_early.start() < is_late.start() else (evening, morning)
        return likelier._replace(other=other)
    if is_early and hour >= 4:
        return (
            morning
            if not now or _is_tomorrow(fragment, now) or "早" in sentence or hour > 5
            else morning._replace(doubt=doubt, other=evening)
        )
    is_today = now and (not names_day(fragment) or fragment.first == fragment.last == now.date())
    if now and is_today and hour >= 7 and (now.hour, now.minute) < (hour, minute) and not is_late:
        return morning._replace(other=evening)
    if is_late and hour >= 4:
        is_night = hour < 10 or is_today or re.search(rf"{_NIGHT_FESTIVALS}|睡觉|\b(?:in|to) bed\b", sentence)
        return evening._replace(other=morning) if is_night else morning._replace(doubt=doubt, other=evening)
    if hour < 7:
        is_unsure = (hour, minute) > (4, 0) and not is_today and re.search(_EITHER, sentence)
        return fragment._replace(doubt=doubt, other=morning) if is_unsure else fragment
    is_daytime = re.search(_DAYTIME, sentence)
    if now and is_today and (now.hour, now.minute) < (hour + 12, minute):
        if is_daytime and not names_day(fragment):
            return morning._replace(doubt=doubt, other=evening)
        return evening._replace(other=morning)
    # Chinese seldom leaves out 晚上.
    is_unsure = hour < 9 and not is_daytime and not is_today and (sentence.isascii() or hour == 7)
    return fragment._replace(doubt=doubt if is_unsure else fragment.doubt, other=fragment.other or evening)


def _is_tomorrow(fragment: DateFragment, now: datetime) -> bool:
    return names_day(fragment) or now.hour >= 17
