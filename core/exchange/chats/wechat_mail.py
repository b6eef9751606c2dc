"""Messages selected in WeChat on a phone, then mailed or shared: as text, HTML or a saved .eml."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise

from ..format import Confidence
from ..source import ImportSource
from .chat import ChatFile
from .format import chat_format
from .placeholders import is_notice
from .text_blocks import BODY_LINES, HEADER_CHARS
from .timestamps import CLOCK, DAY

_DIVIDER = re.compile(rf"[—–-]{{2,}}\s*{DAY}\s*[—–-]{{2,}}$")
_SENDER = re.compile(rf"(?P<name>\S.{{0,60}}?)(?P<gap>\s{{1,2}}){CLOCK}$")
_PRIVATE = re.compile(r"(.+?) [和與] (.+?) ?在微信上的聊天[记記][录錄]如下")
_GROUP = re.compile(r"(.+?) ?微信群上的聊天[记記][录錄]如下")
_BREAK = re.compile(r"<br[^<>]*>|</(?:p|div|tr|li|h\d)>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z!][^<>]*>")


def _extract_mail_body(source: ImportSource) -> ImportSource:
    """The body, if `source` is a whole saved mail."""
    top = source.head.partition("\n\n")[0]
    if not re.match(r"[\w-]+: |From ", top) or not re.search(r"(?im)^(?:MIME-Version|Content-Type):", top):
        return source
    from email import message_from_binary_file

    with source.open() as stream:
        parts = [part for part in message_from_binary_file(stream).walk() if part.get_content_maintype() == "text"]
    body = parts[0].get_payload(decode=True) if parts else None
    return ImportSource.of_bytes(body, source.name) if isinstance(body, bytes) else source


def _read_lines(source: ImportSource, *, only_head: bool = False) -> Iterator[str]:
    source = _extract_mail_body(source)
    marked_up = re.search(r"(?i)<(?:br|p|div|html)\b", source.head)
    for line in source.head.split("\n") if only_head else source.lines():
        if marked_up:
            yield from (html.unescape(_TAG.sub("", piece)).strip() for piece in _BREAK.split(line))
        else:
            yield (html.unescape(line) if "&" in line else line).strip()


def recognise(source: ImportSource) -> Confidence:
    """Recognise a divider with a date, and a sender under it."""
    lines = [line[:HEADER_CHARS] for line in _read_lines(source, only_head=True) if line][:60]
    found = any(_DIVIDER.match(line) and _SENDER.match(under) for line, under in pairwise(lines))
    return Confidence.SURE if found else Confidence.NO


def read(file: ChatFile) -> None:
    """Count the messages. Each has only a time, and takes its day from the divider above."""
    chat, times = file.chat("wechat"), file.times
    times.detect_order(found["day"] for found in map(_DIVIDER.match, _read_lines(file.source)) if found)
    day, gap, sender, at, body, blank = "", "", "", None, list[str](), True

    def finish() -> None:
        if at is not None and not is_notice(text := "\n".join(body)):
            chat.add(sender, at, text)

    for number, line in enumerate(_read_lines(file.source), 1):
        short = line if len(line) < HEADER_CHARS else ""
        header = _SENDER.match(short) if day and (body or not sender) else None
        if divider := _DIVIDER.match(short):
            finish()
            day, sender, at, body = divider["day"], "", None, []
        elif not day:
            if group := _GROUP.match(short):
                chat.name, chat.group = group[1], True
            elif private := _PRIVATE.match(short):
                chat.members, chat.group = private.groups(), False
        elif header and _is_sender(header, file, gap, sender, blank=blank):
            finish()
            sender, gap, at, body = header["name"], header["gap"], times.parse_clock(day, header), []
            if at is None:
                file.skip(f"line {number}")
        elif line and len(body) < BODY_LINES:
            body.append(line)
        blank = not line
    finish()


def _is_sender(header: re.Match[str], file: ChatFile, gap: str, sender: str, *, blank: bool) -> bool:
    """A line of a message can end in a time too: `see you at 18:30`."""
    chat, name = file.chat("wechat"), header["name"]
    if not sender or name == sender or name in chat.senders or name in chat.members:
        return True
    if chat.group is False and len({*chat.senders, sender}) >= 2:
        return False
    return len(header["gap"]) == len(gap) and (blank or len(gap) == 2)


FORMAT = chat_format("wechat-mail", "Chat mailed or shared from WeChat", recognise, read)
