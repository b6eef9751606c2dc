"""Kinds of record are found by folder and file suffix, so a moved or renamed file must not hide one."""

import json
from collections import Counter
from importlib import import_module
from pathlib import Path

import muse.core
from muse.core.discovery import record_kinds
from muse.core.store import Record
from muse.core.store.storage import AREAS


def test_every_kind_that_the_core_defines_is_found():
    root = Path(muse.core.__file__).parent
    defined = set()
    for path in root.rglob("*.py"):
        if "stored_as = " in (text := path.read_text("utf-8")) or "stored_as: " in text:
            module = import_module(".".join(["muse.core", *path.relative_to(root).with_suffix("").parts]))
            classes = (each for each in vars(module).values() if isinstance(each, type) and issubclass(each, Record))
            defined |= {each for each in classes if "stored_as" in vars(each)}
    assert defined == set(record_kinds()), "A kind belongs in a `*records.py` file of a folder in `record_kinds`."


def test_every_table_of_a_released_home_has_its_kind():
    home = Path(__file__).parents[1] / "promises" / "format-1" / "home"
    files = {area: home / f"{area}.json" for area in AREAS} | {"mind": home / "mind" / "companion.json"}
    stored = {(area, table) for area, path in files.items() for table in json.loads(path.read_bytes())}
    found = {(kind.stored_as.area, kind.stored_as.table) for kind in record_kinds()}
    assert stored - found == {(area, "_meta") for area in files}


def test_no_two_kinds_share_a_table():
    places = Counter((kind.stored_as.area, kind.stored_as.table) for kind in record_kinds())
    assert [place for place, count in places.items() if count > 1] == []
