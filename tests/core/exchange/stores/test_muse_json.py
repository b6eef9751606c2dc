"""Muse's own JSON export loses nothing."""

import json
from datetime import date, datetime

import msgspec
import pytest
from msgspec import inspect

from muse.core import Companion
from muse.core.errors import MuseError
from muse.core.exchange.exporting import export_text
from muse.core.exchange.format import ImportOptions
from muse.core.exchange.importing import import_all
from muse.core.mind.memory.records import Memory
from muse.core.store.migrations import FORMAT
from tests.core.exchange.pasting import import_text

from ..chats.samples import SAMPLES
from .samples import write


@pytest.fixture
def other(tmp_path, clock):
    return Companion.open(tmp_path / "other", clock=clock)


def filled(shape, clock):
    """A value of a msgspec type that is not its default."""
    simple = {str: "字 x", int: 7, float: 0.25, bool: True, datetime: clock.utc(), date: clock.today()}
    match shape:
        case inspect.UnionType():
            return filled(shape.types[0], clock)
        case inspect.LiteralType():
            return shape.values[-1]
        case inspect.VarTupleType() | inspect.ListType():
            return [filled(shape.item_type, clock)]
        case inspect.TupleType():
            return [filled(each, clock) for each in shape.item_types]
        case inspect.DictType():
            return {filled(shape.key_type, clock): filled(shape.value_type, clock)}
        case inspect.StructType():
            return {field.name: filled(field.type, clock) for field in shape.fields}
    return next((value for kind, value in simple.items() if shape == inspect.type_info(kind)), "any")


def test_every_field_of_every_kind_of_record_survives(muse, other):
    store = muse.store
    with store.change("fill"):
        for kind in store.kinds():
            values = filled(inspect.type_info(kind), muse.clock)
            values |= {name: needed.stored_as.id_of(7) for name, needed in kind.stored_as.needs.items()}
            values |= {"with_ids": [values["with_ids"]]} if "with_ids" in values else {}
            values |= {"on": "--06-20"} if "on" in values else {}
            values |= {"body": store.bodies.add("feed-7", "# 正文\r\n")} if "body" in values else {}
            values |= {"birthday": "--02-29", "lunar": False} if "birthday" in values else {}
            values |= {"key": kind.__name__} if "key" in values else {}
            number = 8 if kind.stored_as.table == "drafts" else 7
            store.table(kind, mind="companion").add(msgspec.convert(values, kind), number)
    exported = export_text(muse)
    result = import_text(other, exported)
    assert (result.skipped, sum(result.added.values())) == ([], len(store.kinds()))
    assert other.feed.get("feed-7").content == "# 正文\r\n"
    for kind in store.kinds():
        ours, theirs = (list(each.store.table(kind, mind="companion").all()) for each in (muse, other))
        if kind.stored_as.table != "articles":
            assert ours == theirs
    assert export_text(other) == exported
    assert import_text(other, exported).added == {}


def test_the_new_home_goes_on_where_the_old_one_stopped(muse, other, line, tmp_path):
    import_all(muse, [write(tmp_path / "nodecode")])
    import_text(muse, SAMPLES["_chat.txt"][2], ImportOptions(me=("阿远",)))
    muse.review.reject(muse.review.list()[0].id)
    muse.forget(line("goal Gone")["id"])
    import_text(other, export_text(muse))
    assert import_text(other, SAMPLES["_chat.txt"][2]).added == {}
    assert (other.review.list(), other.goals.add("Next").id) == ([], "goal-10")
    assert other.people.list() == muse.people.list()


def test_settings_travel_but_not_secrets_or_programs(muse, other):
    for key, value in [("quiet_days", "30"), ("tenants", "work"), ("targets", "json://s3cret"), ("command", "agent")]:
        muse.configure(key, value)
    exported = json.loads(export_text(muse))
    assert exported["settings"] == {"wechat": {"quiet_days": 30}, "mind": {"tenants": ["work"]}}
    exported["settings"]["mind"]["command"] = ["agent"]
    import_text(other, json.dumps(exported))
    other.reload_settings()
    assert (other.settings.wechat.quiet_days, other.settings.mind.command) == (30, ())


def test_in_a_used_store_minds_and_proposals_follow_renumbered_people(muse, other):
    import_text(muse, SAMPLES["_chat.txt"][2], ImportOptions(me=("阿远",)))
    with muse.store.change("observe"):
        memory = Memory(content="she likes tea", at=muse.clock.utc(), entity="person-1")
        muse.store.table(Memory, mind="companion").add(memory)
    other.notes.add("Kai", "first here")
    import_text(other, export_text(muse))
    other.review.accept(other.review.list()[0].id)
    assert (other.people.get("小满").notes, other.people.get("Kai").notes) == (1, 1)
    assert other.store.table(Memory, mind="companion").get(1).entity == other.people.get("小满").id


def test_a_newer_export_is_refused_and_unknown_parts_are_reported(muse):
    with pytest.raises(MuseError, match="newer"):
        import_text(muse, json.dumps({"muse_export": FORMAT + 1, "areas": {}}))
    areas = {"../x": {}, "plans": {"dreams": [], "goals": [{"id": "goal-1"}, {"id": "goal-2", "title": "Kept"}]}}
    result = import_text(muse, json.dumps({"muse_export": 1, "areas": areas}))
    assert (result.added, len(result.skipped)) == ({"goals": 1}, 3)
