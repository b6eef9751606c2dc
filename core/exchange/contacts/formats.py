"""The address books that Muse recognises."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from ...errors import MuseError
from ...services import Services
from ...text.strings import one_line
from ..format import Confidence, Format, ImportJob
from ..sheet import Spreadsheet, normalize_heading
from ..source import ImportSource
from .columns import column_field, has_name_column, has_person_columns, list_column_fields

_GIFT_REMARKS = {
    "gift_given": "{} was read as what you gave. For what you received, head the column Received or 收礼.",
    "gift_received": "{} was read as what you received. For what you gave, head the column Gave or 随礼.",
    "amount": "{} was read as what you gave. A column Kind or 收/送 can say otherwise.",
}


def _recognise_vcard(source: ImportSource) -> Confidence:
    found = re.search(r"^[ \t]*BEGIN:[ \t]*VCARD[ \t]*$", source.head, re.IGNORECASE | re.MULTILINE)
    # Further down, it may be a card that somebody pasted into a chat.
    return Confidence.NO if not found else Confidence.LOOSE if source.head[: found.start()].strip() else Confidence.SURE


def _read_vcards(job: ImportJob) -> Callable[[], None]:
    from .importer import import_address_book
    from .vcard_reader import read_vcards

    book = read_vcards(job.source.rejoin_folded_characters().lines(), job.muse.clock.today())
    if not (book.cards or book.skipped):
        raise MuseError(f"{job.source.name} has no BEGIN:VCARD line. Export the address book again, as vCard.")
    return partial(import_address_book, job, book)


def _export_vcards(muse: Services) -> str:
    from .exporter import format_vcards

    return format_vcards(muse.people.roster)


def _export_sheet(muse: Services) -> str:
    from .exporter import format_csv

    people = sorted(muse.people.list(suggestions=False), key=lambda person: person.number)
    return format_csv(muse.people.roster, people)


def _export_gifts(muse: Services) -> str:
    from .exporter import format_gifts_csv

    return format_gifts_csv(muse.people.roster)


@dataclass(frozen=True)
class _SheetLayout:
    """One program's sheet of people. With no `signatures`, a sheet that somebody typed."""

    signatures: tuple[str, ...] = ()
    """Each is a set of headings, joined by commas, that only this program writes."""
    column_fields: Mapping[str, str] = field(default_factory=dict[str, str])
    """Headings that it uses in its own way."""
    order: str = ""
    """The order in which it usually writes day, month and year."""

    def find(self, source: ImportSource) -> Spreadsheet | None:
        if self.signatures:
            wanted = [set(map(normalize_heading, each.split(","))) for each in self.signatures]
            return Spreadsheet.find(source, lambda headings: any(each.issubset(headings) for each in wanted))
        # A title above the header, such as 联系人, may itself read like a heading, so fuller rows go first.
        return (
            Spreadsheet.find(source, has_person_columns)
            or Spreadsheet.find(source, lambda row: has_name_column(row) and sum(map(bool, map(column_field, row))) > 1)
            or Spreadsheet.find(source, _has_plain_name)
        )

    def recognise(self, source: ImportSource) -> Confidence:
        sheet = self.find(source)
        if not sheet:
            return Confidence.NO
        return (
            Confidence.SURE
            if self.signatures
            else Confidence.LIKELY
            if has_person_columns(sheet.headings)
            else Confidence.LOOSE
        )

    def read(self, job: ImportJob) -> Callable[[], None]:
        from .importer import import_address_book
        from .sheet_reader import read_rows

        sheet = self.find(job.source) or Spreadsheet.find(job.source, has_name_column)
        if not sheet:
            raise MuseError(f"{job.source.name} has no column of names. Head one Name or 姓名.")
        today, order = job.muse.clock.today(), job.options.date_order
        book = read_rows(sheet, today, column_fields=self.column_fields, order=order, usual_order=self.order)
        fields = list_column_fields(sheet.headings, self.column_fields)
        unused = [title for title, field in zip(sheet.titles, fields, strict=True) if title.strip() and not field]
        if "direction" not in fields:
            columns = zip(sheet.titles, fields, strict=True)
            job.result.remarks += [
                _GIFT_REMARKS[field].format(title) for title, field in columns if field in _GIFT_REMARKS
            ]
        if unused and not self.signatures:
            job.result.remarks.append(f"Muse has no place for these columns: {one_line(', '.join(unused))}.")
        return partial(import_address_book, job, book)

    def as_format(self, name: str, title: str) -> Format:
        return Format(name, title, self.recognise, prepare=self.read)


def _has_plain_name(row: Sequence[str]) -> bool:
    """A list of bare names must say so; in plain text, a line that reads “friend” or “who” is no header."""
    return bool({"name", "fullname", "姓名", "名字"}.intersection(row))


_GOOGLE = _SheetLayout(
    ("First Name,Phonetic First Name", "Given Name,Group Membership", "Phone 1 - Value", "E-mail 1 - Value")
)
_OUTLOOK = _SheetLayout(("First Name,Last Name,E-mail Address,Mobile Phone",), order="mdy")
_OUTLOOK_CHINESE = _SheetLayout(("名,姓,移动电话", "名,姓,电子邮件地址"), order="ymd")
_LINKEDIN = _SheetLayout(("First Name,Last Name,Connected On",), {"url": "profile"})
# In WeChat's lists the name is the user's own remark, or else the nickname that the person chose.
_WECHAT = _SheetLayout(
    ("UserName,Alias,Remark,NickName,PYInitial", "用户名,显示名称,备注,昵称"),
    {"username": "wxid", "alias": "wechat", "remark": "name", "nickname": "nickname", "type": "account"}
    | {"用户名": "wxid", "显示名称": "shown", "备注": "name", "昵称": "nickname", "类型": "account"},
)
_TYPED = _SheetLayout()

FORMATS = (
    Format(
        "vcard", "vCard", _recognise_vcard, _read_vcards, _export_vcards, suffixes=(".vcf", ".vcard"), aliases=("vcf",)
    ),
    _GOOGLE.as_format("google", "Google Contacts CSV"),
    _OUTLOOK.as_format("outlook", "Outlook CSV"),
    _OUTLOOK_CHINESE.as_format("outlook-zh", "Outlook CSV in Chinese"),
    _LINKEDIN.as_format("linkedin", "LinkedIn connections"),
    _WECHAT.as_format("wechat-contacts", "WeChat contacts from WeChatMsg or WeFlow"),
    Format("csv", "A sheet of people", _TYPED.recognise, _TYPED.read, _export_sheet, (".csv",), aliases=("people",)),
    Format("gifts", "A sheet of gifts and loans", export=_export_gifts),
)
