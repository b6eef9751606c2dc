"""WeFlow's exports: JSON (also arkme), text, the WeClone CSV and the spreadsheet."""

import re
from typing import Any

from ..format import Confidence
from ..json_values import as_object, as_string, has_keys
from ..json_xml import walk_json
from ..sheet import Spreadsheet
from ..source import ImportSource
from ..wechat_ids import is_room, is_service
from .chat import Chat, ChatFile
from .fields import ME, is_yes, normalize_code, read_timed_rows
from .format import chat_format
from .placeholders import STICKER, is_notice
from .text_blocks import first_lines, match_headers
from .wechatmsg import TIMESTAMP_HEADER, read_timestamped_text

# A file is named after its kind of chat, its name and its range of days, then numbered if the name was taken.
_FILE_NAME = re.compile(
    r"(?:(?P<kind>私聊|群聊|公众号|曾经的好友)_)?(?P<name>.+?)"
    r"(?:_(?P<days>全部时间|(?:截至-?)?\d{8}(?:[-_~至]\d{8}|-?至今)?))?(?:_\d\d?| ?\(\d+\))?"
)


def _is_json(source: ImportSource) -> bool:
    return has_keys(source, "weflow", "session") or has_keys(source, "messages", "createTime", "isSend")


def _find_weclone_sheet(source: ImportSource) -> Spreadsheet | None:
    sheet = Spreadsheet.find_with_headings(source, "type_name", "is_sender", "talker", "msg", "CreateTime")
    return sheet if sheet and "roomname" not in sheet.headings else None


def _find_spreadsheet(source: ImportSource) -> Spreadsheet | None:
    return Spreadsheet.find_with_headings(source, "时间", "发送者身份", "消息类型", "内容")


def recognise(source: ImportSource) -> Confidence:
    """Recognise its JSON keys, either header row, or a text header with the name in quotes."""
    if has_keys(source, "chatlab"):
        return Confidence.NO
    names = [header["name"] or "" for header in match_headers(first_lines(source), TIMESTAMP_HEADER)]
    quoted = any(len(name) > 2 and name[0] == name[-1] == "'" for name in names)
    return (
        Confidence.SURE
        if quoted or _is_json(source) or _find_weclone_sheet(source) or _find_spreadsheet(source)
        else Confidence.NO
    )


def read(file: ChatFile) -> None:
    """Count the messages in whichever file this is."""
    source, chat = file.source, file.chat("wechat")
    if (named := _FILE_NAME.fullmatch(source.stem)) and (named["kind"] or named["days"]):
        chat.name, chat.group = named["name"], named["kind"] in ("群聊", "公众号") or None
    if _is_json(source):
        _read_json(file, chat)
    elif sheet := _find_weclone_sheet(source):
        chat.mine = {ME}
        titles = ("type_name", "is_sender", "talker", "msg")
        for at, (kind, mine, talker, text) in read_timed_rows(file, sheet, "CreateTime", *titles):
            if not is_notice(text):
                code = normalize_code(kind)
                chat.add(ME if is_yes(mine) else talker, at, text if code == "text" else STICKER * (code == "sticker"))
    elif sheet := _find_spreadsheet(source):
        for at, (sender, kind, text) in read_timed_rows(file, sheet, "时间", "发送者身份", "消息类型", "内容"):
            if sender and "系统" not in kind:
                chat.add(sender, at, text if kind[:2] in ("文本", "引用") else STICKER * ("表情" in kind))
        chat.group = chat.group or any(is_room(cell) for row in sheet.above for cell in row) or None
    else:
        read_timestamped_text(file)
        # The user is 我 only in a private chat, and goes by name in a group.
        names = set(map(chat.name_of, chat.senders))
        chat.group = chat.group or (len(names) > 1 and "我" not in names) or None


def _read_json(file: ChatFile, chat: Chat) -> None:
    chat.mine, count = {ME}, 0
    for path, value in walk_json(file.source, "messages.item", "senders.item"):
        record = as_object(value)
        if path == "messages.item":
            count += 1
            _add_message(file, chat, record, count)
        elif path == "senders.item":
            chat.names[as_string(record.get("senderID"))] = _display_name(record)
        elif path == "session":
            chat.name, chat.account = _display_name(record), as_string(record.get("wxid"))
            is_group = record.get("type") in ("群聊", "公众号")
            chat.group = chat.group or is_group or is_room(chat.account) or is_service(chat.account)


def _display_name(record: dict[str, Any]) -> str:
    return as_string(record.get("remark") or record.get("displayName") or record.get("nickname") or record.get("wxid"))


def _add_message(file: ChatFile, chat: Chat, message: dict[str, Any], count: int) -> None:
    kind, number = as_string(message.get("type")), as_string(message.get("localType"))
    if kind == "系统消息" or number in ("10000", "10002"):
        return
    if (at := file.times.parse(message.get("createTime") or message.get("formattedTime"))) is None:
        file.skip(f"message {count}")
        return
    name = as_string(message.get("senderDisplayName"))
    sender = (
        ME if is_yes(message.get("isSend")) else as_string(message.get("senderUsername") or message.get("senderID"))
    )
    if name:
        chat.names[sender or name] = name
    is_text = number == "1" or kind in ("文本消息", "引用消息")
    chat.add(sender or name, at, as_string(message.get("content")) if is_text else STICKER * ("表情" in kind))


FORMAT = chat_format("weflow", "WeFlow export", recognise, read)
