"""Reading vCard 2.1, 3.0 and 4.0 as phones write them.

vobject refuses whole files that Android, iPhone and Outlook export, so cards are read here one line at a time:
a bad line costs that line, and photos are never decoded.
"""

import binascii
import re
from collections.abc import Iterable, Iterator
from datetime import date

from ...errors import MuseError
from ...people.birthday_parser import parse_birthday
from ...people.birthdays import Birthday
from ...text.han import has_han
from ...text.strings import one_line
from ..decoding import decode_bytes
from .card import AddressBook, Card, filter_user_groups, join_name
from .vcard_ties import TIE_PROPERTY, TieLine, parse_android_ties, parse_tie

_LINE = re.compile(r'(?:[\w-]+\.)?([A-Za-z0-9_-]+)((?:;(?:[^:"]|"[^"]*")*+)?):(.*)', re.DOTALL)
_BINARY = re.compile(r"(?:[\w-]+\.)?(?:PHOTO|LOGO|SOUND|KEY)[;:]", re.IGNORECASE)
_BASE64 = re.compile(r"[A-Za-z0-9+/=]+\s*")
_BEGIN_OR_END = re.compile(r"\s*\ufeff?(BEGIN|END):\s*VCARD\s*", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([\\,;:nN])")


def read_vcards(lines: Iterable[str], today: date) -> AddressBook:
    """Every card in `lines`, which carry no line ends."""
    book = AddressBook()
    reader: _CardReader | None = None
    count = 0
    for number, line in _unfold_lines(lines):
        if edge := _BEGIN_OR_END.fullmatch(line):
            begins = edge[1].upper() == "BEGIN"
            if reader:
                reader.finish(cut_short=begins)
            count += begins
            reader = _CardReader(book, f"card {count}", today) if begins else None
        elif reader:
            reader.read(line, f"card {count}, line {number}")
    if reader:
        reader.finish(cut_short=True)
    return book


def _unfold_lines(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Whole lines with their numbers. They are joined before decoding, since a fold may split a character."""
    parts: list[str] = []
    start, quoted_printable, binary = 0, False, False
    for number, line in enumerate(lines, 1):
        if binary and (line[:1] in " \t" or _BASE64.fullmatch(line)) and not _BEGIN_OR_END.fullmatch(line):
            continue
        if parts and quoted_printable and parts[-1].rstrip().endswith("=") and not _BEGIN_OR_END.fullmatch(line):
            parts[-1] = parts[-1].rstrip()[:-1]
            parts.append(line)
        elif parts and line[:1] in (" ", "\t") and not _BEGIN_OR_END.fullmatch(line):
            parts.append(line[1:])
        elif line.strip():
            if parts:
                yield start, "".join(parts)
            binary = bool(_BINARY.match(line))
            parts, start = [] if binary else [line], number
            quoted_printable = "QUOTED-PRINTABLE" in line.partition(":")[0].upper()
    if parts:
        yield start, "".join(parts)


class _CardReader:
    """Gathers the lines of one card."""

    def __init__(self, book: AddressBook, where: str, today: date) -> None:
        self._book, self._today = book, today
        self._card = Card(where)
        self._from_parts = self._western_order = ""
        self._is_group = False
        self._ties: list[TieLine] = []
        self._labels: dict[str, str] = {}

    def read(self, line: str, where: str) -> None:
        found = _LINE.fullmatch(line)
        if not found:
            self._book.skipped.append((where, f"“{one_line(line, 60)}” is not a vCard line"))
            return
        group, key, parameters = line[: found.start(1)].upper(), found[1].upper(), found[2].upper()
        try:
            value = _decode_value(found[3], parameters).strip()
            if key == "X-ABLABEL" and group:
                self._labels[group] = _unescape(value)
            elif value and TIE_PROPERTY.fullmatch(key):
                self._ties.append(TieLine(where, group, key, parameters, _unescape(value)))
            else:
                self._read_property(key, parameters, value)
        except MuseError as error:
            self._book.skipped.append((where, str(error)))

    def finish(self, *, cut_short: bool) -> None:
        card = self._card
        if self._is_group:
            self._book.skipped.append((card.where, "a group, not a person"))
            return
        if cut_short:
            self._book.skipped.append((card.where, "it has no END:VCARD line, so it may be incomplete"))
        for tie in self._ties:
            try:
                card.attachments.append(parse_tie(tie, self._labels.get(tie.group, ""), self._today))
            except MuseError as error:
                self._book.skipped.append((tie.where, str(error)))
        # A phone set to English shows 林小满 as “小满 林”.
        spaced_out = has_han(card.name) and card.name.replace(" ", "") in (self._western_order, self._from_parts)
        if not card.name or (spaced_out and " " not in self._from_parts):
            card.name = self._from_parts
        elif self._from_parts and not has_han(card.name):
            card.aliases.append(self._from_parts)  # the name without Mr. and Jr.
        self._book.add(card)

    def _read_property(self, key: str, parameters: str, value: str) -> None:
        card = self._card
        if not value:
            return
        match key:
            case "FN":
                card.name = card.name or _unescape(value)
            case "N" if not self._from_parts:
                family, given, middle, *_ = [*_split(value, ";"), "", ""]
                self._from_parts = join_name(given, middle.replace(",", " "), family)
                self._western_order = given + middle + family
            case "NICKNAME":
                card.aliases += _split(value, ",")
            case "TEL" if "FAX" not in parameters:
                card.phones.append(_unescape(value).removeprefix("tel:").replace(";ext=", " ext. "))
            case "EMAIL":
                card.emails.append(_unescape(value).removeprefix("mailto:"))
            case "CATEGORIES":
                card.tags += filter_user_groups(_split(value, ","))
            case "ORG":
                card.company = card.company or _split(value, ";")[0]
            case "TITLE":
                card.role = card.role or _unescape(value)
            case "NOTE" if _unescape(value) not in card.about:
                card.about = f"{card.about}\n{_unescape(value)}".strip()
            case "UID":
                card.handles.append(f"uid:{value}")
            case "X-WECHAT-ID":
                card.handles.append(f"wechat:{_unescape(value)}")
            case "X-MUSE-HANDLE":
                card.handles.append(_unescape(value))
            case "X-MUSE-EVERY" if re.fullmatch("[0-9]{1,4}", value):
                card.every = int(value)
            case "X-ANDROID-CUSTOM" if value.startswith("vnd.android.cursor.item/nickname;"):
                card.aliases.append(_split(value, ";")[1])
            case "X-ANDROID-CUSTOM":
                card.attachments += parse_android_ties(_split(value, ";"), self._today)
            case "X-MUSE-CALL":
                card.call = _unescape(value)
            case "X-MUSE-POLITE":
                card.polite = True
            case "KIND" | "X-ADDRESSBOOKSERVER-KIND":
                self._is_group = value.lower() == "group"
            case "BDAY" | "X-ALTBDAY" | "X-LUNAR-BIRTHDAY":
                self._read_birthday(key, parameters, _unescape(value))
            case _:
                pass

    def _read_birthday(self, key: str, parameters: str, value: str) -> None:
        card = self._card
        scale = re.search(r'CALSCALE="?([\w-]+)', parameters)
        if scale and scale[1] not in ("GREGORIAN", "CHINESE"):
            raise MuseError(f"Muse cannot keep a birthday in the {scale[1].title()} calendar.")
        lunar = key == "X-LUNAR-BIRTHDAY" or bool(scale and scale[1] == "CHINESE")
        # Whoever has a lunar birthday beside a solar one keeps the lunar one.
        if card.birthday and (card.birthday.lunar or not lunar):
            return
        if lunar and (cyclic := re.fullmatch(r"(\d{4})(\d{4})(\d\d)L?(\d\d)", value)):
            cycle, year, month, day = map(int, cyclic.groups())
            year += 1983 + (cycle - 78) * 60
            value = Birthday(month, day, year if 1900 <= year <= self._today.year else None).stored
        birthday = parse_birthday(value, self._today, lunar=lunar)
        card.birthday = birthday._replace(year=None) if "X-APPLE-OMIT-YEAR" in parameters else birthday


def _decode_value(value: str, parameters: str) -> str:
    if "QUOTED-PRINTABLE" not in parameters:
        return value
    data = binascii.a2b_qp(value.encode(errors="replace"))
    charset = re.search(r'CHARSET="?([\w-]+)', parameters)
    declared = charset[1] if charset else "UTF-8"
    try:
        return data.decode("gb18030" if declared in ("GB2312", "GBK") else declared)
    except (LookupError, ValueError):
        return decode_bytes(data)


def _unescape(value: str) -> str:
    plain = _ESCAPE.sub(lambda found: "\n" if found[1] in "nN" else found[1], value)
    return plain.replace("\r\n", "\n").strip()


def _split(value: str, separator: str) -> list[str]:
    """The parts of a list or a structured value, split where `separator` is not escaped."""
    return [
        _unescape(part) for part in re.findall(rf"((?:[^\\{separator}]|\\.?)*+){separator}?", value, re.DOTALL)[:-1]
    ]
