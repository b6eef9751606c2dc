"""Excel workbooks, turned into CSV sources so that every sheet format reads them too."""

import csv
import io
import warnings
from collections.abc import Sequence
from datetime import datetime

from ..errors import MuseError
from .source import ImportSource, check_size


def is_workbook(members: Sequence[ImportSource]) -> bool:
    """Whether the members of a zip are those of an .xlsx file."""
    return any(member.name.endswith("/xl/workbook.xml") for member in members)


def read_sheets(source: ImportSource) -> list[ImportSource]:
    """Each sheet of the workbook that has something in it."""
    from openpyxl import load_workbook

    sheets: list[ImportSource] = []
    try:
        with source.open() as stream, warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(stream, read_only=True, data_only=True).worksheets:
                # Some writers state too small a size, and a read-only sheet would stop there.
                sheet.reset_dimensions()  # pyright: ignore[reportAttributeAccessIssue, reportUnknownMemberType]
                text = io.StringIO()
                writer = csv.writer(text)
                for row in sheet.iter_rows(values_only=True):
                    writer.writerow(map(_cell_to_csv, row))
                    check_size(source.name, text.tell(), "unzips to")
                if text.getvalue().strip(',\r\n"'):
                    sheets.append(ImportSource.of_text(text.getvalue(), source.name))
    except MuseError:
        raise
    except Exception as error:  # openpyxl has no error family: a damaged file raises whatever it trips over
        raise MuseError(f"{source.name} cannot be read as a workbook ({error}). Save it as CSV instead.") from None
    return sheets


def _cell_to_csv(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    # Phone numbers are often stored as numbers.
    return int(value) if isinstance(value, float) and value.is_integer() else value
