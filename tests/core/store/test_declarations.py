"""Every kind declares its references and names only real fields, or sync would leave ids pointing at other records."""

import re

import msgspec
import pytest

from muse.core.demo import fill_demo
from muse.core.discovery import record_kinds

NOT_REFERENCES = {("sessions", "session_id")}
PREFIXES = "|".join(kind.stored_as.prefix for kind in record_kinds() if kind.stored_as.prefix)


def list_undeclared(kind):
    stored_as = kind.stored_as
    declared = {"id", *stored_as.needs, *stored_as.refers, *stored_as.derived}
    return [name for name in kind.__struct_fields__ if name not in declared]


@pytest.mark.parametrize("kind", record_kinds(), ids=lambda kind: f"{kind.stored_as.area}.{kind.stored_as.table}")
def test_a_kind_declares_each_field_that_is_named_like_a_reference_and_no_unknown_field(kind):
    stored_as, rules = kind.stored_as, kind.stored_as.merge
    named_like_one = {(stored_as.table, name) for name in list_undeclared(kind) if name.endswith(("_id", "_ids"))}
    assert named_like_one <= NOT_REFERENCES, "Add it to `needs` or `refers` in its `stored_as`."
    grouped = [name for group in rules.together for name in group]
    declared = {*stored_as.needs, *stored_as.refers, *rules.same, *rules.greatest, *rules.automatic, *rules.keyed}
    assert {*declared, *grouped} <= set(kind.__struct_fields__)
    assert len(grouped) == len(set(grouped))
    assert rules.same or not stored_as.unique_label


def test_no_undeclared_field_of_the_demo_holds_an_id(muse):
    fill_demo(muse)
    holding = {
        (table.kind.__name__, name)
        for area in muse.store.stamps()
        for table in muse.store.tables(area)
        for record in table.all()
        for name in list_undeclared(table.kind)
        if re.search(rf'"({PREFIXES})-\d+"', msgspec.json.encode(getattr(record, name)).decode())
    }
    assert holding == set(), "Add these to `needs` or `refers` in their `stored_as`."
