"""Reading the rows of a sheet of people as cards."""

import re
from collections.abc import Generator, Mapping
from contextlib import contextmanager
from datetime import date

from ...errors import MuseError, QuestionError
from ...people.birthday_parser import DayOrderError, detect_day_order, parse_birthday, parse_yearly_date
from ...text.strings import fold, one_line
from ..dates import build_order_question, parse_date
from ..sheet import Spreadsheet
from ..wechat_ids import is_room, is_service
from .card import AddressBook, Card, CardDate, filter_user_groups, join_name
from .columns import has_gift_columns, list_column_fields
from .sheet_ties import is_yes, join_ledger_rows, list_labelled, parse_gifts, parse_relations

SheetRow = dict[str, list[str]]
"""The filled cells of a row, by what they mean."""

_BLANK = re.compile(r"0+[/.-]0+[/.-]0+|[-–—?？/]+|#?n/?a|#[a-z/0]+[!?]|null|无|未知|不详", re.IGNORECASE)
_NAME_FIELDS = {"name", "given", "middle", "family", "aliases", "about"}  # Na and Null are somebody's name
_DATE_FIELDS = ("birthday", "last_contact", "anniversary", "gift_date")
_NOT_A_NAME = re.compile(r"```\w*|[-=_*#~]+|(?:grand )?total:?|[合总]计[:：]?", re.IGNORECASE)
_LUNAR = re.compile(r"y(?:es)?|true|1|x|是|✓|√|lunar|chinese|[农阴]历")
_RHYTHMS = {
    "weekly": 7,
    "monthly": 30,
    "quarterly": 90,
    "yearly": 365,
    "每周": 7,
    "每月": 30,
    "每季度": 90,
    "每年": 365,
}


def read_rows(
    sheet: Spreadsheet,
    today: date,
    *,
    column_fields: Mapping[str, str],
    order: str | None = None,
    usual_order: str = "",
) -> AddressBook:
    """Every person in `sheet`.

    `column_fields` are the headings that this program uses in its own way. `order` is what the user said of day and
    month, and `usual_order` what the program writes unless the dates prove otherwise.
    """
    fields = list_column_fields(sheet.headings, column_fields)
    columns = [column for column in enumerate(fields) if column[1]]
    book, rows, width = AddressBook(), list[tuple[int, SheetRow]](), len(sheet.titles)
    for line, cells in sheet.cells():
        if any(cells[width:]):
            if (width - 1, "about") not in columns:
                why = f"it has more cells than the header; put quotes around the one that holds “{sheet.separator}”"
                book.skipped.append((f"line {line}", why))
                continue
            cells[width - 1] = f"{sheet.separator} ".join(filter(None, cells[width - 1 :]))
        rows.append((line, _parse_row(cells, columns)))
    dates = (cell for _, row in rows for field in _DATE_FIELDS for cell in row.get(field, ()))
    proven = set(map(detect_day_order, dates)) - {""}
    order = order or (usual_order if not proven else proven.pop() if len(proven) == 1 else "")
    reader = _RowReader(book, sheet.source.name, today, order)
    for line, row in rows:
        reader.read(f"line {line}", row)
    if has_gift_columns(fields):
        book.cards = join_ledger_rows(book.cards)
    return book


def _parse_row(cells: list[str], columns: list[tuple[int, str]]) -> SheetRow:
    row: SheetRow = {}
    for place, field in columns:
        # The apostrophe and the ="…" are how a cell is kept from being a formula or a number.
        cell = cells[place] and re.sub(r"""^'(?='*[=+\-@＝＋－＠]|\d)|^="(\d+)"$""", r"\1", cells[place])
        if cell and (field in _NAME_FIELDS or not _BLANK.fullmatch(cell)):
            row.setdefault(field, []).append(cell)
    return row


