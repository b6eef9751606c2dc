"""WhatsApp's exported text, from Android and iOS, in any locale."""

import re
from collections.abc import Iterable, Iterator

from ...errors import MuseError
from ..format import Confidence
from ..source import ImportSource
from .chat import Chat, ChatFile, clean_sender_name
from .format import chat_format
from .placeholders import STICKER
from .text_blocks import BODY_LINES, first_lines
from .timestamps import CLOCK

_MARKS = "\u200e\u200f\u061c\ufeff"
_MARK = f"[{_MARKS}]?"
_DAY = rf"(?P<day>\d{{1,4}}{_MARK}(?:[-/]|[.年] ?)\d\d?{_MARK}(?:[-/]|[.月] ?)\d{{1,4}})[.日]?"
_STAMP = rf"{_DAY}{_MARK}[,،，]?[\s{_MARKS}]*(?:(?:klo|kl\.|à|um|às|at)\s|){CLOCK}{_MARK}"
_UNKNOWN_PERIOD = re.compile(rf"[{_MARKS} ]*{_STAMP}(?<!:\d\d:\d\d)\s(?P<word>[^\d:–-]{{1,24}})\s[-–]\s")
_LAYOUTS = tuple(
    re.compile(rf"[{_MARKS} ]*{layout}")
    for layout in (
        rf"\[{_STAMP}\]\s?",
        rf"{_STAMP}\s[-–]\s",
        rf"{_STAMP}:\s",
        rf"(?=\d+\. ?\d+\.){_STAMP}\s",
    )
)
_SENDER = re.compile(r"([^:\n]{1,100}?)(?::|：(?!.{0,60}: ))\s?")
_ENCRYPTED = re.compile(
    r"Messages (?:and calls|to this \w+|you send to this \w+) are (?:now secured with )?end-to-end encrypt"
    r"|(?:消息|訊息)[和與与及]通[话話].{0,6}端[到對对]端加密|Nachrichten und Anrufe sind Ende-zu-Ende"
    r"|Los mensajes y las llamadas están cifrados|Les messages et les appels sont chiffrés"
    r"|As mensagens e (?:as )?(?:ligações|chamadas) são (?:protegidas|encriptadas)"
)
_MEDIA = (
    r"<[^<>\n]{1,200}>$|(?:.{1,200}\u200e)?(?:image|video|audio|sticker|GIF|document|Contact card) omitted$"
    r"|.{1,200}\.\w{2,5} \([^()\n]{2,30}\)(?:\n|$)|.{1,8}(?:已略去|已省略|已忽略)$|null$|[Ll]ocation: https?:"
)
_STICKER = r"[Ss]ticker \w+$|STK-\S+\.webp |<.{1,40}-STICKER-.{1,40}>$|[贴貼][图圖纸紙]已"
_MARKED_MEDIA = re.compile(r"omitted|weggelassen|omitid|ocultad|absente?|omis|略|<|https?:|\b[Cc]all\b|通[话話]|POLL")
_DELETED = (
    r"(?:This message was deleted|You deleted this message|(?:这条|此)消息已被?删除|[你您]已?删除了?(?:这条|此)消息"
    r"|此訊息已被?刪除|[你您]已刪除此訊息|Diese Nachricht wurde gelöscht|Se eliminó este mensaje)[.。]?$"
)
_NO_WORDS = re.compile(
    f"(?P<encrypted>{_ENCRYPTED.pattern})|(?P<deleted>{_DELETED})|(?P<sticker>{_STICKER})|(?P<media>{_MEDIA})"
)
_EDITED = re.compile(r"\s*\u200e?<(?:This message was edited|[这此][^<>]{0,8}[编編][辑輯][^<>]{0,2})>$")
# Tried only on lines that are already known to be WhatsApp's own.
_GROUP_NOTICE = re.compile(
    r"created (?:the |this )?group|\badded\b(?! to your contacts)|\bleft\.?$|joined using|changed the (?:subject|group)"
    r"|this group|群组|群組|Gruppe|grupo|groupe"
)
# What stands before a colon in a notice, and cannot be a name.
_NOT_A_NAME = re.compile(
    r" (?:created|changed|turned|pinned|updated|started|(?:un)?blocked|added|removed|joined|deleted|set|is a|uses a) "
    r"|^(?:Your security code|Disappearing messages|The message timer|This (?:chat|business|group))|(?:\S+ ){9}"
    r"|群[组組].{0,6}[“\"「]|更[改换換]了|[开開][启啟]了|[关關][闭閉]了|置[顶頂]了|安全代?[码碼]|已[将將]"
)
_TITLE = re.compile(
    r"(?:WhatsApp[ -]Chat (?:with|mit|-)|Chat de WhatsApp con|Discussion WhatsApp avec|Conversa do WhatsApp com) (.+)"
    r"|[与與] ?(.+?) ?的 ?WhatsApp ?(?:聊天|對話|对话)"
)


