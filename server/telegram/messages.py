"""Replies as Telegram's messages: split to fit, with bold as entities, so that no text is ever read as markup."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...core import limits
from ...core.remote.replies import ChatReply, ReplyButton
from ...core.text.strings import one_line, strip_controls
from ...core.views.chat_text import ChatLine

MESSAGE_UNITS = 4096
_LABEL_CHARS, _SHORT_LABEL_CHARS, _ROW_BUTTONS = 60, 12, 3
_TOO_LONG = "There is more than fits here. Ask for less, as with --limit 50, or read it at the computer."


def build_messages(reply: ChatReply) -> list[dict[str, Any]]:
    """The parameters of `sendMessage` for each part of `reply`. The last part has the buttons."""
    parts: list[list[ChatLine]] = [[]]
    room = MESSAGE_UNITS
    for line in _split_lines(reply.lines):
        if (size := _count_units(line.text)) > room:
            if len(parts) == limits.TELEGRAM_ANSWER_MESSAGES:
                parts.append([ChatLine(_TOO_LONG)])
                break
            parts.append([])
            room = MESSAGE_UNITS
        if parts[-1] or line.text.strip():  # Telegram drops empty lines at the start, and refuses an empty message
            parts[-1].append(line)
            room -= size + 1
    messages = [_build_message(part) for part in parts if part] or [_build_message([ChatLine("…")])]
    if reply.buttons:
        messages[-1]["reply_markup"] = {"inline_keyboard": _arrange_buttons(reply.buttons)}
    return messages


def _count_units(text: str) -> int:
    """Telegram counts UTF-16 code units, of which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def _split_lines(lines: Sequence[ChatLine]) -> Iterator[ChatLine]:
    """Single lines that each fit a message. A longer one breaks after a space or a stop, if one is near."""
    for line in lines:
        for text in strip_controls(line.text).split("\n"):
            while _count_units(text) > MESSAGE_UNITS:
                head = text[:MESSAGE_UNITS].encode("utf-16-le")[: MESSAGE_UNITS * 2].decode("utf-16-le", "ignore")
                stop = max(head.rfind(mark, -200) for mark in " 。，！？") + 1 or len(head)
                yield ChatLine(text[:stop], line.bold)
                text = text[stop:]
            yield ChatLine(text, line.bold)


def _build_message(lines: Sequence[ChatLine]) -> dict[str, Any]:
    entities: list[dict[str, object]] = []
    offset = 0
    for line in lines:
        size = _count_units(line.text)
        if line.bold and size:
            entities.append({"type": "bold", "offset": offset, "length": size})
        offset += size + 1
    text = "\n".join(line.text for line in lines)
    return {"text": text, "entities": entities, "link_preview_options": {"is_disabled": True}}


def _arrange_buttons(buttons: Sequence[ReplyButton]) -> list[list[dict[str, str]]]:
    """Short labels share a row, and a long one has its own."""
    rows: list[list[dict[str, str]]] = []
    for label, data in buttons:
        button = {"text": one_line(label, _LABEL_CHARS) or "…", "callback_data": data}
        row = [*rows[-1], button] if rows else []
        if 0 < len(row) <= _ROW_BUTTONS and all(len(each["text"]) <= _SHORT_LABEL_CHARS for each in row):
            rows[-1] = row
        else:
            rows.append([button])
    return rows
