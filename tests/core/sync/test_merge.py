"""What becomes of changes that two machines made while apart."""

from datetime import timedelta

import pytest

from muse.core import MuseError

from .machines import settle


def share(a, b, *lines):
    made = [a(line) for line in lines]
    settle(a, b)
    return made


def test_ids_made_offline_at_the_same_time_differ_and_never_change(a, b):
    made = {
        home(f"goal Goal {home.home.name}{n}")["id"]: f"Goal {home.home.name}{n}" for n in (1, 2) for home in (a, b)
    }
    settle(a, b)
    assert {goal["id"]: goal["title"] for goal in b("goals")} == made
    assert sorted(made) == ["goal-1", "goal-11", "goal-12", "goal-2"]
    assert a("goal Next")["id"] == "goal-21"


def test_edits_to_different_fields_both_survive_and_sets_honour_removals(a, b):
    share(a, b, "goal Roof --tag house --tag old")
    a.muse.goals.update("goal-1", title="Mend the roof", tags=["house", "urgent"])
    b.muse.goals.update("goal-1", note="Ask Sam", tags=["house", "old", "winter"])
    b("done goal-1")
    settle(a, b)
    goal = a("show goal-1")
    assert (goal["title"], goal["note"], goal["status"]) == ("Mend the roof", "Ask Sam", "done")
    assert set(goal["tags"]) == {"house", "urgent", "winter"} and a.list_conflicts() == []


@pytest.mark.parametrize("days_off", [-4000, 4000])
def test_of_two_wordings_one_stands_and_the_other_waits_in_review_whatever_the_clocks_say(a, b, days_off):
    share(a, b, "goal Roof")
    b.clock.advance(timedelta(days=days_off))
    a("edit goal-1 --title Tile the roof")
    b("edit goal-1 --title 修屋顶")
    a.sync()
    assert b.sync()["conflicts"] == 1
    settle(a, b)
    [conflict] = a.list_conflicts()
    assert a("show goal-1")["title"] == "Tile the roof" and "修屋顶" in conflict["title"]
    a.muse.review.accept(conflict["id"], text="Tile the roof 修屋顶")
    settle(a, b)
    assert b("show goal-1")["title"] == "Tile the roof 修屋顶" and b.list_conflicts() == []


def test_two_deadlines_and_two_article_texts_go_to_review_too(a, b):
    a.muse.feed.add("Essay", "first draft")
    share(a, b, "goal Roof")
    for home, day in ((a, "2026-12-01"), (b, "2026-12-02")):
        home(f"edit goal-1 --deadline {day}")
        home.muse.feed.update("feed-1", content=f"draft of {day}")
    settle(a, b)
    assert b.muse.feed.get("feed-1").content == "draft of 2026-12-01"
    for conflict in a.list_conflicts():
        a(f"accept {conflict['id']}")
    settle(a, b)
    assert (b("show goal-1")["deadline"], b("show feed-1")["content"]) == ("2026-12-02", "draft of 2026-12-02")


@pytest.mark.parametrize("first", [0, 1])
def test_an_edit_that_meets_a_deletion_waits_in_review_and_the_record_stays_forgotten(a, b, first):
    a.muse.feed.add("Essay", "text")
    share(a, b, "goal Roof", "remind Water plants --every day", "idea Untouched")
    for reference in ("goal-1", "reminder-1", "feed-1"):
        a(f"forget {reference}")
    b("edit goal-1 --note Slate is cheaper")
    b.muse.feed.update("feed-1", content="my own text")
    b.clock.advance(timedelta(days=3))
    assert b("due")  # being said is no edit
    (a, b)[first].sync()
    settle(a, b)
    assert b("goals") == b("reminders") == [] and len(b.list_conflicts()) == 2
    for conflict in b.list_conflicts():
        a(f"accept {conflict['id']}")
    settle(a, b)
    assert (b("show goal-1")["note"], b("show feed-1")["content"]) == ("Slate is cheaper", "my own text")


@pytest.mark.parametrize("first", [0, 1])
def test_what_is_added_to_a_forgotten_record_waits_in_review_with_it(a, b, first):
    a.muse.notes.add("Sam", "old note")
    a.muse.people.add("Mia")
    share(a, b, "goal Roof")
    a.muse.forget("person-1")
    a("forget goal-1")
    b.muse.notes.add("Sam", "new note")
    b.muse.notes.add("Sam", "lunch with both", others=["Mia"])
    b.muse.gifts.add("Sam", "a kite", kind="idea")
    b("todo Buy slate --goal goal-1")
    b("log goal-1 Measured it")
    (a, b)[first].sync()
    settle(a, b)
    assert [person.name for person in a.muse.people.list()] == ["Mia"] and a("doctor")["ok"]
    assert [note.text for note in a.muse.notes.list("Mia")] == ["lunch with both"]
    conflicts = a.list_conflicts()
    assert len(conflicts) == 4
    for conflict in conflicts:
        a(f"accept {conflict['id']}")
    settle(a, b)
    assert [note.text for note in b.muse.notes.list("Sam")] == ["new note"]
    assert b("show goal-1")["next_step"] == "Buy slate" and b("doctor")["ok"]


