"""The chatlog tool's JSON, CSV and text. One file may hold several chats."""

import re

from ...errors import QuestionError
from ..format import Confidence
from ..json_values import as_object, as_string, has_keys
from ..json_xml import walk_json
from ..sheet import Spreadsheet
from ..source import ImportSource
from ..wechat_ids import is_room, is_service
from .chat import UNDATED, Chat, ChatFile
from .fields import ME, is_yes, read_timed_rows
from .format import chat_format
from .placeholders import STICKER
from .text_blocks import first_lines, is_blank_separated, match_headers, split_messages
from .timestamps import CLOCK

_HEADER = re.compile(
    r"(?!>)(?:(?P<name>[^\n]{0,80}?)\((?P<account>[\w@.-]+)\)|(?P<bare>我|系统消息|wxid_\w+)) "
    r"(?:\[(?P<room_name>.{0,80}?)\(?(?P<room>[\w@.-]+)\)?\] )?"
    rf"(?:(?P<year>\d{{4}}-)?(?P<day>\d\d-\d\d) )?(?=\d\d:\d\d:\d\d){CLOCK}$"
)
_MESSAGES = ("item", "items.item")


def _find_sheet(source: ImportSource) -> Spreadsheet | None:
    return Spreadsheet.find_with_headings(source, "Time", "SenderName", "Sender", "Talker", "Content")


def _is_json(source: ImportSource) -> bool:
    return has_keys(source, "talker", "isSelf")


def recognise(source: ImportSource) -> Confidence:
    """Recognise its JSON keys, its header row, or `Name(id)` and a time on the first line."""
    return (
        Confidence.SURE
        if _is_json(source) or _find_sheet(source) or any(match_headers(first_lines(source, 2), _HEADER))
        else Confidence.NO
    )


def read(file: ChatFile) -> None:
    """Count the messages in whichever file this is."""
    if _is_json(file.source):
        _read_json(file)
    elif sheet := _find_sheet(file.source):
        _read_sheet(file, sheet)
    else:
        _read_text(file)


def _get_chat(file: ChatFile, talker: str, name: str) -> Chat:
    chat = file.chat("wechat", talker)
    if not chat.times:
        chat.account, chat.group = talker, (is_room(talker) or is_service(talker)) if talker else None
    chat.name = name or chat.name
    return chat


def _read_json(file: ChatFile) -> None:
    messages = (as_object(value) for path, value in walk_json(file.source, *_MESSAGES) if path in _MESSAGES)
    for count, message in enumerate(messages, 1):
        kind = message.get("type")
        if kind in (10000, 10002):
            continue
        if (at := file.times.parse(message.get("time"))) is None:
            file.skip(f"message {count}")
            continue
        chat = _get_chat(file, as_string(message.get("talker")), as_string(message.get("talkerName")))
        chat.group, chat.mine = chat.group or is_yes(message.get("isChatRoom")), {ME}
        sender = ME if is_yes(message.get("isSelf")) else as_string(message.get("sender"))
        chat.names[sender] = as_string(message.get("senderName")) or chat.names.get(sender, "")
        is_text = kind == 1 or (kind, message.get("subType")) == (49, 57)
        chat.add(sender, at, as_string(message.get("content")) if is_text else STICKER * (kind == 47))


def _read_sheet(file: ChatFile, sheet: Spreadsheet) -> None:
    titles = ("SenderName", "Sender", "TalkerName", "Talker", "Content")
    for at, (name, sender, talker_name, talker, text) in read_timed_rows(file, sheet, "Time", *titles):
        if "系统消息" not in (sender, name):
            chat = _get_chat(file, talker, talker_name)
            chat.names[sender] = name
            chat.add(sender, at, text)
    # No column marks the user, but a private chat's id is the other person's.
    for chat in file.chats.values():
        if chat.account in chat.senders:
            chat.mine = chat.senders.keys() - {chat.account}


def _read_text(file: ChatFile) -> None:
    source = file.source
    named_day = re.search(r"(\d{4}-)(\d\d-\d\d)", source.stem)
    year = ""
    for number, header, body in split_messages(source.lines(), _HEADER, spaced=is_blank_separated(source, _HEADER)):
        sender = header["account"] or header["bare"]
        if sender == "系统消息":
            continue
        at, day = UNDATED, header["day"] or (named_day and named_day[2])
        if day:
            year = header["year"] or year or (named_day[1] if named_day else _require_year(file))
            at = file.times.parse_clock(year + day, header)
        if at is None:
            file.skip(f"line {number}")
            continue
        chat = _get_chat(file, header["room"] or "", header["room_name"] or "")
        chat.mine = {"我"}
        if sender != "我":
            chat.names[sender] = header["name"] or ""
        chat.add(sender, at, body)
    if (unmarked := file.chats.get("")) and len(unmarked.senders.keys() - {"我"}) > 1:
        file.result.remarks.append(
            "chatlog's text does not say whom your messages went to. For several private chats, export JSON or CSV."
        )


def _require_year(file: ChatFile) -> str:
    """chatlog drops the year when all messages share it."""
    if file.options.year:
        return f"{file.options.year}-"
    last = max(header["day"] or "" for header in match_headers(file.source.lines(), _HEADER))
    year = file.now.year - (last > f"{file.now:%m-%d}")
    question = f"The dates in {file.source.name} have no year. Which year is it from?"
    raise QuestionError(question, "year", [str(year - back) for back in range(3)])


FORMAT = chat_format("chatlog", "chatlog export", recognise, read)