def _detect_layout(source: ImportSource) -> re.Pattern[str] | None:
    layouts = (*_LAYOUTS[:-1], _UNKNOWN_PERIOD, _LAYOUTS[-1])
    return next((each for line in first_lines(source) for each in layouts if each.match(line)), None)


def recognise(source: ImportSource) -> Confidence:
    """Recognise a timestamp near the top, followed by a sender or WhatsApp's notice."""
    if layout := _detect_layout(source):
        for line in first_lines(source, 60):
            if (stamp := layout.match(line)) and (_SENDER.match(line, stamp.end()) or _ENCRYPTED.search(line)):
                return Confidence.LIKELY
    return Confidence.NO


def read(file: ChatFile) -> None:
    """Count the messages. A line without a stamp continues the one before."""
    source, chat = file.source, file.chat("whatsapp")
    if (layout := _detect_layout(source)) is None:
        return
    if layout is _UNKNOWN_PERIOD:
        word = next(filter(None, map(layout.match, first_lines(source))))["word"]
        raise MuseError(
            f"The times in {source.name} end in “{word}”, which Muse cannot read as morning or evening. "
            "Set the phone to 24-hour time, and export the chat again."
        )
    for part in source.name.split("/"):
        if title := _TITLE.match(re.sub(r"(?: ?\(\d+\)| \d| copy)?\.(?:txt|zip)$", "", part)):
            chat.name, chat.named_after_member = title[1] or title[2], True
    file.times.detect_order(_find_days(source.without_progress().lines(), layout))
    at, body = None, list[str]()
    for number, line in enumerate(source.lines(), 1):
        if stamp := layout.match(line):
            if at is not None:
                _add_message(chat, at, "\n".join(body))
            at, body = file.times.parse_clock(stamp["day"], stamp), [line[stamp.end() :]]
            if at is None:
                file.skip(f"line {number}")
        elif len(body) < BODY_LINES:
            body.append(line)
    if at is not None:
        _add_message(chat, at, "\n".join(body))


def _find_days(lines: Iterable[str], layout: re.Pattern[str]) -> Iterator[str]:
    """The days of the stamps. A line that opens like the last stamp, up to its hour, brings no new day."""
    opening = "\n"
    for line in lines:
        if not line.startswith(opening) and (stamp := layout.match(line)):
            opening = line[: stamp.start("h")]
            yield stamp["day"]


def _add_message(chat: Chat, at: int, message: str) -> None:
    named = _SENDER.match(message)
    if not named or ((name := named[1]) not in chat.senders and (_NOT_A_NAME.search(name) or _ENCRYPTED.search(name))):
        _read_notice(chat, message)
        return
    sender, body = chat.first_spelling(name), message[named.end() :].strip()
    text = body.lstrip(_MARKS)
    if found := _NO_WORDS.match(text):
        if found["encrypted"]:
            chat.name, chat.named_after_member = clean_sender_name(sender), True
        elif not found["deleted"]:
            chat.add(sender, at, STICKER if found["sticker"] else "")
    elif body.startswith("\u200e"):
        # iOS marks whatever it wrote itself, and files it under the chat's name.
        if _MARKED_MEDIA.search(text[:300]) and not _GROUP_NOTICE.search(text[:300]):
            chat.add(sender, at)
        else:
            _read_notice(chat, text)
    else:
        chat.add(sender, at, text[:-60] + _EDITED.sub("", text[-60:]) if text.endswith(">") else text)


def _read_notice(chat: Chat, text: str) -> None:
    if _GROUP_NOTICE.search(text[:300].partition("\n")[0]):
        chat.group = True


FORMAT = chat_format("whatsapp", "WhatsApp chat", recognise, read, "_chat.txt", "*WhatsApp*.txt")
