"""Strips the placeholders that messengers write for a picture, a voice message or a quotation."""

import re

STICKER = "[Sticker]"
CALL = "[Call]"
"""What a reader gives as the text of a sticker or a call, where its format has a code for them."""

_KINDS = (
    "图片|圖片|照片|语音|語音|视频|視頻|影片|小视频|表情|动画表情|動畫表情|贴图|貼圖|文件|檔案|音乐|链接|連結|分享|位置|名片|"
    "个人名片|转账|轉賬|红包|紅包|微信红包|微信转账|小程序|聊天记录|合并转发|通话|音视频通话|收藏|"
    "Photo|Image|Picture|Video|Voice|Audio|Sticker|File|Link|Location|Contact Card|Transfer|Red Packet|Mini Program"
    "|Call(?=])|Channels|Chat History|Music(?=])|Animated Sticker"
)
_PLACEHOLDER = re.compile(
    rf"[\[【](?:{_KINDS})[^\]】\n]{{0,300}}[\]】]|!?\[[^\]\n]{{0,200}}\]\(|<\??\w[^<>]*>\s*<|<[^<>\n]+>$"
)
_GESTURE = re.compile(r"[\[【](?:[动動][画畫]表情|表情|贴图|貼圖|(?:Animated )?Sticker|\w{0,3}通[话話]|(?:\w+ )?Call)")
_PATH = re.compile(r"[\w./\\-]+[/\\][^\s/\\]+\.\w{2,4}")
_QUOTATION = re.compile(r"\[引用[ :：]|\n引用[:：]|\n> ")
_QUOTED_FIRST = re.compile(r"「.{1,500}?」\n[-— ]{5,}\n", re.DOTALL)
_QUOTED_LINES = re.compile(r"(?:>(?: [^\n]*)?(?:\n|$))+")
_NOTICE = re.compile(
    r"(?:\"[^\"\n]{1,60}\" ?|你)(?:撤回了一条消息|拍了拍.{0,60})"
    r"|你(?:领取了.{1,60}的红包|領取了.{1,60}的紅包)|.{1,60}(?:领取了你的红包|領取了你的紅包)"
    r"|(?:\"[^\"\n]{1,60}\" ?|你)(?:已?收回了?一?[則条]?訊息|撤回了一[條則](?:消息|訊息))"
    r"|你已添加了.{1,60}，现在可以开始聊天了。?|以上是打招呼的内容"
    r"|(?:\"[^\"\n]{1,60}\"|You) recalled a message\.?"
)


def strip_placeholders(text: str) -> str:
    """The sender's own words in a message: none for a placeholder, and none of what it quotes."""
    text = text.strip()
    if not text or (text[0] not in "[【<!「" and "/" not in text and "引" not in text and ">" not in text):
        return text
    if text[:2] == "> " and (quoted := _QUOTED_LINES.match(text)):
        text = text[quoted.end() :].strip()
    if not text or (text[0] in "[【<!" and _PLACEHOLDER.match(text)):
        return ""
    if "/" in text and len(text) < 300 and " " not in text and text.isascii() and _PATH.fullmatch(text):
        return ""
    if text[0] == "「" and (quoted := _QUOTED_FIRST.match(text)):
        return text[quoted.end() :].strip()
    return _QUOTATION.split(text, 1)[0].strip() if "引用" in text or "\n> " in text else text


def is_gesture(text: str) -> bool:
    """Whether `text` is the placeholder of a sticker or a call."""
    return _GESTURE.match(text) is not None


def is_notice(text: str) -> bool:
    """Whether all of `text` is one of WeChat's own notices, in a format that does not mark them."""
    may_be = "你" in text or '"' in text or "You r" in text or "以上是" in text  # every notice has one of these
    return may_be and len(text) < 150 and _NOTICE.fullmatch(text) is not None
