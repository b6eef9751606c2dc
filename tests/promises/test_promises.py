"""What a released Muse offered and stored, this one still offers and opens."""

import json

import msgspec
import pytest

from muse.core import Companion
from muse.core.commands import quote, run_line
from muse.core.review.actions import ACTIONS
from muse.core.store.migrations import FORMAT
from tests.promises.surface import HERE, open_copy, present, promised

# Each released format, and how many kinds of record it has. To release one, add its fixture and its entry here.
RELEASED = {1: 44, 2: 51}
FIXTURES = sorted(HERE.glob("format-*"))
every_format = pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.name)


def format_of(fixture):
    return int(fixture.name.removeprefix("format-"))


def everything(muse):
    """Each record's public JSON, by area, table and id; and each article's text."""
    found = {
        f"{area} {table.kind.stored_as.table} {record.id}": muse.to_json(record)
        for area in muse.store.stamps()
        for table in muse.store.tables(area)
        for record in table.all()
    }
    return found | {f"text {each.id}": {"content": muse.feed.get(each.id).content} for each in muse.feed.list()}


def describe_fields(muse):
    """Each table's stored fields, with the value that an absent one has."""

    def default_of(field):
        if field.required:
            return "(required)"
        default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
        return json.loads(msgspec.json.encode(default))

    return {
        kind.stored_as.table: {
            field.name: default_of(field)
            for field in msgspec.structs.fields(kind)
            if field.name not in kind.stored_as.derived
        }
        for kind in muse.store.kinds()
    }


def assert_whole(muse, fixture):
    found, expected = everything(muse), json.loads((fixture / "records.json").read_bytes())
    assert {key: {name: found[key][name] for name in fields} for key, fields in expected.items()} == expected


def test_no_public_name_has_gone_and_each_new_one_is_recorded():
    now, before = present(), promised()
    assert sorted(before - now) == [], "These were promised. Keep them working."
    assert sorted(now - before) == [], "New public names are kept for good. If they are meant, run `make reference`."


def test_each_released_format_has_its_fixture():
    assert [fixture.name for fixture in FIXTURES] == [f"format-{n}" for n in RELEASED]
    assert FORMAT - max(RELEASED) in (0, 1), "Only the newest format may be unreleased."


@pytest.mark.skipif(FORMAT not in RELEASED, reason="An unreleased format may still change.")
def test_a_released_format_gains_no_field_and_changes_no_default(muse):
    frozen = json.loads((FIXTURES[-1] / "fields.json").read_bytes())
    assert describe_fields(muse) == frozen, "The released Muse would drop or misread this. Raise FORMAT."


@every_format
def test_each_waiting_proposal_can_be_accepted_and_taken_back(fixture, tmp_path, monkeypatch):
    muse = open_copy(fixture / "home", tmp_path)
    monkeypatch.chdir(fixture)  # one imports chat.txt
    waiting = muse.review.list()
    for proposal in waiting:
        run_line(muse, f"accept {proposal.id}")
        assert muse.review.get(proposal.id).status == "accepted"
        muse.undo()
    assert [each.id for each in muse.review.list()] == [each.id for each in waiting] != []
    if format_of(fixture) == FORMAT:
        assert {each.action for each in waiting} == set(ACTIONS)


@every_format
def test_a_stored_home_opens_whole(fixture, tmp_path):
    muse = open_copy(fixture / "home", tmp_path)
    assert_whole(muse, fixture)
    assert run_line(muse, "doctor").ok
    assert muse.settings.wechat.quiet_days == 20


@every_format
def test_rewriting_a_stored_home_drops_no_stored_field(fixture, tmp_path):
    muse = open_copy(fixture / "home", tmp_path)
    for area in muse.store.stamps():
        stored = json.loads((fixture / "home" / f"{area}.json").read_bytes())
        assert sum(map(len, muse.store.tables(area))) > 0
        written = json.loads(muse.store.session.area(area).encode())
        for number, proposal in stored.get("proposals", {}).items():
            if "command" in proposal:  # format 1: the action that replaces it must give the same command back
                rewritten = written["proposals"][number]
                rewritten["command"] = ACTIONS[rewritten.pop("action")].command
        assert {name: written[name] for name in stored if name != "_meta"} == {
            name: table for name, table in stored.items() if name != "_meta"
        }


@every_format
def test_its_history_can_be_undone_and_its_backup_restored(fixture, tmp_path):
    muse = open_copy(fixture / "home", tmp_path)
    for _ in range(3):
        muse.undo()
    assert muse.goals.get("Frozen in time").progress == 0
    run_line(muse, "restore 1")
    assert run_line(muse, "doctor").ok


@every_format
def test_a_stored_export_imports_whole(fixture, muse, home):
    run_line(muse, f"import {quote(str(fixture / 'export.json'))}")
    assert_whole(Companion.open(home), fixture)


@every_format
def test_a_fixture_holds_every_kind_of_record_in_its_format(fixture, tmp_path):
    muse, number = open_copy(fixture / "home", tmp_path), format_of(fixture)
    held = {table.kind for area in muse.store.stamps() for table in muse.store.tables(area) if len(table)}
    assert len(held) == RELEASED[number]
    if number == FORMAT:
        assert [kind.__name__ for kind in muse.store.kinds() if kind not in held] == []
