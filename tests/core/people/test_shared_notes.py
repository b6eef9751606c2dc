"""One note for several people, through editing, merging, forgetting, purging and export."""

from datetime import timedelta

import pytest

from muse.core import Companion
from muse.core.commands import parse_argv, run_line, run_request
from muse.core.errors import MuseError
from muse.core.exchange.exporting import export_text
from tests.core.exchange.pasting import import_text


@pytest.fixture
def dinner(muse):
    for name in ("Ana Souza", "Lin Wei", "张伟"):
        muse.notes.add(name, "an old note", at="-60d")
    return muse.notes.add("Ana Souza", "dinner at Luca", kind="met", others=["Lin Wei", "张伟"])


def test_it_is_stored_once_and_is_contact_for_each(muse, dinner):
    assert len(muse.notes) == 4
    assert muse.people.quiet() == []
    seen = muse.people.brief("Lin").notes[0]
    assert (seen.id, seen.contact, seen.others) == (dinner.id, "Lin Wei", ("Ana Souza", "张伟"))


@pytest.mark.parametrize(
    "others",
    [
        ["--with", "Lin Wei", "张伟"],
        ["--with", "Lin", "Wei", "张伟"],
        ["--with", "Lin Wei", "--with", "張偉"],
        ["--with", "Lin", "Wei,", "张伟"],
        ["--with", "Lin Wei, 张伟"],
        ["--with", "Lin、zhangwei"],
        ["--with", "Lin", "and", "张伟", "Ana", "--kind", "met"],
    ],
)
def test_the_others_are_listed_as_people_type_lists(muse, dinner, others):
    note = run_request(muse, parse_argv(["people", "note", "Ana Souza", "hiked", "together", *others])).value
    assert (note.text, note.others, len(muse.people)) == ("hiked together", ("Lin Wei", "张伟"), 3)


def test_someone_new_among_the_others_is_said_to_be_new(muse, dinner):
    assert run_line(muse, 'note 张伟 打球 --with "Bo Ek" Cy').say.endswith("Bo Ek, Cy are new people")


def test_a_shared_plan_is_listed_once(muse, dinner, line):
    line("note Ana Souza: skiing on 20 Nov --with Lin")
    (plan,) = muse.people.upcoming()
    assert (plan.name, plan.others) == ("Ana Souza", ("Lin Wei",))


def test_an_edit_replaces_the_others(muse, dinner, line):
    assert line(f"edit #{dinner.id} --with 张伟")["others"] == ["张伟"]
    assert line(f'edit #{dinner.id} --with ""')["others"] == []


def test_merging_two_who_share_it_leaves_each_once(muse, dinner):
    muse.people.merge("Ana Souza", "Lin Wei")
    note = muse.notes.get(dinner.id)
    assert (note.contact, note.others) == ("Lin Wei", ("张伟",))


def test_forgetting_one_leaves_it_with_the_others_until_undone(muse, dinner):
    assert f"1 shared note stays with the others: #{dinner.id}" in run_line(muse, "people forget Ana").say
    assert muse.notes.get(dinner.id).person_ids == dinner.with_ids
    muse.undo()
    assert muse.notes.get(dinner.id).person_ids == dinner.person_ids


@pytest.mark.parametrize("name", ["Ana Souza", "Lin Wei"])
@pytest.mark.parametrize("forgotten", [False, True])
def test_a_purge_leaves_it_with_the_others_and_no_trace_of_the_person(muse, dinner, name, forgotten):
    person = muse.people.get(name)
    muse.clock.advance(timedelta(1))
    muse.notes.add("张伟", "a change on the next day makes a backup")
    if forgotten:
        muse.forget(person)
    assert "1 shared note stays with the others" in run_line(muse, f"people forget {name} --purge").say
    assert set(muse.notes.get(dinner.id).person_ids) == set(dinner.person_ids) - {person.id}
    stored = "".join(path.read_text(errors="ignore") for path in muse.home.rglob("*") if path.is_file())
    assert name not in stored and f'"{person.id}"' not in stored


def test_undo_does_not_take_a_person_from_under_a_later_shared_note(muse):
    muse.people.add("Bo")
    added = muse.history()[0].id
    muse.notes.add("Ana", "dinner", others=["Bo"])
    with pytest.raises(MuseError, match="without its person"):
        muse.undo(added)


def test_search_finds_it_under_each_name(muse, dinner):
    (hit,) = muse.search.find("Lin dinner")
    assert hit.title == "Ana Souza, Lin Wei, 张伟"


def test_it_follows_its_people_into_a_home_where_they_have_other_ids(muse, dinner, tmp_path, clock):
    other = Companion.open(tmp_path / "other", clock=clock)
    other.notes.add("Someone Else", "hello")
    for _ in range(2):
        import_text(other, export_text(muse, "json"))
    assert (len(other.notes), other.notes.get("dinner").others) == (5, ("Lin Wei", "张伟"))


def test_new_people_are_named_in_one_remark(muse):
    assert run_line(muse, "people note Xi dinner --with Yu").say.endswith("dinner · Xi, Yu are new people")
