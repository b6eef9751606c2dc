"""Secrecy, purges, and the accidents that must not spread as a loss."""

import json
import shutil
from datetime import timedelta

import pytest

from muse.core import MuseError
from muse.core.store.migrations import FORMAT
from muse.core.sync import rows, sending, state
from tests.postgres import Relay

from .conftest import require_program
from .machines import Machine, settle

TABLES = ("muse_store", "muse_records", "muse_machines", "muse_leases")


def list_titles(machine):
    return sorted(goal["title"] for goal in machine("goals"))


def test_the_database_holds_nothing_readable(machine, sql):
    a = machine("secretive-laptop")
    a("remind unspeakable")
    a.muse.feed.add("unspeakable", "unspeakable")
    a.join()
    a("due")
    held = repr([sql(f"TABLE {table}") for table in TABLES])
    assert all(sql(f"TABLE {table}") for table in TABLES)
    assert not [word for word in ("unspeakable", "secretive", "reminder", "plans", "feed-1") if word in held]


@pytest.mark.parametrize(
    "tampering",
    [
        "UPDATE muse_records SET body = set_byte(body, 30, get_byte(body, 30) # 1) WHERE version = 4",
        "UPDATE muse_records r SET body = o.body FROM muse_records o WHERE o.key <> r.key AND o.version = r.version",
        "UPDATE muse_records SET body = '' WHERE version = 4",
        "UPDATE muse_records r SET body = old.body FROM old WHERE old.key = r.key",
        "UPDATE muse_records r SET body = old.body, version = old.version FROM old WHERE old.key = r.key",
        "DELETE FROM muse_records WHERE version = 4",
        "UPDATE muse_store SET manifest = set_byte(manifest, 30, get_byte(manifest, 30) # 1)",
    ],
)
def test_a_row_that_was_altered_swapped_replayed_or_removed_is_refused(a, b, sql, tampering):
    a("goal One")
    settle(a, b)
    sql("CREATE TABLE old AS TABLE muse_records")
    a("edit goal-1 --title Two")
    a("goal Three")
    a.sync()
    sql(tampering)
    before = b.read_records()
    with pytest.raises(MuseError, match="Sync has stopped"):
        b.sync()
    assert b.read_records() == before
    assert "sync" in b.muse.today().line and not b("doctor")["ok"]


def test_a_purge_reaches_the_database_and_every_file_of_every_machine(a, b, sql):
    a.muse.notes.add("Zebulon", "secret diagnosis")
    a.muse.feed.add("Essay", "secret essay " * 100)
    a("goal secret plan")
    a("goal Stays")
    settle(a, b)
    b("edit goal-1 --note secret addition")
    b.clock.advance(timedelta(days=1))
    b.muse.notes.add("Zebulon", "secret afterthought")
    b.sync()
    b.muse.mind().observe("secret memory", about="Zebulon")
    b.muse.notes.add("Zebulon", "secret and unsent")
    b("search secret")
    a("forget goal-1")
    for reference in ("goal-1", "person-1", "feed-1"):
        a(f"forget {reference} --purge")
    assert a.list_files_with("secret ") == a.list_files_with("Zebulon") == []
    a.sync()
    b.sync()
    for home in (a, b):
        assert home.list_files_with("secret ") == home.list_files_with("Zebulon") == []
    settle(a, b)
    assert list_titles(b) == ["Stays"] and b("review") == []
    assert sql("SELECT max(length(body)) < 300 FROM muse_records") == [(True,)]


def test_a_purge_reaches_what_was_forgotten_earlier_a_conflict_and_a_twin(a, b):
    b("goal secret one")
    b("goal secret two")
    for home in (a, b):
        home("interest secret three")
    settle(a, b)
    a("forget goal-2")
    a("edit goal-12 --title secret by a")
    b("edit goal-12 --title secret by b")
    settle(a, b)
    for reference in ("goal-2", "goal-12", "topic-1"):
        a(f"forget {reference} --purge")
    settle(a, b)
    assert a.list_files_with("secret ") == b.list_files_with("secret ") == []


def restore_a_backup(a):
    a("restore")


def delete_the_file_and_its_spare(a):
    for path in (a.home / "plans.json", a.home / "spare/plans.json"):
        path.unlink()


def start_the_file_afresh(a):
    delete_the_file_and_its_spare(a)
    a("idea In a new file")


def copy_an_old_file_in(a):
    shutil.copy(next(a.home.glob("backups/*daily/plans.json")), a.home)