class _RowReader:
    """Turns rows into cards. A cell that cannot be read is reported and the rest of its row comes in."""

    def __init__(self, book: AddressBook, file: str, today: date, order: str) -> None:
        self.book = book
        self._file, self._today, self._order = file, today, order

    def read(self, where: str, row: SheetRow) -> None:
        if _NOT_A_NAME.fullmatch(_first_cell(row, "name") or _first_cell(row, "given")):
            return
        if why := _wechat_skip_reason(row):
            self.book.skipped.append((where, why))
            return
        reach = _split_values(row, "reach", ",，/")
        card = Card(
            where,
            name=_first_cell(row, "name")
            or join_name(*(_first_cell(row, part) for part in ("given", "middle", "family"))),
            aliases=[*row.get("shown", ()), *row.get("nickname", ()), *_split_values(row, "aliases", ",，")],
            emails=_split_values(row, "emails", ",， ") + [value for value in reach if "@" in value],
            handles=[f"wechat:{value}" for key in ("wxid", "wechat") for value in _split_values(row, key)],
            tags=filter_user_groups(_split_values(row, "tags", ",，")),
            company=_first_cell(row, "company"),
            role=_first_cell(row, "role"),
            about="\n".join(row.get("about", ())),
            call=_first_cell(row, "call"),
            polite=is_yes(_first_cell(row, "polite")),
            attachments=[*parse_relations(row)],
        )
        card.handles += [f"url:{url}" for url in row.get("profile", ())]
        row["phones"] = list(map(_restore_phone, row.get("phones", ())))
        for phone in _split_values(row, "phones", ",，/") + [value for value in reach if "@" not in value]:
            if re.fullmatch(r"[\d.]+E\+?\d+", phone, re.IGNORECASE):
                self.book.skipped.append((where, f"the spreadsheet rounded a phone to {phone}; format it as text"))
            else:
                card.phones.append(phone)
        readers = (self._read_birthday, self._read_rhythm, self._read_last_contact, self._read_dates, self._read_gifts)
        for read_field in readers:
            with self._report_errors(where):
                read_field(card, row)
        self.book.add(card)

    @contextmanager
    def _report_errors(self, where: str) -> Generator[None]:
        try:
            yield
        except QuestionError:
            raise
        except MuseError as error:
            self.book.skipped.append((where, str(error)))

    def _read_dates(self, card: Card, row: SheetRow) -> None:
        for what, text in [*(("", cell) for cell in row.get("anniversary", ())), *list_labelled(row, "event")]:
            try:
                day = parse_yearly_date(text, self._today, order=self._order)
            except DayOrderError:
                raise build_order_question(f"{self._file}, {card.where}", text) from None
            card.attachments.append(CardDate(what or "anniversary", day))

    def _read_gifts(self, card: Card, row: SheetRow) -> None:
        """A date that cannot be read, such as 去年国庆, is kept as words, and so is an occasion with no gift."""
        day, written = None, _first_cell(row, "gift_date")
        try:
            day = self._parse_past_day(card, written) if written else None
        except QuestionError:
            raise
        except MuseError:
            row["occasion"] = [" · ".join((*row.get("occasion", ())[:1], written))]
        gifts = list(parse_gifts(row, day))
        card.attachments += gifts
        if not gifts and "occasion" in row:
            card.about = f"{card.about}\n{row['occasion'][0]}".strip()

    def _read_birthday(self, card: Card, row: SheetRow) -> None:
        text = _first_cell(row, "lunar_birthday") or _first_cell(row, "birthday")
        if not text:
            return
        lunar = "lunar_birthday" in row or bool(_LUNAR.fullmatch(fold(_first_cell(row, "calendar"))))
        try:
            card.birthday = parse_birthday(text, self._today, lunar=lunar, order=self._order or "ymd" * lunar)
        except DayOrderError:
            raise build_order_question(f"{self._file}, {card.where}", text) from None

    def _read_rhythm(self, card: Card, row: SheetRow) -> None:
        text = fold(_first_cell(row, "every"))
        days = re.fullmatch(r"(?:every |每)?([0-9]{1,4}) ?(?:d|days?|天)?", text)
        card.every = int(days[1]) if days else 0 if text == "never" else _RHYTHMS.get(text)
        if text and card.every is None:
            raise MuseError(f"“{one_line(text, 40)}” is not a rhythm. Write a number of days.")

    def _read_last_contact(self, card: Card, row: SheetRow) -> None:
        if text := _first_cell(row, "last_contact"):
            card.last_contact = self._parse_past_day(card, text)

    def _parse_past_day(self, card: Card, text: str) -> date:
        # No country writes the month first with dots.
        orders = (self._order or "dmy", self._order or ("dmy" if text.count(".") >= 2 else "mdy"))
        day, other = (parse_date(text, order, latest=self._today.year) for order in orders)
        if day != other:
            raise build_order_question(f"{self._file}, {card.where}", text)
        if not day or not date(1900, 1, 1) <= day <= self._today:
            raise MuseError(f"“{one_line(text, 40)}” is not a day that has passed. Write it like 2026-03-05.")
        return day


def _restore_phone(phone: str) -> str:
    """A phone that a spreadsheet took for a number, as far as no digit was lost."""
    if found := re.fullmatch(r"(\d)[.,](\d+)E\+?(\d\d?)", phone, re.IGNORECASE):
        return found[1] + found[2] if len(found[2]) == int(found[3]) else phone.replace(",", ".")
    if re.fullmatch(r"\d{1,3}(,\d{3})+(\.0+)?|\d+\.0", phone):
        return phone.partition(".")[0].replace(",", "")
    return phone


def _first_cell(row: SheetRow, field: str) -> str:
    return row[field][0] if field in row else ""


def _split_values(row: SheetRow, field: str, separators: str = "") -> list[str]:
    """The several values that cells may hold. Where Google's `:::` is used, commas are text."""
    cells = row.get(field, ())
    parts = (part for cell in cells for part in re.split(":::" if ":::" in cell else f"[;；、\n{separators}]", cell))
    return [part.strip() for part in parts if part.strip()]


def _wechat_skip_reason(row: SheetRow) -> str:
    """WeChat's contact table also holds groups, official accounts and strangers met in groups."""
    wxid, kind = _first_cell(row, "wxid"), _first_cell(row, "account")
    if is_room(wxid) or kind in ("群聊", "group"):
        return "a group, not a person"
    if is_service(wxid) or kind in ("公众号", "official"):
        return "an official account, not a person"
    # The lowest bit of the numeric type marks a friend.
    return "not one of your WeChat friends" if kind.isdecimal() and kind[-1] in "02468" else ""
