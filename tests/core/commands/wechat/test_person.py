"""Changing, snoozing, merging, forgetting and purging people."""

from datetime import timedelta

import pytest

from muse.core.errors import MuseError, UsageError


@pytest.fixture(autouse=True)
def friends(muse):
    muse.notes.add("Lin Wei", "keeps zebrafinches", at="-40d")
    muse.notes.add("Ana Souza", "coffee by the river", at="-30d")


def files_holding(home, *words):
    files = (path for path in home.rglob("*") if path.is_file())
    return [path.name for path in files if any(word.encode() in path.read_bytes() for word in words)]


def test_a_person_is_changed_and_shown(line):
    line("/wechat person lin wei --every 30 --birthday 1990-08-15 --lunar --alias Old Lin --tag 同学,climbing")
    shown = line("/wechat person old lin")
    assert [shown[key] for key in ("every", "birthday", "lunar", "next_birthday", "tags")] == [
        *(30, "1990-08-15", True, "2027-09-15", ["同学", "climbing"])
    ]
    assert line("/wechat person Lin --solar")["next_birthday"] == "2027-08-15"
    assert line("/wechat person Lin --birthday --02-29")["next_birthday"] == "2027-02-28"
    cleared = line("/wechat person Lin --birthday none --every default --remove climbing --rename Wei Lin")
    assert [cleared[key] for key in ("name", "birthday", "every", "tags")] == ["Wei Lin", None, None, ["同学"]]


@pytest.mark.parametrize(
    "flags", ["--every 0", "--every often", "--birthday 3/4", "--birthday 1990-02-30", "--lunar", "--remove nothing"]
)
def test_a_bad_change_is_refused_whole(line, flags):
    with pytest.raises(MuseError):
        line(f"/wechat person Lin --tag new {flags}")
    assert line("/wechat person Lin")["tags"] == []


def test_only_new_starts_a_person_without_a_note(line):
    for typed in ("person Mei --every 9", "touch Mei", "snooze Mei"):
        with pytest.raises(MuseError, match="Nobody is called"):
            line(f"/wechat {typed}")
    assert line("/wechat person Mei --new --every 9")["every"] == 9


@pytest.mark.parametrize(
    ("typed", "until"),
    [("Lin Wei", "11-17"), ("Lin Wei 2w", "11-24"), ('"Lin Wei" 20 Nov', "11-20"), ("wei in 3 days", "11-13")],
)
def test_snooze_tells_the_name_from_the_time(line, typed, until):
    assert line(f"/wechat snooze {typed}")["snoozed_until"].startswith(f"2026-{until}")


def test_touch_is_contact_without_a_note(line):
    touched = line("/wechat touch Lin Wei --at yesterday")
    assert (touched["days_quiet"], touched["notes"]) == (1, 1)


@pytest.mark.parametrize("typed", ["Lin Wei Ana Souza", "lin into ana souza", "wei souza", '"Lin Wei" Ana'])
def test_merge_finds_two_names_in_a_line(line, typed):
    merged = line(f"/wechat merge {typed}")
    assert (merged["name"], merged["notes"]) == ("Ana Souza", 2)


def test_merge_with_one_name_is_wrong_usage(line):
    with pytest.raises(UsageError):
        line("/wechat merge Lin")


def test_edit_reaches_notes_drafts_and_people(line):
    line("/wechat draft Lin Wei hello")
    assert line("/muse edit #1 --text exam on Friday --kind plan --contact Ana")["day"] == "2026-10-02"
    assert line("/muse edit #3 --text hi --status sent")["status"] == "sent"
    assert line("/muse edit person-1 --every 10 --tag a")["every"] == 10
    assert line("/wechat person Ana")["notes"] == 2


def test_forget_takes_a_number_or_a_name_and_can_be_undone(muse, line):
    assert line("/wechat forget 2")["text"] == "coffee by the river"
    assert line("/wechat forget lin")["name"] == "Lin Wei"
    assert (len(muse.people), len(muse.notes)) == (1, 0)
    line("/muse undo")
    assert line("/wechat person Lin")["notes"] == 1


def test_forgetting_someone_withdraws_what_was_proposed_about_them(muse, line):
    arguments = {"name": "person-1", "every": "30"}
    muse.review.propose("rhythm", "Lin Wei every 30 days", "update_person", arguments, key="k", about=["person-1"])
    line("/wechat forget Lin Wei")
    assert muse.review.list() == []


@pytest.mark.parametrize("name", ["Lin", "wei", "Mango", "goal-1"])
def test_purge_takes_only_an_exact_name(muse, line, name):
    muse.goals.add("A goal")
    muse.people.update("Lin Wei", aliases=["Mango"])
    with pytest.raises(MuseError):
        line(f"/wechat forget {name} --purge")
    assert (len(muse.people), len(muse.goals.list())) == (2, 1)


@pytest.mark.parametrize("forgotten_first", [False, True])
def test_purge_leaves_no_word_of_them_in_any_file(muse, line, home, clock, forgotten_first):
    line("/wechat note Mango hides marzipan")
    line("/wechat draft Mango about the xylophone")
    muse.review.propose("note", "Mango: juggles", "add_note", {}, key="k", about=["person-3"])
    muse.review.reject(1)
    clock.advance(timedelta(1))
    line("/wechat merge Mango Lin Wei")
    line("/muse search marzipan")
    clock.advance(timedelta(1))
    line("/wechat forget #1")
    if forgotten_first:
        line("/wechat forget Lin Wei")
    words = ("Lin Wei", "Mango", "zebrafinches", "marzipan", "xylophone", "juggles")
    assert len(files_holding(home, *words)) > 3
    line("/wechat forget lin wei --purge")
    assert files_holding(home, *words) == []
    assert [(person["name"], person["notes"]) for person in line("/wechat contacts")] == [("Ana Souza", 1)]


def test_purge_spares_someone_who_once_had_that_name(muse, line, clock):
    clock.advance(timedelta(1))
    line("/wechat person Lin Wei --rename Wei")
    line("/wechat note Lin Wei: someone else --new")
    line("/wechat forget Lin Wei --purge")
    assert line("/wechat person Wei")["notes"] == 1


def test_a_note_is_purged_by_its_number(line, home, clock):
    clock.advance(timedelta(1))
    line("/wechat touch Ana")
    line("/wechat forget 1 --purge")
    assert files_holding(home, "zebrafinches") == []
    assert line("/wechat person Lin")["notes"] == 0


@pytest.mark.parametrize(
    ("typed", "days"), [("30", 30), ("10d", 10), ("2w", 14), ("monthly", 30), ("每两周", 14), ("5天", 5)]
)
def test_a_rhythm_is_days_or_a_plain_repeat(line, typed, days):
    assert line(f"/wechat person Lin --every {typed}")["every"] == days


@pytest.mark.parametrize("typed", ["monday", "hourly", "often", "0"])
def test_anything_else_is_no_rhythm(line, typed):
    with pytest.raises(MuseError, match="rhythm"):
        line(f"/wechat person Lin --every {typed}")


def test_details_for_a_stranger_point_to_new(line):
    with pytest.raises(MuseError, match="--new"):
        line("/wechat person Zed --birthday 12 April")


def test_edit_takes_a_persons_fields_by_their_own_names(line):
    person = line("/muse edit person-1 --aliases Wei --tags a,b --tag c")
    assert (person["aliases"], person["tags"]) == (["Wei"], ["a", "b", "c"])
