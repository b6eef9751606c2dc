"""Goals, interests and ideas, through their commands."""

from datetime import timedelta

import pytest

from muse.core.commands import run_line
from muse.core.errors import AmbiguousError, MuseError
from muse.core.plans.goals import is_late, is_slipping


def titles(records):
    return [record["title"] for record in records]


def test_a_goal_keeps_what_was_given(line):
    goal = line(
        "/muse goal Pick a bicycle by month-end --criteria one is ordered --tag #home --tag Home --priority high"
    )
    assert (goal["id"], goal["title"], goal["deadline"]) == ("goal-1", "Pick a bicycle", "2026-11-30")
    assert (goal["criteria"], len(goal["tags"]), goal["priority"], goal["revision"]) == ("one is ordered", 1, "high", 1)


def test_a_deadline_flag_leaves_the_title_whole(line):
    goal = line("/muse goal Be there by Friday --deadline 下个月底")
    assert (goal["title"], goal["deadline"]) == ("Be there by Friday", "2026-12-31")
    assert line("/muse edit goal-1 --deadline none")["deadline"] is None


def test_goals_are_listed_most_pressing_first(line):
    for typed in ("plain", "late by 20 Dec", "soon by friday", "urgent --priority high", "closed"):
        line(f"/muse goal {typed}")
    line("/muse cancel closed")
    assert titles(line("/muse goals")) == ["urgent", "soon", "late", "plain"]
    assert titles(line("/muse goals --all"))[-1] == "closed"


def test_a_tag_filter_takes_the_whole_tag(line):
    line("/muse goal 聚会 --tag 同学")
    line("/muse goal 团建 --tag 同事")
    assert titles(line("/muse goals --tag 同学")) == ["聚会"]
    assert line("/muse goals --tag 同") == []


def test_a_goal_closes_with_a_note_and_reopens(line):
    line("/muse goal Pick a bicycle")
    assert line("/muse progress bicycle 60%")["progress"] == 60
    done = line("/muse done 1 the green one")
    assert (done["status"], done["note"], done["closed"]) == ("done", "the green one", "2026-11-10T10:00:00+08:00")
    again = line("/muse reopen bicycle")
    assert (again["status"], again["closed"], again["revision"]) == ("active", None, 4)


def test_a_number_that_fits_a_goal_and_a_said_reminder_lists_both(line):
    line("/muse goal Swim")
    line("/muse remind Stretch")
    line("/muse due")
    with pytest.raises(AmbiguousError, match=r"(?s)goal-1.*reminder-1"):
        line("/muse done 1")
    done = line("/muse done reminder-1 felt good")
    assert (done["resolution"], done["note"]) == ("done", "felt good")


def test_a_goal_slips_and_then_is_late(muse, clock):
    goal = muse.goals.add("Ship by 20 Nov")
    states = [
        (is_slipping(goal, day), is_late(goal, day)) for day in (clock.today() + timedelta(n) for n in (0, 10, 11))
    ]
    assert states == [(False, False), (True, False), (False, True)]


def test_a_goal_does_not_slip_until_half_of_its_time_has_passed(muse, clock):
    goal = muse.goals.add("Ship by 16 Nov")
    assert [is_slipping(goal, clock.today() + timedelta(n)) for n in range(5)] == [False, False, False, True, True]
    assert not is_slipping(muse.goals.add("Ship", deadline="today"), clock.today())


def test_a_stale_revision_is_refused(muse):
    muse.goals.update(muse.goals.add("Swim").id, progress=10)
    with pytest.raises(MuseError, match="revision 2"):
        muse.goals.update("goal-1", progress=20, expected_revision=1)


def test_an_interest_expires_and_a_second_mention_renews_it(line, clock):
    line("/muse interest Cargo bikes --why the school run")
    clock.advance(timedelta(14))
    assert (line("/muse interests"), titles(line("/muse interests --all"))) == ([], ["Cargo bikes"])
    renewed = line("/muse interest CARGO BIKES --days 3")
    assert (renewed["id"], renewed["rationale"], renewed["expires"][:10]) == ("topic-1", "the school run", "2026-11-27")


def test_promoting_is_one_change_that_undo_takes_back(line):
    line("/muse idea A shared shed --why room for bikes")
    goal = line("/muse promote shed")
    assert (goal["title"], goal["description"], line("/muse ideas")) == ("A shared shed", "room for bikes", [])
    line("/muse undo")
    assert (line("/muse goals"), titles(line("/muse ideas"))) == ([], ["A shared shed"])