def test_one_person_noted_on_both_sides_is_one_person_under_either_id(a, b):
    for home, name, company in ((a, "王伟", "Acme"), (b, "王偉", "Globex")):
        home.muse.notes.add(name, f"works at {company}")
        home.muse.people.update(name, call=company, tags=[company])
        home.muse.people.add("Mia")
        home.muse.relations.add("Mia", "daughter", name)
        home.muse.dates.add(name, "wedding", "2020-05-01")
        home.muse.mind().observe(f"Met at {company}", about=name)
    settle(a, b)
    person = a.muse.people.get("person-2")
    assert len(a.muse.people) == 2 and person.id == "person-1" and set(person.tags) == {"Acme", "Globex"}
    brief = a.muse.people.brief("王伟")
    assert (len(a.muse.notes.list("王伟")), len(brief.relations), len(brief.dates)) == (2, 1, 1)
    assert {memory.entity for memory in a.muse.mind().memories.table.all()} == {"person-1"}
    assert ["Globex" in each["title"] for each in a.list_conflicts()] == [True]


def test_notes_and_edits_follow_a_merge_on_the_other_side_and_crossed_merges_leave_one_person(a, b):
    for name in ("Sam", "Samuel", "Kit", "Kitty"):
        a.muse.notes.add(name, f"about {name}")
    settle(a, b)
    a.muse.people.merge("Sam", "Samuel")
    b.muse.notes.add("Sam", "written meanwhile")
    b.muse.people.update("Sam", call="Sammy")
    a.muse.people.merge("Kit", "Kitty")
    b.muse.people.merge("Kitty", "Kit")
    b.muse.people.update("Kit", call="K")
    settle(a, b)
    assert len(a.muse.people) == 2 and a("doctor")["ok"]
    assert (len(a.muse.notes.list("Samuel")), len(a.muse.notes.list("Kit"))) == (3, 2)
    assert [a.muse.people.get(name).call for name in ("Samuel", "Kit")] == ["Sammy", "K"] and a.list_conflicts() == []


def test_no_word_is_lost_along_a_chain_of_merges_that_ends_in_a_person_made_twice(a, b):
    for name in ("Wei", "Sam"):
        a.muse.people.add(name)
    settle(a, b)
    a.muse.people.merge("Wei", "Sam")
    for home in (a, b):
        home.muse.people.add("Mia")
        home.muse.people.update("Mia", call=f"Mia of {home.home.name}")
    b.muse.people.merge("Sam", "Mia")
    b.muse.people.update("Wei", call="Teacher")
    settle(a, b)
    assert [person.call for person in a.muse.people.list()] == ["Mia of a"]
    assert {each["arguments"]["text"] for each in a.list_conflicts()} == {"Mia of b", "Teacher"}


def test_an_interest_an_article_and_the_brief_made_twice_become_one_and_a_dismissal_holds(a, b):
    for home in (a, b):
        topic = home("interest Sourdough")
        home.muse.feed.add("Starter", "same text", topic_id=topic["id"])
        home.muse.feed.add("Dull", "dull text")
        home.muse.feed.set_brief(f"brief of {home.home.name}")
    a.muse.feed.dismiss("Dull")
    settle(a, b)
    assert len(b.muse.interests.list()) == 1
    assert [(each.title, each.topic_id) for each in b.muse.feed.list()] == [("Starter", "topic-1")]
    assert b.muse.feed.brief() == "brief of a" and "brief of b" in str(b.list_conflicts())


def test_one_list_imported_on_both_sides_adds_each_to_do_once(a, b, tmp_path):
    (tmp_path / "todo.txt").write_text("(A) Renew the passport due:2026-12-01\nBuy slate +roof\n")
    for home in (a, b):
        home(f"import {tmp_path}/todo.txt")
    imported = a.read_records().keys()
    settle(a, b)
    assert b.read_records().keys() == imported


def test_a_repeat_done_on_both_sides_moves_on_once(a, b):
    share(a, b, "remind Stretch --every 'day at 9:00'")
    for home in (a, b):
        home.clock.advance(timedelta(days=1, minutes=len(home("reminders"))))
        home("done reminder-1")
    settle(a, b)
    [reminder] = a("reminders")
    assert reminder["due"].startswith("2026-11-12T09:00") and len(reminder["turns"]) == 1
    assert a.list_conflicts() == []