def cut_records_out_by_hand(a):
    (a.home / "plans.json").write_text(json.dumps(json.loads((a.home / "plans.json").read_text()) | {"goals": {}}))


def cut_records_out_and_write_on(a):
    cut_records_out_by_hand(a)
    a("idea Hides the cut")


def delete_the_base(a):
    (a.home / "sync/base/plans.json").unlink()


def damage_the_index(a):
    (a.home / "sync/base/index.json").write_text("{")


@pytest.mark.parametrize(
    "accident",
    [
        restore_a_backup,
        delete_the_file_and_its_spare,
        start_the_file_afresh,
        copy_an_old_file_in,
        cut_records_out_by_hand,
        cut_records_out_and_write_on,
        delete_the_base,
        damage_the_index,
    ],
)
def test_an_accident_to_a_home_stops_sync_and_joining_again_mends_it(a, b, accident):
    a("goal Old")
    a.sync()
    a.clock.advance(timedelta(days=1))
    a("goal New")
    settle(a, b)
    accident(a)
    b("goal Meanwhile")
    b.sync()
    with pytest.raises(MuseError, match="muse sync join"):
        a.sync()
    a.join(passphrase="", name="")
    settle(a, b)
    assert list_titles(a) == ["Meanwhile", "New", "Old"] and a("show goal-11")["title"] == "New"
    assert [each["name"] for each in a("sync status")["machines"]] == ["a", "b"]
    assert "sync" not in a.muse.today().line


@pytest.mark.parametrize("spoil", [lambda path: path.write_text('{"_meta'), lambda path: path.unlink()])
def test_a_damaged_or_deleted_file_stops_sync_until_it_is_restored(a, b, spoil):
    a("goal Kept")
    settle(a, b)
    spoil(a.home / "plans.json")
    with pytest.raises(MuseError, match="muse restore"):
        a.sync()
    a("restore")
    settle(a, b)
    assert list_titles(b) == ["Kept"]


def test_a_lost_article_body_stays_on_the_other_machines(a, b):
    a.muse.feed.add("Essay", "the text")
    settle(a, b)
    shutil.rmtree(a.home / "articles")
    a.muse.feed.update("feed-1", title="Renamed")
    a.sync()
    b.sync()
    assert b.muse.feed.get("Renamed").content == "the text"
    a.join()
    assert a.muse.feed.get("Renamed").content == "the text"


def test_a_copied_home_stops_and_then_joins_as_another_machine(a, tmp_path):
    a("goal Shared")
    a.sync()
    a("goal Unsent in both")
    shutil.copytree(a.home, tmp_path / "copy")
    copy = Machine(tmp_path / "copy", a.url)
    copy("goal On the copy")
    a("goal On the original")
    with pytest.raises(MuseError, match="is a copy"):
        copy.sync()
    a.sync()
    copy.join(passphrase="")
    settle(a, copy)
    assert list_titles(a) == ["On the copy", "On the original", "Shared", "Unsent in both"]
    assert a("show goal-21")["title"] == "On the original"


def test_a_home_put_back_in_place_stops_as_a_cloned_disk_does(a, b, tmp_path):
    shutil.copytree(a.home, tmp_path / "image")
    a("goal After the image")
    settle(a, b)
    shutil.copytree(tmp_path / "image", a.home, dirs_exist_ok=True)
    a.go_online()
    a("goal On the clone")
    with pytest.raises(MuseError, match="synced in its name"):
        a.sync()
    a.join(name="clone")
    settle(a, b)
    assert list_titles(b) == ["After the image", "On the clone"]


@pytest.mark.parametrize("emptying", ["DROP TABLE", "TRUNCATE"])
def test_an_emptied_database_stops_every_machine_and_is_filled_again(a, b, sql, emptying):
    a("goal Kept")
    a("goal Forgotten")
    b("goal From b")
    settle(a, b)
    a("forget goal-11")
    a.sync()
    sql(f"{emptying} {', '.join(TABLES)}")
    for home in (a, b):
        with pytest.raises(MuseError, match="emptied"):
            home.sync()
        assert home.join()["renumbered"] == 0
    settle(a, b)
    assert list_titles(b) == ["From b", "Kept"]


