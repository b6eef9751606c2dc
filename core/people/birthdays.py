"""The Birthday value: solar or lunar, with or without a year, and its next date."""

import re
from datetime import date
from typing import NamedTuple

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


class Birthday(NamedTuple):
    """A day of the year. It is no instant, so it is the same day in every zone."""

    month: int
    day: int
    year: int | None = None
    lunar: bool = False

    @classmethod
    def from_stored(cls, text: str, lunar: bool = False) -> "Birthday":
        """The inverse of `stored`."""
        return cls(int(text[-5:-3]), int(text[-2:]), None if text.startswith("--") else int(text[:4]), lunar)

    @property
    def stored(self) -> str:
        """`YYYY-MM-DD`, or `--MM-DD` when the year is unknown."""
        return f"{'-' if self.year is None else format(self.year, '04')}-{self.month:02}-{self.day:02}"

    @property
    def exists(self) -> bool:
        """Whether its calendar has such a day."""
        if self.lunar:
            return 1 <= self.month <= 12 and 1 <= self.day <= 30
        try:
            date(2000 if self.year is None else self.year, self.month, self.day)
        except (ValueError, OverflowError):
            return False
        return True

    def __str__(self) -> str:
        if self.lunar:
            return f"lunar month {self.month}, day {self.day}" + (f", {self.year}" if self.year else "")
        return f"{self.day} {MONTHS[self.month - 1]}" + (f" {self.year}" if self.year else "")

    def in_year(self, year: int) -> date | None:
        """Its date in `year` of its own calendar; None beyond the lunar tables.

        A day that the year lacks (29 February, the 30th of a short lunar month) falls on the day before, and a
        birth in a leap month falls in the ordinary month of that number.
        """
        if not self.lunar:
            known = self._replace(year=year).exists
            return date(year, self.month, self.day if known else self.day - 1) if 1 <= year <= 9999 else None
        from ..when.fragments import lunar_to_solar

        return lunar_to_solar(year, self.month, self.day)

    def next(self, today: date) -> date | None:
        """Its next date, which may be today."""
        year = self._next_year(today)
        return None if year is None else self.in_year(year)

    def turning(self, today: date) -> int | None:
        """The age reached at the next birthday, where the year of birth is known."""
        year = self._next_year(today)
        return year - self.year if year and self.year and year > self.year else None

    def _next_year(self, today: date) -> int | None:
        # The last lunar months of a year fall in January and February of the next solar one.
        for year in range(today.year - self.lunar, today.year + 2):
            day = self.in_year(year)
            if day and day >= today:
                return year
        return None


def is_stored_day(text: str, lunar: bool) -> bool:
    """Whether `text` is the stored form of a day that exists."""
    return bool(re.fullmatch(r"(-|[0-9]{4})-[0-9]{2}-[0-9]{2}", text)) and Birthday.from_stored(text, lunar).exists
