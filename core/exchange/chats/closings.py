"""Whether a chat's last messages wait for a reply, or only close it, as a sticker or a good night does."""

import re
from collections.abc import Collection

from ...text.strings import fold
from .chat import Chat

_ENGLISH = (
    r"good ?night|g'?night|night|nite|nighty|gn|sleep (?:well|tight)|sweet dreams|(?:good)?bye+|ciao|ttyl|laters?"
    r"|(?:see|catch|talk to|speak to) (?:you|ya|u)(?: \w+){0,2}|cya|(?:talk|speak|chat) (?:soon|later|tomorrow)"
    r"|take care|safe (?:travels|trip|flight|home)|have (?:fun|a (?:good|nice|great|lovely) \w+)|enjoy"
    r"|thanks?|thank (?:you|u)|thx|ty|ta|cheers|(?:so|very) much|a lot|again|(?:you|u) too|no (?:problem|worries)|np"
    r"|o?kk?|okay|okie|alright|all good|sure|cool|nice|great|perfect|lovely|deal|done|noted|will do|got it|sounds good"
    r"|ye[sp]|yeah|yup|(?:ha|he){2,}h?|lol|lmao|x+|xo(?:xo)?|mate|man|dude|love(?: you| ya| u)?|hun|then|and|too"
)
_CHINESE = (
    r"晚安|安安|好梦|早点(?:休息|睡)|早些休息|早[唞抖]|(?:我)?先?去?(?:睡|忙|洗澡|下|撤)觉?了|你先?忙|不聊了|不说了|先这样|拜+|掰+"
    r"|再见|88+6?|(?:回头|改天|下次|有空|明天|到时候?|[听第]日|周.)再?[聊见说倾]|回见|保重|注意(?:身体|安全|休息)|路上小心|一路(?:顺风|平安)"
    r"|谢+|多谢|感谢|感恩|唔该|辛苦|麻烦|不客气|不用|没事|没问题|[冇无]问题|客气|收到|知道|晓得|明白|了解|要得|可以|好+|行|中|成|得|妥"
    r"|嗯+|恩+|哦+|噢+|喔+|哈+|嘿+|呵+|嘻+|[的滴嘞啦了啊呀哈吧咯喽哟唷呢晒嘛你您也那就太]|兄弟|亲|宝贝?"
)
# No piece may be given back, so a long run of 哈 cannot make the match slow.
_CLOSING = re.compile(rf"(?:(?:{_ENGLISH})\b|{_CHINESE}|\[\w{{1,12}}\]|[\W_])*+")
_FAREWELL = re.compile(r"\b(?:good ?night|sleep well|bye)\b|晚安|早点(?:休息|睡)|拜拜|掰掰|早唞")
_ASKING = re.compile(r"\?|吗|[呢么嘛未]\W*$|(\w)[不唔没]\1|[不没]\W*$|^(?:can|could|would|will|do|did|are) (?:you|u)\b")
_LONGEST_CLOSING = 60
_LONGEST_RUN = 20


def is_closing(text: str) -> bool:
    """Whether `text` only thanks, agrees, laughs or says goodbye."""
    if len(text) > _LONGEST_CLOSING or _ASKING.search(plain := fold(text)):
        return False
    return bool(_CLOSING.fullmatch(plain) or _FAREWELL.search(plain))


def awaits_reply(chat: Chat, last: int, mine: Collection[str]) -> bool:
    """Whether message number `last` is theirs and no closing, or closes a run of theirs that asked something."""
    senders = list(chat.senders)
    if senders[chat.sender_numbers[last]] in mine:
        return False
    texts = {line.number: line.text for line in chat.recent if abs(line.number - last) < _LONGEST_RUN}
    if last not in chat.gestures and not (last in texts and is_closing(texts[last])):
        return True
    step = 1 if chat.times[0] > chat.times[-1] else -1
    for number in range(last, last + step * _LONGEST_RUN, step):
        if not 0 <= number < len(chat.times) or senders[chat.sender_numbers[number]] in mine:
            break
        if _ASKING.search(fold(texts.get(number, "")[-_LONGEST_CLOSING:])):
            return True
    return False
