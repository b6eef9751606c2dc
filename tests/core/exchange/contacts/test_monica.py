"""Importing Monica's JSON export."""

from datetime import date

import pytest

from muse.core.errors import MuseError
from tests.core.exchange.pasting import import_text

from .monica_sample import build_export


@pytest.mark.parametrize("plural", [False, True])
def test_everything_with_a_place_comes_in_once(muse, plural):
    result = import_text(muse, build_export(plural))
    assert (result.format, result.skipped) == ("monica", [])
    assert result.remarks == ["Not kept: photos (1), finished tasks and reminders (1)."]
    brief = muse.people.brief("Ana Souza")
    ana = brief.person
    assert (ana.birthday, ana.every, ana.phones) == ("--04-12", 30, ("+351 21 000 0000",))
    assert (ana.about, ana.last_contact.date()) == ("Home: Porto\nTelegram: @ana", date(2026, 1, 5))
    assert [(note.text, note.others) for note in brief.notes] == [
        ("Dinner", ("林小满",)),
        ("Wants to see Hokkaido", ()),
    ]
    assert [(gift.kind, gift.money) for gift in brief.gifts] == [
        ("borrowed", "50 EUR"),
        ("idea", ""),
        ("given", "35.99"),
    ]
    assert [(each.contact, each.relation) for each in brief.relations] == [("Cy", "father")]
    assert [(each.what, each.on) for each in brief.dates] == [("Name day", "--07-26")]
    (reminder,), (todo,) = muse.reminders.list(), muse.todos.list()
    assert (reminder.text, reminder.due.date()) == ("Send photos (Ana Souza)", date(2027, 1, 15))
    assert todo.text == "Return Ana's book"
    assert result.added["todos"] == 1
    again = import_text(muse, build_export(plural))
    assert (again.added, again.updated) == ({}, {})


def test_a_day_written_in_another_zone_stays_that_day(muse):
    import_text(muse, build_export().replace("2025-04-12T00:00:00Z", "2025-04-11T20:00:00-04:00"))
    assert muse.people.get("Ana Souza").birthday == "--04-12"


def test_someone_who_has_died_has_no_birthday_ahead_and_never_goes_quiet(muse):
    import_text(muse, build_export())
    brief = muse.people.brief("Cy")
    assert (brief.person.birthday, brief.person.quiet, brief.facts[0].text) == (None, False, "Has died")


@pytest.mark.parametrize(
    "text",
    [
        '{"orders": [{"uuid": "1", "description": "a lamp", "status": "pending", "entry": "door"}]}',
        '[{"uuid": "1", "description": "a lamp", "status": "shipped"}]',
    ],
)
def test_json_that_merely_has_a_uuid_is_refused_as_unknown(muse, text):
    with pytest.raises(MuseError, match="no format that Muse knows"):
        import_text(muse, text)
