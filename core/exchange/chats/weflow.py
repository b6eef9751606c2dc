"""WeFlow's exports: JSON (also arkme), text, the WeClone CSV and the spreadsheet."""

from typing import Any

from ..format import Fit
from ..nested import walk_json
from ..sheet import Sheet
from ..source import Source
from ..values import fields, has_keys, string
from ..wechat_ids import is_room, is_service
from .blocks import headers, opening_lines
from .chat import Chat, Reading, chat_format
from .fields import ME, code, is_yes, timed_rows
from .placeholders import is_notice
from .wechatmsg import STAMPED, read_stamped


def _is_json(source: Source) -> bool:
    return has_keys(source, "weflow", "session") or has_keys(source, "messages", "createTime", "isSend")


def _weclone(source: Source) -> Sheet | None:
    sheet = Sheet.having(source, "type_name", "is_sender", "talker", "msg", "CreateTime")
    return sheet if sheet and "roomname" not in sheet.headings else None


def _spreadsheet(source: Source) -> Sheet | None:
    return Sheet.having(source, "时间", "发送者身份", "消息类型", "内容")


def recognise(source: Source) -> Fit:
    """Its keys, either header row, or a text header with the name in quotes."""
    if has_keys(source, "chatlab"):
        return Fit.NO
    names = [header["name"] or "" for header in headers(opening_lines(source), STAMPED)]
    quoted = any(len(name) > 2 and name[0] == name[-1] == "'" for name in names)
    return Fit.SURE if quoted or _is_json(source) or _weclone(source) or _spreadsheet(source) else Fit.NO


def read(reading: Reading) -> None:
    """Count the messages in whichever file this is."""
    source, chat = reading.source, reading.chat("wechat")
    if source.stem.startswith(("私聊_", "群聊_")):
        chat.name, chat.group = source.stem[3:], source.stem.startswith("群") or None
    if _is_json(source):
        _read_json(reading, chat)
    elif sheet := _weclone(source):
        chat.mine = {ME}
        titles = ("type_name", "is_sender", "talker", "msg")
        for at, (kind, mine, talker, text) in timed_rows(reading, sheet, "CreateTime", *titles):
            if not is_notice(text):
                chat.add(ME if is_yes(mine) else talker, at, text if code(kind) == "text" else "")
    elif sheet := _spreadsheet(source):
        for at, (sender, kind, text) in timed_rows(reading, sheet, "时间", "发送者身份", "消息类型", "内容"):
            if sender and "系统" not in kind:
                chat.add(sender, at, text if kind[:2] in ("文本", "引用") else "")
        chat.group = chat.group or any(is_room(cell) for row in sheet.above for cell in row) or None
    else:
        read_stamped(reading)
        # The user is 我 only in a private chat, and goes by name in a group.
        names = set(map(chat.name_of, chat.senders))
        chat.group = chat.group or (len(names) > 1 and "我" not in names) or None


def _read_json(reading: Reading, chat: Chat) -> None:
    chat.mine, count = {ME}, 0
    for path, value in walk_json(reading.source, "messages.item", "senders.item"):
        record = fields(value)
        if path == "messages.item":
            count += 1
            _take(reading, chat, record, count)
        elif path == "senders.item":
            chat.names[string(record.get("senderID"))] = _name(record)
        elif path == "session":
            chat.name, chat.account = _name(record), string(record.get("wxid"))
            chat.group = record.get("type") == "群聊" or is_room(chat.account) or is_service(chat.account)


def _name(record: dict[str, Any]) -> str:
    return string(record.get("remark") or record.get("displayName") or record.get("nickname") or record.get("wxid"))


def _take(reading: Reading, chat: Chat, message: dict[str, Any], count: int) -> None:
    kind, number = string(message.get("type")), string(message.get("localType"))
    if kind == "系统消息" or number in ("10000", "10002"):
        return
    if (at := reading.times.read(message.get("createTime") or message.get("formattedTime"))) is None:
        reading.skip(f"message {count}")
        return
    name = string(message.get("senderDisplayName"))
    sender = ME if is_yes(message.get("isSend")) else string(message.get("senderUsername") or message.get("senderID"))
    if name:
        chat.names[sender or name] = name
    spoken = number == "1" or kind in ("文本消息", "引用消息")
    chat.add(sender or name, at, string(message.get("content")) if spoken else "")


FORMAT = chat_format("weflow", "WeFlow export", recognise, read)
