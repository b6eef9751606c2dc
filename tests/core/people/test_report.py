"""The report's counts, which come from a list of recent notes that is kept between reports."""

import random
from collections import Counter
from datetime import timedelta

from muse.core.people.records import NOTE_KINDS


def test_each_report_counts_what_is_in_its_own_days(muse, clock):
    dice = random.Random(3)
    for _ in range(40):
        if dice.random() < 0.6:
            at = clock.now() - timedelta(hours=dice.randrange(40 * 24))
            muse.notes.add(dice.choice(["Ana", "Lin", "Tom"]), "tea", kind=dice.choice(NOTE_KINDS), at=at)
        for days in dice.sample([1, 7, 10, 30], 3):
            clock.advance(timedelta(hours=dice.randrange(9)))
            report, start = muse.people.report(days), clock.utc() - timedelta(days)
            written = [(clock.day(note.at), note.kind) for note in muse.notes.list() if note.at >= start]
            counted = Counter({(week.monday, kind): n for week in report.weeks for kind, n in week.kinds.items()})
            assert counted == Counter((day - timedelta(day.weekday()), kind) for day, kind in written)
            assert report.notes == len(written)
            seen = [each.name for each in muse.people.list() if each.last_contact and each.last_contact >= start]
            assert [each.name for each in report.seen] == seen
