"""Text copied from WeChat on a desktop, in its three layouts. None of them says who the user is."""

import re
from collections import Counter
from collections.abc import Iterator

from ...text.strings import fold
from ..format import Confidence
from ..source import ImportSource
from .chat import UNDATED, ChatFile
from .format import chat_format
from .placeholders import is_notice
from .text_blocks import BODY_LINES, HEADER_CHARS, first_lines, is_blank_separated, match_headers, split_messages
from .timestamps import CLOCK, DAY

_STAMP = re.compile(rf"{DAY}\s+{CLOCK}")
_DATE_LINE = re.compile(rf"{DAY}\s+{CLOCK}$")
_NAME_AND_DATE = re.compile(rf"(?P<name>\S.{{0,80}}?)\s+{DAY}\s+{CLOCK}$")
_NAME_ONLY = re.compile(r"(?P<name>[^\s:：#][^:：，。？！?!]{0,40})[:：]$")
_DIVIDER = re.compile(
    r"(?:(?:\d{4}年)?\d\d?月\d\d?日|昨天|今天|前天|Yesterday|Today)?\s*(?:(?:星期|周)[一二三四五六日天])?\s*(?:[上下]午)?(?:\d\d?:\d\d)?$"
)


def _has_name_above_date(source: ImportSource) -> bool:
    lines = first_lines(source)
    return (
        any(match_headers(lines[1:], _DATE_LINE)) and not _STAMP.match(lines[0]) and not _has_name_beside_date(source)
    )


def _has_name_beside_date(source: ImportSource) -> bool:
    lines = first_lines(source, 3)
    fits = [bool(_NAME_AND_DATE.match(line)) for line in lines]
    return fits[:2] == [True, False] or fits == [False, True, False]


def recognise(source: ImportSource) -> Confidence:
    """Recognise one of the layouts by the first lines."""
    if _has_name_above_date(source) or _has_name_beside_date(source):
        return Confidence.LIKELY
    if not any(match_headers(first_lines(source, 1), _NAME_ONLY)):
        return Confidence.NO
    names = [
        header["name"] for _, header, body in split_messages(source.head.split("\n"), _NAME_ONLY, spaced=True) if body
    ]
    # A list under headings looks the same, but its headings never come back.
    return Confidence.LIKELY if len(names) == 2 or len(names) > len(set(names)) else Confidence.NO


def read(file: ChatFile) -> None:
    """Count the messages in whichever layout this is."""
    source, chat = file.source, file.chat("wechat")
    if _has_name_above_date(source):
        layout, messages = _DATE_LINE, _split_stacked_messages(source)
    elif _has_name_beside_date(source):
        layout = _NAME_AND_DATE
        found = split_messages(source.lines(), layout, spaced=is_blank_separated(source, layout))
        messages = ((number, header["name"], header, body) for number, header, body in found)
    else:
        _read_undated(file)
        return
    if not all(header["day"][:4].isdecimal() for header in match_headers(first_lines(source), layout)):
        file.times.detect_order(header["day"] for header in match_headers(source.lines(), layout))
    for number, name, header, body in messages:
        if (at := file.times.parse_clock(header["day"], header)) is None:
            file.skip(f"line {number}")
        elif not is_notice(body):
            chat.add(name, at, body)


def _split_stacked_messages(source: ImportSource) -> Iterator[tuple[int, str, re.Match[str], str]]:
    """A date line makes the line above it a name, unless that is the only line of the message before."""
    body: list[str] = []
    start, name, header, above = 0, "", None, ""
    for number, line in enumerate(map(str.strip, source.lines()), 1):
        if above and line and line[0].isdecimal() and (date := _DATE_LINE.match(line[:HEADER_CHARS])):
            if len(above) <= 80 and (body or not header):
                if header:
                    yield start, name, header, _strip_dividers(body)
                start, name, header, body, above = number, above, date, [], ""
                continue
            if header and not body and len(line) < HEADER_CHARS:
                body, above = [above], line
                continue
        if (above or body or not line) and header and len(body) < BODY_LINES:
            body.append(above)
        above = line
    if header:
        yield start, name, header, _strip_dividers([*body, above])


def _strip_dividers(body: list[str]) -> str:
    if len(body) == 2 and not body[1]:  # one line, and the blank line before the next message
        return body[0]
    lines = [line for line in body if line]
    return "\n".join(lines[:1] + [line for line in lines[1:] if len(line) > 40 or not _DIVIDER.match(line)])


def _read_undated(file: ChatFile) -> None:
    """A line of a message that ends in a colon looks like a sender, so --me and --with may name the real two."""
    source, options, chat = file.source, file.options, file.chat("wechat")
    written = Counter(fold(header["name"]) for header in match_headers(source.lines(), _NAME_ONLY))
    named = {fold(name) for name in (*options.me, options.with_) if name}
    real = both if len(both := named & written.keys()) == 2 else written.keys()
    for _, header, body in split_messages(source.lines(), _NAME_ONLY, spaced=True):
        if body and fold(header["name"]) in real and not is_notice(body):
            chat.add(header["name"], UNDATED, body)
    if len(chat.senders) > 2:
        file.result.remarks.append("If only two people write in this chat, name both with --me and --with.")


FORMAT = chat_format("wechat-copy", "Text copied from WeChat", recognise, read)
