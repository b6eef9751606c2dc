"""Writing people out as vCard 3.0 and as a sheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from ...people.birthdays import Birthday
from ...people.kin import DOUBLE_SURNAMES
from ...people.records import Person
from ...people.roster import Roster
from ...people.tie_records import PersonRelation
from ...text.han import has_han
from ...text.strings import strip_controls

_LINE_BYTES = 75
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
_ALL_DOUBLE_SURNAMES = (*DOUBLE_SURNAMES, "东方", "皇甫", "尉迟", "公孙", "慕容", "令狐", "夏侯", "司徒")
_HEADER = "Name,Aliases,Phones,Emails,Birthday,Lunar,Tags,Company,Job Title,Every,Last Contact,WeChat,Notes"
_OPTIONAL_COLUMNS = ("You Call Them", "Polite", "Related People", "Yearly Dates")


def format_vcards(roster: Roster) -> str:
    """One card a person. Notes, drafts and gifts stay out, since address books get synced and shared."""
    return "".join(_fold_line(line) for person in roster.people.all() for line in _card_lines(roster, person))


def format_csv(roster: Roster, people: Iterable[Person]) -> str:
    """One row a person. The last columns are there only if somebody has a value in them."""
    header, rows = [*_HEADER.split(","), *_OPTIONAL_COLUMNS], [_person_cells(roster, person) for person in people]
    kept = [at for at, title in enumerate(header) if title not in _OPTIONAL_COLUMNS or any(row[at] for row in rows)]
    return _write_csv([row[at] for at in kept] for row in (header, *rows))


def format_gifts_csv(roster: Roster) -> str:
    """One row a gift or loan, as a sheet that Muse reads back."""
    rows = (
        (
            roster.name_of(gift.person_id),
            gift.kind,
            gift.money,
            gift.text,
            str(roster.store.clock.day(gift.at)) if gift.at else "",
            "yes" * bool(gift.settled),
        )
        for gift in roster.gifts.all()
    )
    return _write_csv([("Name", "Kind", "Amount", "What", "Date", "Settled"), *rows])


def _write_csv(rows: Iterable[Iterable[str]]) -> str:
    """The rows after the BOM that Excel needs to read Chinese."""
    text = io.StringIO()
    writer = csv.writer(text)
    for cells in rows:
        writer.writerow(f"'{cell}" if _FORMULA.match(cell) else cell for cell in map(_clean_cell, cells))
    return "\ufeff" + text.getvalue()


def _person_cells(roster: Roster, person: Person) -> list[str]:
    return [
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
        str(roster.store.clock.day(person.last_contact)) if person.last_contact else "",
        _join_values([handle.removeprefix("wechat:") for handle in person.handles if handle.startswith("wechat:")]),
        person.about,
        person.call,
        "yes" * person.polite,
        _join_values(f"{each.relation}: {each.contact}" for each in _list_relatives(roster, person)),
        _join_values(f"{each.what}: {'lunar ' * each.lunar}{each.on}" for each in roster.dates_of(person)),
    ]


def _list_relatives(roster: Roster, person: Person) -> list[PersonRelation]:
    return [roster.with_names(each) for each in roster.relations_of(person) if each.of_id == person.id]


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


def _card_lines(roster: Roster, person: Person) -> Iterator[str]:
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
        ("X-MUSE-CALL", person.call),
        ("X-MUSE-POLITE", "yes" * person.polite),
        ("X-MUSE-EVERY", "0" if person.every == "never" else str(person.every or "")),
    ]
    yield from (f"{key}:{_escape(value)}" for key, value in single if value)
    if born := person.born:
        cycle, year = divmod((born.year or 1604) - 1984, 60)  # Apple's count: cycle 78 began in 1984
        lunar = f"X-ALTBDAY;CALSCALE=chinese:{78 + cycle:04}{year + 1:04}{born.month:02}{born.day:02}"
        yield lunar if born.lunar else _format_day("BDAY", born)
    labelled = [
        (f"X-ABRELATEDNAMES:{_escape(each.contact)}", each.relation) for each in _list_relatives(roster, person)
    ]
    labelled += [(_format_day("X-ABDATE", each.day), each.what) for each in roster.dates_of(person)]
    for number, (line, label) in enumerate(labelled, 1):
        yield from (f"item{number}.{line}", f"item{number}.X-ABLabel:{_escape(label)}")
    yield "END:VCARD"


def _format_day(key: str, day: Birthday) -> str:
    """vCard 3.0 has no date without a year, so Apple's stand-in for one is used."""
    if day.lunar:  # other programs would take its numbers for a solar day
        return f"X-MUSE-DATE;CALSCALE=chinese:{day.stored}"
    return f"{key}:{day.stored}" if day.year else f"{key};X-APPLE-OMIT-YEAR=1604:{day._replace(year=1604).stored}"


def _split_name(name: str) -> tuple[str, str]:
    if has_han(name) and " " not in name:
        cut = 2 if name.startswith(_ALL_DOUBLE_SURNAMES) else 1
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
