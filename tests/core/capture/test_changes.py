"""Plain words that change what is kept, say what was done, or ask about the days ahead. It is Tuesday 10 November."""

from datetime import timedelta

import pytest

from muse.core.capture.offers import offer_lines, offer_readings
from muse.core.commands import run_line


@pytest.fixture
def plans(friends, line):
    line('/todo send Tom the Q1 budget --by thursday --remind "thursday 9am"')
    line("/todo buy stamps")
    line("/remind funeral friday 11am")
    line("/remind team dinner saturday 7pm")
    line("/remind timesheet every friday 4pm")
    line("/goal run a 10k by June")
    line("/remind dentsit 17 nov 3:30pm")
    return friends


def first(muse, words):
    return offer_lines(muse, words)[0][0]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("postpone the budget to friday at 10",
         "Moved · send Tom the Q1 budget · to Fri 13 Nov · reminds Fri 13 Nov 10:00"),
        ("move stamps to monday", "Moved · buy stamps · to Mon 16 Nov"),
        ("funeral is at 10 not 11", "Moved · funeral · to Fri 13 Nov 10:00"),
        ("dinner is at 8 now", "Moved · team dinner · to Sat 14 Nov 20:00"),
        ("Dinner got moved to Sunday.", "Moved · team dinner · to Sun 15 Nov 19:00"),
        ("move dentist to 24 nov same time", "Moved · dentsit · to Tue 24 Nov 15:30"),
        ("push the funeral back an hour", "Moved · funeral · to Fri 13 Nov 12:00"),
        ("no, make it 4", "Moved · dentsit · to Tue 17 Nov 16:00"),
        ("sent the budget", "Done · send Tom the Q1 budget"),
        ("done", "Done · dentsit"),
        ("can we do the funeral on the 16th instead", "Moved · funeral · to Mon 16 Nov 11:00"),
        ("rename dentist to Dr Wu", "Changed reminder-5 · Dr Wu"),
        ("remind me an hour before dinner", "Kept reminder-6 · Sat 14 Nov 18:00 · team dinner (Sat 14 Nov 19:00)"),
        ("remind me the night before", "Kept reminder-6 · Mon 16 Nov 19:00 · dentsit (Tue 17 Nov 15:30)"),
        ("don't need the stamps anymore", "Cancelled · buy stamps"),
        ("no timesheet this week", "Dismissed · timesheet · next Fri 20 Nov 16:00"),
        ("feeling wiped out today", "Kept memory-1 · feeling wiped out today"),
        ("move the funeral up a day", "Moved · funeral · to Thu 12 Nov 11:00"),
        ("move dinner an hour earlier", "Moved · team dinner · to Sat 14 Nov 18:00"),
        ("dinner -> sunday", "Moved · team dinner · to Sun 15 Nov 19:00"),
        ("remind me again tomorrow", "Moved · dentsit · to Wed 11 Nov 15:30"),
        ("the budget is sent", "Done · send Tom the Q1 budget"),
        ("I cancelled the dinner", "Dismissed · team dinner"),
        ("give up on the 10k", "Cancelled · run a 10k"),
        ("stamps done", "Done · buy stamps"),
        ("dinner's cancelled", "Dismissed · team dinner"),
        ("skip timesheet this week", "Dismissed · timesheet · next Fri 20 Nov 16:00"),
        ("skip the next two timesheets", "Changed reminder-4 · timesheet · Fri 27 Nov 16:00"),
        ("pause timesheet until december", "Changed reminder-4 · timesheet · Fri 4 Dec 16:00"),
        ("delete that", "Undone · remind reminder-5 dentsit"),
        ("ran 2.5 mi", "Logged log-1 · run a 10k · ran 2.5 mi"),
        ("parked level 4 green", "Kept memory-1 · parked level 4 green"),
        ("new place lockbox 4471, buzzer says 3N", "Kept memory-1 · new place lockbox 4471, buzzer says 3N"),
    ],
)  # fmt: skip
def test_words_act_on_what_they_name(plans, words, said):
    offer = first(plans, words)
    assert (run_line(plans, offer.line).say, offer.doubt) == (said, None)


@pytest.mark.parametrize(
    "words",
    [
        "move the stamps to the drawer",
        "move the sofa to the hall",
        "dried mango",
        "budget not sent",
        "paid Visa, call them",
    ],
)
def test_words_that_only_look_so_change_nothing(plans, words):
    assert first(plans, words).kind == "todo"


@pytest.mark.parametrize(
    "words", ["cancel the dinner", "timesheet is cancelled", "timesheet done", "oops that was 100"]
)
def test_what_may_not_be_meant_is_in_doubt(plans, words):
    assert first(plans, words).doubt


