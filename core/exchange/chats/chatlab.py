"""ChatLab's interchange format, as JSON or JSON lines."""

import json
from collections.abc import Iterator
from typing import Any

from ..format import Confidence
from ..json_values import as_object, as_string, has_keys
from ..json_xml import load_json, walk_json
from ..source import ImportSource
from .chat import ChatFile
from .format import chat_format
from .placeholders import STICKER

_TEXT_TYPES = (0, 25)
_NOTICE_TYPES = (22, 80, 81)
_PARTS = {"meta": "meta", "members.item": "member", "messages.item": "message"}


def recognise(source: ImportSource) -> Confidence:
    """Recognise the `chatlab` key that opens both forms."""
    return Confidence.SURE if has_keys(source, "chatlab") else Confidence.NO


def _read_parts(file: ChatFile) -> Iterator[tuple[str, dict[str, Any], str]]:
    """Each part's kind, fields and place."""
    if not has_keys(file.source, "_type"):
        for count, (path, value) in enumerate(walk_json(file.source, "members.item", "messages.item")):
            yield _PARTS.get(path, ""), as_object(value), f"entry {count}"
        return
    for number, line in enumerate(file.source.lines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            # Only a line with many brackets can be too deep, and only one with escapes can hold half an emoji.
            risky = line.count("{") + line.count("[") > 50 or "\\ud" in line or "\\uD" in line
            record = as_object(load_json(ImportSource.of_text(line, file.source.name)) if risky else json.loads(line))
        except ValueError:
            file.skip(f"line {number}", "it is not JSON")
            continue
        kind = as_string(record.get("_type"))
        yield ("meta", as_object(record.get("meta")), "") if kind == "header" else (kind, record, f"line {number}")


def read(file: ChatFile) -> None:
    """Count the messages. The file names its owner only sometimes."""
    chat, members = file.chat("wechat"), list[str]()
    for kind, record, where in _read_parts(file):
        if kind == "message":
            code, sender = record.get("type", 0), as_string(record.get("sender"))
            if code in _NOTICE_TYPES:
                continue
            if (at := file.times.parse(record.get("timestamp"))) is None or not sender:
                file.skip(where, "it has no date or no sender")
                continue
            if sender not in chat.names:
                chat.names[sender] = as_string(record.get("accountName"))
            chat.add(sender, at, as_string(record.get("content")) if code in _TEXT_TYPES else STICKER * (code == 5))
        elif kind == "member":
            members.append(name := as_string(record.get("accountName")))
            chat.names[as_string(record.get("platformId"))] = name
        elif kind == "meta":
            platform = as_string(record.get("platform")).lower()[:40]
            chat.app = "wechat" if platform in ("", "weixin") else platform
            chat.name = as_string(record.get("name"))
            chat.group = {"group": True, "private": False}.get(as_string(record.get("type")))
            if owner := as_string(record.get("ownerId")):
                chat.mine = {owner}
    chat.members = tuple(members)


FORMAT = chat_format("chatlab", "ChatLab file", recognise, read)