def test_a_database_put_back_stops_sync_even_once_another_machine_has_written_on(a, b, sql):
    a("goal Kept")
    a("goal secret plan")
    settle(a, b)
    sql("CREATE TABLE store AS TABLE muse_store; CREATE TABLE records AS TABLE muse_records")
    a("edit goal-1 --note Written after the dump")
    a("forget goal-11 --purge")
    a.sync()
    sql("TRUNCATE muse_store, muse_records; INSERT INTO muse_store TABLE store; INSERT INTO muse_records TABLE records")
    for line in ("goal From b", "done goal-1"):
        with pytest.raises(MuseError, match="older state"):
            a.sync()
        b(line)
        b.sync()
    with pytest.raises(MuseError, match="older state"):
        a.sync()
    a.join()
    settle(a, b)
    assert (b("show goal-1")["note"], b("show goal-1")["status"]) == ("Written after the dump", "done")
    assert list_titles(a) == ["From b"] and a.list_files_with("secret ") == b.list_files_with("secret ") == []


@pytest.mark.parametrize("novelty", ["format", "field", "table"])
def test_an_older_muse_stops_rather_than_drop_what_a_newer_one_wrote(a, b, monkeypatch, novelty):
    def write_as_newer(name, format, record):
        fields = a.muse.to_json(record) | {"colour": "red"} if novelty == "field" else record
        return rows.RowContent(name.replace("goals", "habits") if novelty == "table" else name, format, fields)

    a("goal From the future")
    with monkeypatch.context() as newer:
        newer.setattr(sending, "RowContent", write_as_newer)
        newer.setattr(state, "FORMAT", FORMAT + (novelty == "format"))
        a.sync()
    with pytest.raises(MuseError, match="Upgrade Muse"):
        b.sync()
    assert b("goals") == []


def test_joining_leaves_only_files_that_a_muse_of_format_1_refuses(a):
    formats = [json.loads(path.read_text())["_meta"]["1"]["format"] for path in a.home.glob("*.json")]
    assert formats == [FORMAT] * 4


def test_a_connection_cut_at_any_moment_loses_and_repeats_nothing(a, b):
    with Relay(a.url) as relay:
        a.use(relay.url)
        a("goal First")
        a.sync()
        trips = relay.round_trips
        assert trips <= 10
        for half in range(1, 2 * trips + 1):
            goal, gone = a(f"goal Draft {half}")["id"], a("goal Short-lived")["id"]
            relay.round_trips, relay.cut_at = 0, half / 2
            with pytest.raises(MuseError, match="out of reach"):
                a.sync()
            b.sync()
            a(f"edit {goal} --title Final {half}")
            a(f"forget {gone}")
            a.sync()
    a.go_online()
    settle(a, b)
    assert list_titles(b) == sorted(["First", *(f"Final {half}" for half in range(1, 2 * trips + 1))])
    assert b("review") == []


@pytest.mark.parametrize("syncs_first", [False, True])
def test_a_kill_before_any_write_to_the_disk_loses_and_repeats_nothing(a, b, monkeypatch, syncs_first):
    from muse.core.store import files

    class Killed(BaseException):
        pass

    real_move, step, survived = files.move, 0, False
    while not survived:
        step += 1
        b.muse.feed.add(f"Essay {step}", "text")
        b.sync()
        goal, moves = a(f"goal Draft {step}")["id"], iter(range(step - 1))

        def move(*paths, moves=moves):
            if next(moves, None) is None:
                raise Killed
            real_move(*paths)

        with monkeypatch.context() as dying:
            dying.setattr(files, "move", move)
            try:
                survived = bool(a.sync())
            except Killed:
                a.go_online()
        if syncs_first:  # no other command has finished the commit that was cut short
            a.sync()
        a(f"edit {goal} --title Final {step}")
        a.sync()
    settle(a, b)
    assert step > 8 and list_titles(b) == sorted(f"Final {n}" for n in range(1, step + 1))
    assert len(a.muse.feed.list()) == step and b("review") == []


def test_it_works_behind_pgbouncer_in_transaction_mode(postgres, url, tmp_path):
    require_program("pgbouncer")
    pooled = postgres.start_pooler(url)
    a, b = (Machine(tmp_path / name, pooled) for name in "ab")
    a.join()
    b.join()
    database = a.muse.sync.connect()
    database.listen()
    assert not database.listening
    for number in range(8):  # past the count at which the driver would prepare a statement
        a(f"remind Errand {number}")
        a.muse.sync.run_round(database)
    database.close()
    settle(a, b)
    assert (len(b("due")), a("due")) == (8, [])
