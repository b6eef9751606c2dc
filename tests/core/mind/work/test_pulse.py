from datetime import timedelta


def test_the_pulse_names_urgent_tasks_after_a_day_and_idle_projects_after_three(mind, clock):
    mind.tasks.create("Urgent", priority="high")
    mind.tasks.create("Ordinary")
    mind.projects.create("Novel")
    mind.projects.create("Shelved", lifecycle_status="paused")
    for status in ("background", "nagging", "burning"):
        mind.loops.open("A loop", status)
    seen = []
    for hours in (23, 1, 48):
        clock.advance(timedelta(hours=hours))
        seen.append([line.split()[0] for line in mind.pulse().lines()])
    loops = ["loop-3", "loop-2"]
    assert seen == [loops, ["task-1", *loops], ["task-1", *loops, "project-1"]]