def test_words_that_fit_two_plans_offer_both(plans, line):
    line("/remind dinner at Mum's sunday 6pm")
    one, two, *_ = offer_readings(plans, "move dinner to monday")
    assert (one.kind, two.kind, one.doubt) == ("change", "change", "“dinner” fits 2 things that you keep.")


def test_a_pasted_list_only_adds(plans):
    assert {offers[0].kind for offers in offer_lines(plans, "stamps done\ndelete that")} <= {"todo", "interest"}


@pytest.mark.parametrize(
    ("words", "command"),
    [
        ("what's on this week?", "/agenda"),
        ("what do I have tomorrow", "/agenda 2"),
        ("am I free saturday?", "/agenda 5"),
        ("when is the funeral", "/muse show reminder-2"),
        ("list my todos", "/todos"),
        ("what's due today", "/today"),
        ("what did I miss", "/catch-up"),
        ("whose birthday is coming up", "/wechat upcoming"),
        ("what can't Priya eat", "/wechat brief Priya Nair"),
    ],
)
def test_a_question_opens_the_page_that_answers_it(plans, words, command):
    assert first(plans, words).line == command
    assert run_line(plans, command).page()


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        ("the surgery is April 7, be there 6:15am", "the surgery is April 7, be there"),
        ("clocks go back tonight, fix the stove", "clocks go back, fix the stove"),
        ("Portugal Mar 25 - Apr 3", "Portugal Mar 25 - Apr 3"),
        ("remind me tomorrow to call the bank", "09:00 · call the bank"),
        ("write to Sam to thank him for the truck", "Sam Okafor · Thank you for the truck"),
    ],
)
def test_what_is_kept_still_reads_as_a_sentence(friends, words, ending):
    assert first(friends, words).preview.endswith(ending)


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("lunch w Priya - she's interviewing in Denver on the 16th", "Plan of Priya Nair"),
        ("long walk with Dana. It was a hard week", "Note about Dana Weiss"),
        ("met downstairs neighbor Tomás, nurse, works nights", "Note about Tomás (someone new)"),
        ("housewarming sometime in january?", "Idea"),
    ],
)
def test_news_and_musings_are_no_reminders(friends, words, label):
    assert first(friends, words).label == label


@pytest.mark.parametrize("words", ["did I buy stamps", "stamps done?", "funeral is at 10 now?"])
def test_a_question_changes_nothing(plans, words):
    assert "change" not in [offer.kind for offer in offer_readings(plans, words)]


def test_a_part_of_a_list_is_not_ticked_unasked(muse, line):
    line("/todo buy stamps and envelopes")
    assert "only a part" in first(muse, "bought stamps").doubt


def test_a_reply_to_a_reminder_means_that_reminder(plans, clock):
    clock.advance(timedelta(days=3, hours=1))
    assert first(plans, "snooze for an hour").line == "/muse reschedule reminder-2 2026-11-13T12:00+08:00"
    clock.advance(timedelta(hours=2))
    assert first(plans, "done").doubt == "“That” fits 2 things that you keep."


def test_a_card_named_in_everyday_words_is_not_found_in_them(muse):
    muse.people.add("DO NOT ANSWER")
    assert not [offer for offer in offer_readings(muse, "do the dishes tomorrow") if offer.kind == "note"]


def test_a_repeat_takes_a_new_rule_and_keeps_its_hour(plans):
    moved = run_line(plans, first(plans, "move timesheet to thursdays").line).value
    assert plans.clock.now().replace(day=12, hour=16) == moved.due
    assert "Thursday" in moved.every


def test_the_night_before_is_that_of_the_plan_just_noted(friends, clock):
    run_line(friends, first(friends, "Priya is interviewing on the 16th").line)
    offer = first(friends, "wish her luck the night before")
    assert offer.preview == "Reminder · Sun 15 Nov 19:00 · wish her luck (Priya Nair, Mon 16 Nov)"
    clock.advance(timedelta(hours=2))
    assert first(friends, "wish her luck the night before").doubt


@pytest.mark.parametrize(
    ("kept", "words"),
    [
        ("move the car", "move the car in 45 min"),
        ("wash the car seats", "move the car in 45 min"),
        ("get the passport photos done", "get the passport photos done"),
        ("把图书馆的书还了", "下周三之前把图书馆的书还了"),
    ],
)
def test_an_errand_that_reads_like_a_change_is_kept_as_a_new_one(muse, kept, words):
    muse.todos.add(kept)
    assert first(muse, words).kind in ("todo", "reminder")
