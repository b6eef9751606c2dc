"""The address books that Muse recognises."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from ...errors import MuseError
from ...text import one_line
from ..format import Fit, Format, Import
from ..sheet import Sheet, heading
from ..source import Source
from .columns import describes_people, meaning, names_people

if TYPE_CHECKING:
    from ...companion import Companion


def _is_vcard(source: Source) -> Fit:
    found = re.search(r"^[ \t]*BEGIN:[ \t]*VCARD[ \t]*$", source.head, re.IGNORECASE | re.MULTILINE)
    # Further down, it may be a card that somebody pasted into a chat.
    return Fit.NO if not found else Fit.LOOSE if source.head[: found.start()].strip() else Fit.SURE


def _read_vcards(job: Import) -> Callable[[], None]:
    from .filing import file_book
    from .vcard import read_vcards

    book = read_vcards(job.source.with_whole_characters().lines(), job.companion.clock.today())
    if not (book.cards or book.skipped):
        raise MuseError(f"{job.source.name} has no BEGIN:VCARD line. Export the address book again, as vCard.")
    return partial(file_book, job, book)


def _export_vcards(companion: "Companion") -> str:
    from .writing import as_vcards

    return as_vcards(companion.people.roster.people.all())


def _export_sheet(companion: "Companion") -> str:
    from .writing import as_sheet

    people = sorted(companion.people.list(suggestions=False), key=lambda person: person.number)
    return as_sheet(people, companion.clock)


@dataclass(frozen=True)
class _Layout:
    """One program's sheet of people. With no `marks`, a sheet that somebody typed."""

    marks: tuple[str, ...] = ()
    """Each is a set of headings, joined by commas, that only this program writes."""
    meanings: Mapping[str, str] = field(default_factory=dict[str, str])
    """Headings that it uses in its own way."""
    order: str = ""
    """The order in which it usually writes day, month and year."""

    def find(self, source: Source) -> Sheet | None:
        if self.marks:
            wanted = [set(map(heading, marks.split(","))) for marks in self.marks]
            return Sheet.find(source, lambda headings: any(each.issubset(headings) for each in wanted))
        # A title above the header, such as 联系人, may itself read like a heading, so fuller rows go first.
        return (
            Sheet.find(source, describes_people)
            or Sheet.find(source, lambda row: names_people(row) and sum(map(bool, map(meaning, row))) > 1)
            or Sheet.find(source, _has_plain_name)
        )

    def recognise(self, source: Source) -> Fit:
        sheet = self.find(source)
        if not sheet:
            return Fit.NO
        return Fit.SURE if self.marks else Fit.LIKELY if describes_people(sheet.headings) else Fit.LOOSE

    def read(self, job: Import) -> Callable[[], None]:
        from .filing import file_book
        from .rows import read_rows

        sheet = self.find(job.source) or Sheet.find(job.source, names_people)
        if not sheet:
            raise MuseError(f"{job.source.name} has no column of names. Head one Name or 姓名.")
        today, order = job.companion.clock.today(), job.options.date_order
        book = read_rows(sheet, today, meanings=self.meanings, order=order, usual_order=self.order)
        unused = [title for title, key in zip(sheet.titles, sheet.headings, strict=True) if key and not meaning(key)]
        if unused and not self.marks:
            job.tally.remarks.append(f"Muse has no place for these columns: {one_line(', '.join(unused))}.")
        return partial(file_book, job, book)

    def as_format(self, name: str, title: str) -> Format:
        return Format(name, title, self.recognise, prepare=self.read)


def _has_plain_name(row: Sequence[str]) -> bool:
    """A list of bare names must say so; in plain text, a line that reads “friend” or “who” is no header."""
    return bool({"name", "fullname", "姓名", "名字"}.intersection(row))


_GOOGLE = _Layout(
    ("First Name,Phonetic First Name", "Given Name,Group Membership", "Phone 1 - Value", "E-mail 1 - Value")
)
_OUTLOOK = _Layout(("First Name,Last Name,E-mail Address,Mobile Phone",), order="mdy")
_OUTLOOK_CHINESE = _Layout(("名,姓,移动电话", "名,姓,电子邮件地址"), order="ymd")
_LINKEDIN = _Layout(("First Name,Last Name,Connected On",), {"url": "profile"})
# In WeChat's lists the name is the user's own remark, or else the nickname that the person chose.
_WECHAT = _Layout(
    ("UserName,Alias,Remark,NickName,PYInitial", "用户名,显示名称,备注,昵称"),
    {"username": "wxid", "alias": "wechat", "remark": "name", "nickname": "nickname", "type": "account"}
    | {"用户名": "wxid", "显示名称": "shown", "备注": "name", "昵称": "nickname", "类型": "account"},
)
_TYPED = _Layout()

FORMATS = (
    Format("vcard", "vCard", _is_vcard, _read_vcards, _export_vcards, suffixes=(".vcf", ".vcard"), aliases=("vcf",)),
    _GOOGLE.as_format("google", "Google Contacts CSV"),
    _OUTLOOK.as_format("outlook", "Outlook CSV"),
    _OUTLOOK_CHINESE.as_format("outlook-zh", "Outlook CSV in Chinese"),
    _LINKEDIN.as_format("linkedin", "LinkedIn connections"),
    _WECHAT.as_format("wechat-contacts", "WeChat contacts from WeChatMsg or WeFlow"),
    Format("csv", "A sheet of people", _TYPED.recognise, _TYPED.read, _export_sheet, (".csv",), aliases=("people",)),
)
