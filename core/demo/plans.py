"""The demo's goals, to-dos, interests, ideas and reminders."""

from datetime import datetime, time, timedelta

from ..companion import Companion
from .backdating import days_ago

# Title, days since it was kept, days to its deadline, progress, criteria, tag.
_ACTIVE = (
    ("Pick a cargo bike", 12, 20, None, "One is paid for and parked downstairs", "home"),
    ("Send Priya the chapter draft", 30, -2, 80, "Chapter 4 is in her inbox", "writing"),
    ("给妈妈约好体检", 6, 5, 20, "医院和时间都定下来", "家人"),
    ("Run the river half marathon", 70, 96, 40, "Finish, in any time", "health"),
    ("读完《夜航船》", 45, None, 35, "", "读书"),
)
# Title, days since it was closed, how it went.
_DONE = (
    ("Run 10 km", 23, "58 minutes, in the rain"),
    ("Mend the balcony door", 9, "It needed one hinge"),
    ("整理去年的照片", 16, "留下三百张"),
)
# The steps toward the cargo bike that are done, and days since.
_TICKED = (("Measure the lift", 11), ("List three models", 8), ("Ask Kai about his longtail", 4))


def fill_plans(muse: Companion) -> None:
    """Add the plans."""
    today = muse.clock.today()

    def at(days: int, hour: int, minute: int = 0) -> datetime:
        return datetime.combine(today + timedelta(days), time(hour, minute), muse.clock.zone)

    for title, age, days, progress, criteria, tag in _ACTIVE:
        with days_ago(muse, age):
            deadline = None if days is None else today + timedelta(days)
            goal = muse.goals.add(title, deadline=deadline, criteria=criteria, tags=[tag])
            muse.goals.update(goal.id, progress=progress)
    muse.goals.update("cargo bike", description="It has to fit in the lift, and carry Noor and a week's shopping.")
    for text, age in _TICKED:
        with days_ago(muse, age):
            muse.todos.done(muse.todos.add(text, goal="cargo bike").id)
    with days_ago(muse, 4):
        muse.goals.log("cargo bike", "The lift takes 2.1 m, which rules out the box bikes.")
    for title, age, note in _DONE:
        with days_ago(muse, age + 30):
            goal = muse.goals.add(title)
        with days_ago(muse, age):
            muse.goals.done(goal.id, note)
    with days_ago(muse, 5):
        muse.interests.add("cargo bikes", why="came up three times this week")
        muse.ideas.add("Rent a longtail for a weekend", why="cheaper than the wrong purchase", goal="cargo bike")
    with days_ago(muse, 2):
        muse.interests.add("阳台种菜", why="想试试小番茄")
    with days_ago(muse, 1):
        muse.reminders.add("Water the fern", due=muse.clock.now() - timedelta(hours=1))
        muse.reminders.say()
    muse.reminders.add("Renew the passport", due=muse.clock.now() - timedelta(minutes=20))
    muse.reminders.add("Test ride at Spoke & Wheel", due=at(1, 17, 30), goal="cargo bike")
    muse.reminders.add("交房租", due=at(4, 9), every="monthly")
    muse.reminders.add("Call Grandad", every="every sunday at 18:00")
    muse.reminders.add("Return the library books", due=at(10, 9))
    muse.todos.add("Order it", goal="cargo bike")
    muse.todos.add("买猫粮")
    muse.reminders.resolve(muse.reminders.add("Run", every="3 times a week at 7am").id)
