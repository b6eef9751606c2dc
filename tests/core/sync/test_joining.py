"""Starting, joining and leaving a shared store."""

import shutil
from datetime import timedelta

import pexpect
import pytest

from muse.core import MuseError
from muse.core.commands.secrets import is_secret
from muse.core.demo import fill_demo
from tests.conftest import MUSE
from tests.postgres import PASSWORD

from .machines import PASSPHRASE, Machine, settle


def test_every_record_of_every_area_and_mind_arrives_with_article_bodies(machine):
    a, b = machine("a"), machine("b")
    fill_demo(a.muse)
    a("mind remember The scout likes maps --mind scout")
    before = a.read_records()
    assert a.join() == {
        "sent": len(before),
        "received": 0,
        "conflicts": 0,
        "renumbered": 0,
        "name": "a",
        "started": True,
    }
    assert b.join()["received"] == len(before)
    assert a.read_records() == b.read_records() == before
    assert a.muse.store.backups.all()[0].reason == "join"
    assert b("history") == [] and b("doctor")["ok"]
    assert b.sync() == {"sent": 0, "received": 0, "conflicts": 0, "renumbered": 0}


def test_a_copy_of_the_same_home_adds_no_duplicates_and_revives_nothing(machine, tmp_path):
    a = machine("a")
    fill_demo(a.muse)
    shutil.copytree(a.home, tmp_path / "b")
    b = machine("b")
    a.join()
    a.clock.advance(timedelta(hours=1))
    a("forget idea-1")
    a("edit goal-1 --title A new name")
    a.sync()
    expected = a.read_records()
    assert b.join()["renumbered"] == 0
    [conflict] = b.list_conflicts()  # with no base, nothing tells which title is the newer
    settle(a, b)
    assert a.read_records().keys() - expected.keys() == {("review", "proposals", conflict["id"])}
    assert expected.keys() <= a.read_records().keys() and b("show goal-1")["title"] == "A new name"


def test_records_already_here_are_merged_in_with_their_references(machine):
    a, b = machine("a"), machine("b")
    for home, word in ((a, "alpha"), (b, "beta")):
        home(f"goal Goal {word}")
        home(f"todo Step {word} --goal goal-1")
        home.muse.notes.add(f"Person {word}", f"note {word}")
        home.muse.notes.add("Shared Sam", f"sam {word}")
        home.muse.feed.add(f"Article {word}", f"body {word}", goal_id="goal-1")
        home.muse.mind().observe(f"memory {word}", about=f"Person {word}")
    a.join()
    assert b.join()["renumbered"] == 7
    settle(a, b)
    assert a("show goal-1")["title"] == "Goal alpha"
    goal = a.muse.goals.get("Goal beta")
    assert goal.next_step == "Step beta"
    article = a.muse.feed.get("Article beta")
    assert (article.content, article.goal_id) == ("body beta", goal.id)
    assert {note.text for note in a.muse.notes.list("Shared Sam")} == {"sam alpha", "sam beta"}
    assert [note.text for note in a.muse.notes.list("Person beta")] == ["note beta"]
    memory = next(each for each in a.muse.mind().memories.table.all() if each.content == "memory beta")
    assert memory.entity == a.muse.people.get("Person beta").id
    with pytest.raises(MuseError, match="no change"):
        b("undo")  # history spoke of the old ids
    a(f"forget {article.id} --purge")
    a(f"forget {a.muse.people.get('Person beta').id} --purge")
    settle(a, b)
    assert b.list_files_with("body beta") == b.list_files_with("note beta") == b.list_files_with("memory beta") == []
    assert b.muse.feed.get("feed-1").content == "body alpha" and b.muse.notes.list("Person alpha")


def test_a_joining_home_takes_no_id_that_another_gave_out_offline(a, machine):
    assert a("goal Made offline")["id"] == "goal-1"
    b = machine("b")
    b("goal Made before joining")
    b.join()
    settle(a, b)
    assert b("show goal-1")["title"] == "Made offline" and len(b("goals")) == 2


def test_an_import_into_a_joined_home_takes_only_its_own_numbers(a, b, machine, tmp_path):
    other = machine("other")
    for number in range(3):
        other(f"goal Imported {number}")
    other(f"export {tmp_path}/export.json")
    b(f"import {tmp_path}/export.json")
    assert {goal["id"][-1] for goal in b("goals")} == {"2"}


def test_a_wrong_passphrase_is_refused_before_anything_changes(a, machine, sql):
    b = machine("b")
    b("goal Mine")
    files, rows = {path: path.read_bytes() for path in b.home.rglob("*.*") if path.is_file()}, sql("TABLE muse_store")
    with pytest.raises(MuseError, match="not the passphrase"):
        b.join("wrong horse")
    assert {path: path.read_bytes() for path in b.home.rglob("*.*") if path.is_file()} == files
    assert sql("TABLE muse_store") == rows
    assert b.join(PASSPHRASE.replace("staple", "ｓｔａｐｌｅ"))["name"] == "b"


def test_names_and_seats_are_unique_and_ten_is_the_limit(a, machine):
    with pytest.raises(MuseError, match="called “A” already"):
        machine("x").join(name="A")
    names = [machine(f"m{number}").join(name="")["name"] for number in range(9)]
    assert len(set(names)) == 9
    assert sorted(each["seat"] for each in a("sync status")["machines"]) == list(range(10))
    with pytest.raises(MuseError, match="at most 10"):
        machine("eleventh").join()
    a(f"sync leave {names[0]}")
    assert machine("eleventh").join()["name"] == "eleventh"


