"""WeChatMsg (MemoTrace, 留痕): the CSV files of 2024 and of 2025, and the text file of both."""

import html
import re
from functools import lru_cache

from ..format import Confidence
from ..sheet import Spreadsheet
from ..source import ImportSource
from ..wechat_ids import is_room, is_service
from .chat import ChatFile
from .fields import ME, is_yes, normalize_code, read_timed_rows
from .format import chat_format
from .placeholders import STICKER
from .text_blocks import first_lines, is_blank_separated, match_headers, split_messages
from .timestamps import CLOCK

TIMESTAMP_HEADER = re.compile(rf"(?P<day>\d{{4}}[-/]\d\d?[-/]\d\d?) (?=\d\d?:\d\d:\d\d){CLOCK}(?:\s+(?P<name>.+))?$")
"""A header line that WeFlow's text shares, with the name in quotes."""


def _find_sheet_2024(source: ImportSource) -> Spreadsheet | None:
    return Spreadsheet.find_with_headings(source, "IsSender", "StrContent", "Type")


def _find_sheet_2025(source: ImportSource) -> Spreadsheet | None:
    return Spreadsheet.find_with_headings(source, "类型", "发送人", "时间", "内容")


def recognise(source: ImportSource) -> Confidence:
    """Recognise either header row, or a line that opens with a time to the second."""
    if _find_sheet_2024(source) or _find_sheet_2025(source):
        return Confidence.SURE
    if not any(match_headers(first_lines(source, 3), TIMESTAMP_HEADER)):
        return Confidence.NO
    messages = split_messages(source.head.split("\n"), TIMESTAMP_HEADER, spaced=False)
    return Confidence.LIKELY if any(header["name"] and body for _, header, body in messages) else Confidence.NO


def read(file: ChatFile) -> None:
    """Count the messages in whichever file this is."""
    if sheet := _find_sheet_2024(file.source):
        _read_2024(file, sheet)
    elif sheet := _find_sheet_2025(file.source):
        _read_2025(file, sheet)
    else:
        read_timestamped_text(file)
    # These files are named after their chat, and nothing else shows a group in which only one other person wrote.
    stem = file.source.stem
    for chat in file.chats.values():
        if "群" in stem and not any("群" in chat.name_of(sender) for sender in chat.senders) and len(chat.senders) > 1:
            chat.group = True


def _read_2024(file: ChatFile, sheet: Spreadsheet) -> None:
    stem = file.source.stem
    # One chat's rows may come from several databases, which number their chats differently.
    single = stem.endswith("_utf8")
    titles = ("TalkerId", "Type", "IsSender", "StrContent", "Remark", "NickName", "Sender")
    # A spreadsheet rounds Unix times to 1.77E+09, and leaves the written ones whole.
    time = "CreateTime" if next(sheet.column("CreateTime"), "").isdecimal() else "StrTime"
    is_mine = lru_cache(is_yes)
    for at, (talker, kind, mine, text, remark, nickname, account) in read_timed_rows(file, sheet, time, *titles):
        if (code := normalize_code(kind)) in ("10000", "10002"):
            continue
        key = "" if single else talker
        chat = file.chats.get(key) or file.chat("wechat", key)
        sender = ME if is_mine(mine) else account or remark or nickname
        if sender not in chat.senders:
            chat.mine = {ME}
            chat.names[sender] = remark or nickname
            if sender != ME:
                chat.account = account
                chat.group = chat.group or is_room(account) or is_service(account) or None
        chat.add(sender, at, text if code == "1" else STICKER * (code == "47"))
    for chat in file.chats.values():
        if single and chat.senders.keys() == {ME}:
            chat.name = stem.removesuffix("_utf8")


def _read_2025(file: ChatFile, sheet: Spreadsheet) -> None:
    chat = file.chat("wechat")
    titles = ("类型", "发送人", "内容", "备注", "昵称")
    for at, (kind, sender, text, remark, nickname) in read_timed_rows(file, sheet, "时间", *titles):
        if kind not in ("系统消息", "拍一拍") and (sender := sender or remark or nickname):
            if sender not in chat.senders and re.fullmatch(r"wxid_\w+", sender):
                chat.names[sender] = remark or nickname
            chat.add(sender, at, text if kind in ("文本", "引用消息") else STICKER * ("表情" in kind))


def read_timestamped_text(file: ChatFile) -> None:
    """Count the messages of a text file. A notice has a time, but either no name or no body."""
    chat, source = file.chat("wechat"), file.source
    for number, header, body in split_messages(
        source.lines(), TIMESTAMP_HEADER, spaced=is_blank_separated(source, TIMESTAMP_HEADER)
    ):
        if not (name := header["name"]) or not body:
            continue
        if (at := file.times.parse_clock(header["day"], header)) is None:
            file.skip(f"line {number}")
            continue
        if name not in chat.senders:
            bare = name[1:-1] if len(name) > 2 and name[0] == name[-1] == "'" else name
            chat.names[name] = re.sub(r"\\(['\"\\])", r"\1", html.unescape(bare))
        chat.add(name, at, body)


FORMAT = chat_format("wechatmsg", "WeChatMsg (MemoTrace) export", recognise, read)
