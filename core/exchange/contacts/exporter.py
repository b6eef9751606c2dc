"""Writing people out as vCard 3.0 and as a sheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from ...clock import Clock
from ...people.records import Person
from ...text.han import has_han
from ...text.strings import strip_controls

_LINE_BYTES = 75
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
_DOUBLE_SURNAMES = ("欧阳", "司马", "上官", "诸葛", "东方", "皇甫", "尉迟", "公孙", "慕容", "令狐", "夏侯", "司徒")
_HEADER = "Name,Aliases,Phones,Emails,Birthday,Lunar,Tags,Company,Job Title,Every,Last Contact,WeChat,Notes"


def format_vcards(people: Iterable[Person]) -> str:
    """One card a person. Notes and drafts stay out, since address books get synced and shared."""
    return "".join(_fold_line(line) for person in people for line in _card_lines(person))


def format_csv(people: Iterable[Person], clock: Clock) -> str:
    """One row a person, after the BOM that Excel needs to read Chinese."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_HEADER.split(","))
    for person in people:
        cells = (
            _export_name(person),
            _join_values(_export_aliases(person)),
            _join_values(person.phones),
            _join_values(person.emails),
            person.birthday or "",
            "yes" * person.lunar,
            _join_values(person.tags),
            person.company,
            person.role,
            str(person.every or ""),
            str(clock.day(person.last_contact)) if person.last_contact else "",
            _join_values([handle.removeprefix("wechat:") for handle in person.handles if handle.startswith("wechat:")]),
            person.about,
        )
        writer.writerow(f"'{cell}" if _FORMULA.match(cell) else cell for cell in map(_clean_cell, cells))
    return "\ufeff" + text.getvalue()


def _clean_cell(cell: str) -> str:
    return strip_controls(cell).strip()


def _export_name(person: Person) -> str:
    """A namesake keeps their suffix only where no phone or email tells them apart."""
    return person.plain_name if person.phones or person.emails else person.name


def _export_aliases(person: Person) -> list[str]:
    return [alias for alias in person.aliases if alias != _export_name(person)]


def _join_values(values: Iterable[str]) -> str:
    """Several values in a cell; with Google's `:::` after each if one of them holds a separator itself."""
    values = list(values)
    if any(re.search("[;；、,，/]", value) for value in values):
        return " ".join(f"{value} :::" for value in values)
    return "; ".join(values)


def _card_lines(person: Person) -> Iterator[str]:
    name = _export_name(person)
    yield from ("BEGIN:VCARD", "VERSION:3.0", f"FN:{_escape(name)}")
    yield "N:{};{};;;".format(*map(_escape, _split_name(name)))
    lists = {"NICKNAME": _export_aliases(person), "CATEGORIES": person.tags}
    yield from (f"{key}:{','.join(map(_escape, values))}" for key, values in lists.items() if values)
    single = [
        *(("TEL", phone) for phone in person.phones),
        *(("EMAIL;TYPE=INTERNET", email) for email in person.emails),
        *(("X-MUSE-HANDLE", handle) for handle in person.handles if not handle.startswith("card:")),
        ("ORG", person.company),
        ("TITLE", person.role),
        ("NOTE", person.about),
        ("X-MUSE-EVERY", "0" if person.every == "never" else str(person.every or "")),
    ]
    yield from (f"{key}:{_escape(value)}" for key, value in single if value)
    if born := person.born:
        cycle, year = divmod((born.year or 1604) - 1984, 60)  # Apple's count: cycle 78 began in 1984
        lunar = f"X-ALTBDAY;CALSCALE=chinese:{78 + cycle:04}{year + 1:04}{born.month:02}{born.day:02}"
        yield lunar if born.lunar else f"BDAY:{born.stored}"
    yield "END:VCARD"


def _split_name(name: str) -> tuple[str, str]:
    if has_han(name) and " " not in name:
        cut = 2 if name.startswith(_DOUBLE_SURNAMES) else 1
        return (name[:cut], name[cut:]) if len(name) <= cut + 2 and all(map(has_han, name)) else ("", name)
    given, _, family = name.rpartition(" ")
    return (family, given) if given and not has_han(name) and not name.endswith(")") else ("", name)


def _escape(text: str) -> str:
    return re.sub(r"([\\,;])", r"\\\1", strip_controls(text)).replace("\n", "\\n")


def _fold_line(line: str) -> str:
    """`line` in pieces of at most 75 bytes, cut between characters."""
    data, pieces, start = line.encode(), list[bytes](), 0
    while start < len(data):
        end = start + _LINE_BYTES - bool(start)
        while end < len(data) and data[end] & 0xC0 == 0x80:
            end -= 1
        pieces.append(data[start:end])
        start = end
    return b"\r\n ".join(pieces).decode() + "\r\n"