@pytest.mark.parametrize(
    "typed",
    [
        "goal " + "x" * 2001,
        "goal Swim --deadline whenever",
        "progress goal-1 101",
        "edit goal-1 --progress most",
        "edit goal-1 --status paused",
        'edit goal-1 --title ""',
        "interest tea --days 0",
        "idea Shed --goal goal-9",
        "remind Stretch --due 3/4",
        "remind Stretch --every often",
        "remind Stretch every 0 days",
        "remind Stretch --goal goal-9",
        "snooze reminder-9",
    ],
    ids=lambda typed: typed[:32],
)
def test_bad_input_is_refused_and_changes_nothing(line, home, typed):
    line("/muse goal Run")
    before = (home / "plans.json").read_bytes()
    with pytest.raises(MuseError):
        line(f"/muse {typed}")
    assert (home / "plans.json").read_bytes() == before


@pytest.mark.parametrize(
    ("made", "shown"),
    [("goal", "goals"), ("interest", "interests"), ("idea", "ideas"), ("remind", "reminders"), ("remind", "due")],
)
def test_each_kind_has_a_listing_and_a_page(muse, made, shown):
    record = run_line(muse, f"/muse {made} [b]看 it").value
    assert "[b]看 it" in run_line(muse, f"/muse {shown}").page().blocks[0].rows[0].cells
    assert run_line(muse, f"/muse show {record.id}").page().title == "[b]看 it"


def test_a_tag_keeps_its_first_spelling(line):
    assert line("/muse goal Paint --tag Home --tag home")["tags"] == ["Home"]


def test_done_does_not_guess_between_titles_of_a_goal_and_a_reminder(line):
    line("/muse goal Choose a bicycle")
    line("/muse remind bicycle test ride tomorrow")
    with pytest.raises(AmbiguousError):
        line("/muse done bicycle")
    assert line("/muse done 1")["id"] == "goal-1"


def test_a_second_mention_never_cuts_an_interest_short(line):
    expires = line("/muse interest sourdough --days 90")["expires"]
    assert line("/muse interest Sourdough")["expires"] == expires
    assert line("/muse interest sourdough --days 1")["expires"] == "2026-11-11T10:00:00+08:00"


def test_edit_takes_every_field_of_an_interest_and_an_idea(line):
    line("/muse interest sourdough")
    line("/muse interest rye")
    assert line("/muse edit topic-1 --expires 2026-12-01")["expires"] == "2026-12-01T09:00:00+08:00"
    with pytest.raises(MuseError, match="topic-1 has that title"):
        line("/muse edit topic-2 --title SOURDOUGH")
    line("/muse idea a shed")
    assert line("/muse edit idea-1 --source https://a.example --sources b")["sources"] == ["https://a.example", "b"]
    assert line('/muse edit idea-1 --sources ""')["sources"] == []


@pytest.mark.parametrize("area", ["goals", "interests", "ideas", "reminders", "people", "notes", "drafts"])
def test_every_service_lists_and_updates_alike(muse, area):
    service = getattr(muse, area)
    to = ["Lin"] if area in ("notes", "drafts") else []
    field = "name" if area == "people" else "text" if to or area == "reminders" else "title"
    first, _ = service.add(*to, "one"), service.add(*to, "two")
    assert (len(service.list()), len(service.list(limit=1))) == (2, 1)
    revision = service.update(first.id, **{field: "three"}, expected_revision=first.revision).revision
    with pytest.raises(MuseError, match=f"revision {revision}"):
        service.update(first.id, **{field: "four"}, expected_revision=first.revision)
    assert service.get(first.id).label == "three"
    with pytest.raises(MuseError, match="limit"):
        service.list(limit=-1)


@pytest.mark.parametrize("kind", ["idea", "interest"])
def test_purging_a_promoted_goal_reaches_what_it_was(line, home, clock, kind):
    source = line(f"/muse {kind} zebra")["id"]
    clock.advance(timedelta(1))
    line(f"/muse promote {source}")
    line("/muse forget goal-1 --purge")
    assert [path for path in home.rglob("*") if path.is_file() and b"zebra" in path.read_bytes()] == []
