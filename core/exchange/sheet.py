"""Tables as spreadsheets save them: any separator, any header case, titles above and empty rows between."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, repeat, tee
from operator import add

from ..errors import MuseError
from ..text.strings import fold
from .source import LINE_CHARS, ImportSource

SEPARATORS = ",;\t，|"
TITLE_ROWS = 30


@lru_cache(maxsize=2_048)
def normalize_heading(text: str) -> str:
    """The form in which headings compare equal: `E-mail Address`, `e_mail address` and `EmailAddress` are one."""
    return re.sub(r"[\s_\-\ufeff\u200b]+", "", fold(text)).strip(":*\"'")


@dataclass(frozen=True)
class Spreadsheet:
    """A table whose header row has been found."""

    source: ImportSource
    separator: str
    titles: tuple[str, ...]
    """The header's cells as written."""
    header_line: int
    above: tuple[tuple[str, ...], ...] = ()
    """The rows above the header."""

    @classmethod
    def find(cls, source: ImportSource, fits: Callable[[Sequence[str]], bool]) -> "Spreadsheet | None":
        """The table whose header is the first row for which `fits(headings)` holds, each normalised."""
        lines = source.head.split("\n", 10 * TITLE_ROWS)[: 10 * TITLE_ROWS]
        declared = re.match(r'"?sep=(.)"?[,;\t ]*$', lines[0], re.IGNORECASE)
        found: list[Spreadsheet] = []
        for separator in declared[1] if declared and declared[1] not in '" ' else SEPARATORS:
            above: list[tuple[str, ...]] = []
            for line, cells in islice(_read_filled_rows(lines, separator), TITLE_ROWS):
                if len(cells) <= 1_000 and fits([normalize_heading(cell[:200]) for cell in cells]):
                    found.append(cls(source, separator, tuple(cells), line, tuple(above)))
                    break
                above.append(tuple(cells))
        return max(found, key=lambda sheet: len(sheet.titles), default=None)

    @classmethod
    def find_with_headings(cls, source: ImportSource, *titles: str) -> "Spreadsheet | None":
        """The table whose header has all of `titles`."""
        wanted = set(map(normalize_heading, titles))
        return cls.find(source, wanted.issubset)

    @property
    def headings(self) -> list[str]:
        """The header's cells as `normalize_heading` returns them."""
        return [normalize_heading(title) for title in self.titles]

    def cells(self) -> Iterator[tuple[int, list[str]]]:
        """Each filled row under the header, at least as wide as it, with the line on which the row ends."""
        return _read_filled_rows(self.source.lines(), self.separator, self)

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Like `cells`, keyed by normalised heading. Of two columns with one heading, the first filled one counts."""
        headings = self.headings
        for line, cells in self.cells():
            row: dict[str, str] = {}
            for key, cell in zip(headings, cells, strict=False):
                row[key] = row.get(key) or cell
            yield line, row

    def column(self, title: str) -> Iterator[str]:
        """The named column's cell in each row. A missing column has none."""
        (place,) = self.find_columns(title)
        return (cells[place] for _, cells in self.cells()) if place >= 0 else iter(())

    def find_columns(self, *titles: str) -> list[int]:
        """The place of each named column; -1 for a missing one."""
        headings = self.headings
        return [headings.index(key) if key in headings else -1 for key in map(normalize_heading, titles)]


def _read_filled_rows(
    lines: Iterable[str], separator: str, sheet: Spreadsheet | None = None
) -> Iterator[tuple[int, list[str]]]:
    """The rows under the header of `sheet`; without one, every row up to the first that is damaged."""
    header, header_line = (list(sheet.titles), sheet.header_line) if sheet else ([], 0)
    width = len(header)
    csv.field_size_limit(max(csv.field_size_limit(), LINE_CHARS))
    fed, written = tee(lines)
    reader = csv.reader(map(add, fed, repeat("\n")), delimiter=separator, skipinitialspace=True)
    line = 1  # where the next row starts
    try:
        for row, first in zip(reader, written, strict=False):
            if (last := reader.line_num) > line:
                row_lines = [first, *islice(written, last - line)]
                if sheet:
                    _check_quotes(row_lines, separator)
            line = last + 1
            cells = list(map(str.strip, row))
            if any(cells) and last > header_line and cells != header:
                yield last, cells if len(cells) >= width else cells + [""] * (width - len(cells))
    except csv.Error:
        if sheet:
            raise MuseError(
                f"{sheet.source.name}, line {line}: a quote is not closed, so the rows below it read as one cell. "
                "Close or remove it, or export the file again."
            ) from None


def _check_quotes(lines: Sequence[str], separator: str) -> None:
    """Raise `csv.Error` if a row of several lines is really several rows after a stray quote."""
    if any(separator in line for line in lines[1:]):
        tight = (re.sub(f'" +(?={re.escape(separator)}|$)', '"', line) + "\n" for line in lines)
        list(csv.reader(tight, delimiter=separator, skipinitialspace=True, strict=True))
