"""The text in the zip that WeChat writes when messages are merged and forwarded to another app."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise

from ..format import Confidence
from ..source import ImportSource
from .chat import ChatFile
from .format import chat_format
from .placeholders import is_notice
from .text_blocks import BODY_LINES, HEADER_CHARS, first_lines
from .timestamps import CLOCK, DAY

# A round trip through Big5 or an editor turns the dot into one of the others.
_DOTS = ("·", "•", "‧", "・")
_DATE_LINE = re.compile(rf"{DAY}\s+{CLOCK}$")


def _match_header(above: str, line: str) -> re.Match[str] | None:
    """A body's line may start with the dot too, so only the time under it makes it a sender."""
    return _DATE_LINE.match(line[:HEADER_CHARS]) if len(above) > 1 and above.startswith(_DOTS) else None


def recognise(source: ImportSource) -> Confidence:
    """Recognise a dot and a sender above the first time."""
    timed = (pair for pair in pairwise(first_lines(source)) if _DATE_LINE.match(pair[1]))
    return Confidence.SURE if _match_header(*next(timed, ("", ""))) else Confidence.NO


def read(file: ChatFile) -> None:
    """Count the messages. The file names neither the chat nor the user."""
    chat = file.chat("wechat")
    file.times.detect_order(header["day"] for _, _, header, _ in _split_messages(file.source.without_progress()))
    for number, name, header, body in _split_messages(file.source):
        if (at := file.times.parse_clock(header["day"], header)) is None:
            file.skip(f"line {number}")
        elif not is_notice(body):
            chat.add(name, at, body)


def _split_messages(source: ImportSource) -> Iterator[tuple[int, str, re.Match[str], str]]:
    start, name, header, body, above = 0, "", None, list[str](), ""
    for number, line in enumerate(chain(map(str.strip, source.lines()), ["\0"]), 1):
        if not line:
            continue
        if found := _match_header(above, line):
            if header:
                yield start, name, header, "\n".join(body)
            start, name, header, body, above = number, above[1:].strip(), found, [], ""
            continue
        if above and len(body) < BODY_LINES:
            body.append(above)
        above = line
    if header:
        yield start, name, header, "\n".join(body)


FORMAT = replace(chat_format("wechat-zip", "WeChat's own export", recognise, read), has_media_folder=True)
