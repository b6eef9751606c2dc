"""The weekly review, and the report's counts of what was finished."""

from datetime import timedelta


def stalled(line):
    return [each["title"] for each in line("weekly")["stalled"]]


def test_what_was_done_is_counted_and_what_was_dropped_is_not(muse, clock, line):
    muse.todos.done(muse.todos.add("Too long ago").id)
    muse.reminders.add("Vitamins", every="every day at 8am")
    clock.advance(timedelta(6))
    for how in ("done", "dismissed", "done"):
        clock.advance(timedelta(1))
        muse.reminders.resolve("reminder-1", how)
    muse.goals.done(muse.goals.add("Run 5 km").id)
    muse.todos.done(muse.todos.add("Milk").id)
    muse.todos.cancel(muse.todos.add("Bread").id)
    muse.reminders.resolve(muse.reminders.add("Dentist").id)
    muse.reminders.resolve(muse.reminders.add("Gym").id, "dismissed")
    finished = line("weekly")["finished"]
    assert [each["title"] for each in finished["items"]] == ["Run 5 km", "Milk", "Dentist", "Vitamins"]
    assert (finished["goals"], finished["todos"], finished["reminders"]) == (1, 1, 3)
    report = line("wechat report")
    assert (report["todos_done"], report["reminders_done"]) == (2, 3)


def test_a_step_or_a_log_line_moves_a_goal_and_being_said_does_not_move_a_reminder(muse, clock, line):
    for title in ("Still", "Ticked", "Logged"):
        muse.goals.add(title)
    step = muse.todos.add("A step", goal="Ticked")
    muse.todos.add("Loose")
    muse.todos.add("Planned", deadline="2027-01-01")
    muse.reminders.add("Overdue", due="tomorrow")
    clock.advance(timedelta(6))
    assert stalled(line) == []
    clock.advance(timedelta(3))
    muse.todos.done(step.id)
    muse.goals.log("Logged", "began")
    muse.reminders.say()
    assert stalled(line) == ["Still", "Loose", "Overdue"]


def test_what_is_kept_stays_out_for_a_week(muse, clock, line):
    kept = [muse.goals.add("Goal"), muse.todos.add("To-do"), muse.reminders.add("Reminder")]
    clock.advance(timedelta(8))
    for each in kept:
        line(f"weekly --keep {each.id}")
    assert stalled(line) == []
    muse.undo()
    assert stalled(line) == ["Reminder"]
    clock.advance(timedelta(7))
    assert len(stalled(line)) == 3


def test_next_week_starts_tomorrow(muse, line):
    for day in (10, 11, 17, 18):
        muse.todos.add(f"The {day}th", deadline=f"2026-11-{day}")
    assert [each["title"] for each in line("weekly")["next_week"]] == ["The 11th", "The 17th"]