@pytest.mark.parametrize("first", [0, 1])
def test_what_the_user_did_to_a_reminder_beats_its_being_said(a, b, first):
    share(a, b, "remind Call in 1 hour", "remind Post in 1 hour", "remind Pills --every 'day at 10:30'")
    a("snooze reminder-1 friday 9am")
    a("done reminder-11")
    a("edit reminder-21 --every week")
    b.clock.advance(timedelta(days=2))
    assert len(b("due")) == 3
    (a, b)[first].sync()
    settle(a, b)
    assert [b(f"show reminder-{n}")["status"] for n in (1, 11)] == ["pending", "resolved"]
    assert "week" in b("show reminder-21")["every"] and a.list_conflicts() == []


def test_history_and_settings_stay_local_and_undo_works_after_a_sync(a, b):
    a("config quiet_days 30")
    share(a, b, "goal Roof", "edit goal-1 --title Tile it")
    b("edit goal-1 --note From b")
    settle(a, b)
    assert len(b("history")) == 1 and b.muse.settings.wechat.quiet_days == 21
    share(a, b, "undo")
    assert (b("show goal-1")["title"], b("show goal-1")["note"]) == ("Roof", "From b")
    share(a, b, "forget goal-1")
    assert b("goals") == []
    share(a, b, "undo")
    assert b("show goal-1")["note"] == "From b"


def test_a_form_opened_before_a_merge_sees_that_the_record_changed(a, b):
    share(a, b, "goal Roof")
    a("edit goal-1 --title Theirs")
    opened = b("edit goal-1 --title Ours")
    settle(a, b)
    with pytest.raises(MuseError):
        b.muse.goals.update("goal-1", title="Stale", expected_revision=opened["revision"])


def test_an_agent_sees_no_conflict(a, b):
    share(a, b, "goal Roof")
    a("edit goal-1 --title One")
    b("edit goal-1 --title Two")
    settle(a, b)
    with a.muse.acting_as("agent"):
        assert a.muse.mind().proposals.visible(None) == []


@pytest.mark.parametrize("purger_first", [True, False])
def test_an_older_to_do_that_was_moved_to_a_purged_goal_stays(a, b, purger_first):
    share(a, b, "goal Bicycle", "todo Buy a pump")
    a("forget goal-1 --purge")
    b("edit todo-1 --goal goal-1")
    settle(*((a, b) if purger_first else (b, a)))
    assert [(todo["text"], todo["goal_id"]) for todo in a("todos")] == [("Buy a pump", None)]


def test_nobody_becomes_their_own_relative_by_a_merge_on_the_other_side(a, b):
    share(a, b, "/wechat note Lin likes tea", "/wechat note Bo likes jazz")
    a("/wechat merge Lin Bo")
    b("/wechat relate Lin --is sister --of Bo")
    settle(a, b)
    assert not [name for _, name, _ in a.read_records() if name == "ties"]


def test_an_edit_that_met_a_deletion_can_be_accepted_after_the_deletion_was_undone(a, b):
    share(a, b, "goal Bicycle")
    a("forget goal-1")
    b("edit goal-1 --title Red bicycle --description With a bell")
    settle(a, b)
    share(a, b, "undo", "accept --all")
    assert (b("show goal-1")["title"], b("show goal-1")["description"]) == ("Bicycle", "With a bell")
    assert [each["arguments"]["text"] for each in b.list_conflicts()] == ["Red bicycle"]


def test_adding_a_person_can_be_undone_though_another_machine_added_them_too(a, b):
    a("/wechat note Lin likes tea")
    note = b("/wechat note Lin likes jazz")
    settle(a, b)
    b(f"forget #{note['id']}")
    settle(b, a)
    share(a, b, "undo")
    assert b.read_records() == {}


def test_one_amount_in_two_currencies_is_a_conflict_that_names_them(a, b):
    share(a, b, "/wechat gift Lin for the flight --kind lent --amount 300")
    a("edit gift-1 --amount $400")
    b("edit gift-1 --amount €400")
    settle(a, b)
    assert [each["title"] for each in a.list_conflicts()] == ["Change the amount of gift-1 to “400” (€)"]
    share(a, b, "accept --all")
    assert b("show gift-1")["currency"] == "€"


def test_an_article_that_is_brought_back_is_no_longer_dismissed(a, b):
    share(a, b, "article Tiles --content Clay lasts")
    a("edit feed-1 --content Slate lasts longer")
    b("dismiss feed-1")
    settle(a, b)
    share(a, b, "accept --all")
    assert b("show feed-1")["content"] == "Slate lasts longer"
    assert not [name for _, name, _ in b.read_records() if name == "dismissals"]