def test_status_lists_the_machines_and_what_waits_even_offline(a, b):
    a("goal One")
    status = a("sync status")
    assert [(each["name"], each["this"], bool(each["seen"])) for each in status["machines"]] == [
        ("a", True, True),
        ("b", False, True),
    ]
    assert (status["waiting"], status["problem"]) == (1, "")
    a.go_offline()
    assert a("sync status")["waiting"] == 1 and "refused" in a("sync status")["problem"]


def test_a_machine_that_leaves_keeps_its_records_and_can_return(a, b):
    b("goal Sent while leaving")
    assert b("sync leave") == {"name": "b", "this": True, "listed": False}
    assert not (b.home / "sync").exists() and b("sync status")["joined"] is False
    b("goal Made while away")
    a.sync()
    assert [each["name"] for each in a("sync status")["machines"]] == ["a"] and len(a("goals")) == 1
    b.join()
    settle(a, b)
    assert len(a("goals")) == 2


def test_a_machine_that_was_taken_out_stops_and_keeps_its_records(a, b):
    b("goal Kept")
    a("sync leave b")
    with pytest.raises(MuseError, match=r"taken out.*sync join"):
        b.sync()
    with pytest.raises(MuseError, match="No machine is called"):
        a("sync leave b")
    b.join(passphrase="")
    settle(a, b)
    assert a("show goal-2")["title"] == "Kept"


def test_a_home_can_leave_a_database_that_is_gone(a):
    a.go_offline()
    assert a("sync leave")["listed"] and not a.muse.store.peers.joined


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda url: url.replace(PASSWORD, PASSWORD + "x"), "refused the user or the password"),
        (lambda url: url.replace("/postgres?", "/absent?"), "no such database"),
        (lambda url: url.replace("disable", "require"), "TLS"),
        (lambda url: url.replace("postgresql:", "mysql:"), "no PostgreSQL address"),
    ],
)
def test_a_refusal_names_its_cause_and_no_part_of_the_address(a, spoil, cause):
    a.use(spoil(a.url))
    with pytest.raises(MuseError, match=cause) as refusal:
        a.sync()
    assert not any(part in str(refusal.value) for part in (PASSWORD, "127.0.0.1", "absent"))


def test_the_address_is_never_shown_exported_or_kept_in_the_palette(a, tmp_path):
    a("goal One")
    a(f"export {tmp_path}/export.json")
    shown = str([a("config"), a("config sync.url"), a("sync status"), a("doctor"), a("status")])
    assert "127.0.0.1" not in shown + (tmp_path / "export.json").read_text()
    assert [path.name for path in a.list_files_with(PASSWORD)] == ["config.toml"]
    assert a.list_files_with(PASSPHRASE) == []
    assert all(map(is_secret, ("sync join host=db password=x", "/muse config sync.url host=db", "sync host=db")))
    with pytest.raises(MuseError) as refusal:
        a(f"sync {a.url}")
    assert PASSWORD not in str(refusal.value)


def test_a_home_that_never_joined_shows_and_keeps_nothing_of_sync(muse, line):
    assert [line(f"goal Goal {number}")["id"] for number in range(2)] == ["goal-1", "goal-2"]
    assert muse.store.peers.holds_lease("jobs", 1) and muse.store.peers.claim(["x"]) == {"x"}
    with pytest.raises(MuseError, match="sync join"):
        line("sync")
    assert not list(muse.home.glob("sync*")) and "sync" not in {each["name"] for each in line("doctor")["checks"]}


def test_two_empty_machines_share_a_store_in_three_commands(url, tmp_path, shell):
    for name in ("laptop", "desktop"):
        Machine(tmp_path / name, "")
    asked = pexpect.spawn(MUSE, ["sync", "join", url, "--home", str(tmp_path / "laptop")], encoding="utf-8")
    for prompt in ("Passphrase: ", "Once more: "):
        asked.expect(prompt)
        asked.sendline(PASSPHRASE)
    output = asked.read()
    assert "Started the shared store" in output and PASSPHRASE not in output
    desktop = ("--home", tmp_path / "desktop")
    assert "MUSE_SYNC_PASSPHRASE" in shell("sync", "join", url, *desktop, status=1).stderr
    shell("sync", "join", "--name", "desktop", *desktop, MUSE_SYNC_PASSPHRASE=PASSPHRASE, MUSE_SYNC_URL=url)
    assert "desktop" in shell("sync", "status", "--home", tmp_path / "laptop").stdout


@pytest.mark.parametrize("edits", [1, 2])
def test_a_record_reworded_on_both_sides_after_leaving_is_one_record_on_joining_again(a, b, edits):
    a("goal Bicycle")
    settle(a, b)
    b("sync leave")
    a.clock.advance(timedelta(days=1))
    b.clock.advance(timedelta(days=2))
    for number in range(edits):
        a(f"edit goal-1 --title Blue bicycle {number}")
    b("edit goal-1 --title Red bicycle")
    a.sync()
    b.join()
    settle(a, b)
    assert [goal["id"] for goal in a("goals")] == ["goal-1"]
    assert [each["arguments"]["text"] for each in a.list_conflicts()] == ["Red bicycle"]
