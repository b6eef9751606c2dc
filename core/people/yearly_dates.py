"""The YearlyDates service: anniversaries and other days that come round each year."""

from __future__ import annotations

import builtins
from datetime import date

from .. import limits
from ..store.lookup import find
from ..text.strings import fold
from .birthdays import Birthday
from .roster import clean_name
from .service import People
from .tie_records import YearlyDate


class YearlyDates:
    """People's yearly dates, other than their birthdays."""

    def __init__(self, people: People) -> None:
        self._roster = people.roster
        self._store = people.roster.store

    def add(self, name: str, what: str, on: str, *, lunar: bool = False, new: bool = False) -> YearlyDate:
        """Keep a date, written as a birthday is. It replaces the day of one that the person has under that `what`."""
        roster, what, day = self._roster, clean_name(what, "occasion"), self._parse(on, lunar)
        with self._store.change("date"):
            person = roster.find_or_mention(name, new=new)
            if same := next((each for each in roster.dates_of(person) if fold(each.what) == fold(what)), None):
                return roster.with_next(roster.dates.update(same, on=day.stored, lunar=day.lunar))
            added = YearlyDate(person_id=person.id, what=what, on=day.stored, lunar=day.lunar)
            return roster.with_next(roster.dates.add(added))

    def get(self, reference: str | int) -> YearlyDate:
        """One date, by its id."""
        with self._store.reading():
            return self._roster.with_next(find(self._roster.dates, reference, listing="wechat brief NAME"))

    def list(self, name: str = "", *, limit: int | None = None) -> builtins.list[YearlyDate]:
        """One person's dates or everyone's, the next first."""
        with self._store.reading():
            roster = self._roster
            found = roster.dates_of(roster.look_up(name)) if name else roster.dates.all()
            soonest = sorted((roster.with_next(each) for each in found), key=lambda each: each.next or date.max)
            return limits.take_first(soonest, limit)

    def update(
        self, reference: str | int, *, what: str | None = None, on: str | None = None, lunar: bool | None = None
    ) -> YearlyDate:
        """Change what a date is, its day or its calendar."""
        with self._store.change("edit"):
            known = self.get(reference)
            day = self._parse(on or known.on, known.lunar if lunar is None else lunar)
            what = known.what if what is None else clean_name(what, "occasion")
            return self._roster.with_next(self._roster.dates.update(known, what=what, on=day.stored, lunar=day.lunar))

    def _parse(self, on: str, lunar: bool) -> Birthday:
        from .birthday_parser import parse_yearly_date

        return parse_yearly_date(on, self._store.clock.today(), lunar=lunar)
