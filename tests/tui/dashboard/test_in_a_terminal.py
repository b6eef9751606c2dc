"""The installed command in a real pseudo-terminal."""

import json
import re
import sys

from tests.conftest import MUSE
from tests.tui.terminal import Terminal

ESC, DAY = "\x1b", 86_400
NOW = 1_794_276_000


def write_nodecode(folder):
    stamps = {"created": "2026-11-01T09:00:00Z", "updated": "2026-11-01T09:00:00Z", "revision": 1}
    article = {"key": "k", "title": "Two kinds of bike", "content": "Ride both.", "why": "you are choosing"}
    state = {
        "version": 1,
        "goals": [{"id": "goal-1", "title": "Find a bike", "status": "active", "deadline": "month-end"} | stamps],
        "feed": [{"id": "feed-2", "sources": ["https://example.org/two"]} | article | stamps],
        "reminders": [
            {"id": "reminder-1", "text": "Book the photo", "due": "2026-11-09T01:00:00Z", "status": "pending"} | stamps
        ],
    }
    quiet = enumerate([("Lin", 34), ("Kai", 61), ("林小满", 23)], 1)
    memory = {
        "version": 1,
        "notes": [{"id": n, "contact": who, "text": "hello", "at": NOW - days * DAY} for n, (who, days) in quiet],
        "drafts": [{"id": 4, "contact": "Lin", "text": "How is Chengdu?", "status": "open", "created": NOW}],
    }
    for name, content in (("muse/state.json", state), ("wechat/memory.json", memory)):
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text(json.dumps(content))


def leave(terminal, screen_word):
    terminal.send(ESC)
    terminal.see_no(screen_word)


def test_someone_who_comes_from_nodecode(shell, tmp_path):
    write_nodecode(tmp_path / "user" / ".nodecode")
    with Terminal([MUSE]) as terminal:
        terminal.see("Welcome", "Import your Nodecode files")
        terminal.send("N")
        terminal.see("Find a bike", "Two kinds of bike", "due 1d ago", "How is Chengdu?", "─ Reminder ─")
        assert re.search(r"Kai +61d.*Lin +34d.*林小满 +23d", terminal.text, re.DOTALL)
        terminal.send("/muse read feed-2\r")
        terminal.see("Ride both.", "example.org/two", "you are choosing", "esc back")
        leave(terminal, "esc back")
        terminal.send("/muse done goal-1\r/wechat\r")
        terminal.see("Brief: Kai", "Who has gone quiet", "The last weeks", "Drafts not sent")
        leave(terminal, "Who has gone quiet")
        terminal.send("q")
        assert terminal.ends() == 0
    assert shell.json("show", "goal-1")["status"] == "done"
    assert shell.json("due") == []


def test_a_whole_day(shell):
    editor = f"{sys.executable} -c \"import sys; open(sys.argv[1], 'a').write(' Edited outside.')\""
    with Terminal([MUSE], (80, 24), EDITOR=editor, COLUMNS="80", LINES="24") as terminal:
        terminal.see("Welcome", "a add")
        terminal.send("aPick a bicycle by month-end\r++")
        terminal.see("Pick a bicycle", "20d ▰▱▱▱▱")
        terminal.send("\x10明天下午三点提醒我交房租\r")
        terminal.see("Wed 15:00")
        terminal.send("4aLin\tis moving to Chengdu in March\r")
        terminal.see("all 1")
        terminal.send("1\x06Chengdu")
        terminal.see("is moving to Chengdu", "esc")
        terminal.send("\r")
        terminal.see("x forget", "esc back")
        leave(terminal, "esc back")
        terminal.send("wHow is the packing?\x0f")
        terminal.see("How is the packing? Edited outside.")
        terminal.send("\r")
        terminal.see("1 not sent")
        terminal.send("x")
        terminal.see("Forgot")
        terminal.send("u")
        terminal.see("Undone", "1 not sent")

        shell("remind", "Water the fern")
        terminal.see("Reminders  1 due", "said · 10:00")
        terminal.send("3gd\x1b[200~/muse idea 小林🌙 [Smile]\r\x1b[201~")
        terminal.see("小林🌙 [Smile]", "1 ahead")
        terminal.resize(120, 40)
        terminal.see("╭─ 交房租")
        terminal.send("?")
        terminal.see("snooze for a day")
        leave(terminal, "snooze for a day")
        terminal.send("q")
        assert terminal.ends() == 0
    assert [draft["text"] for draft in shell.json("wechat", "drafts")] == ["How is the packing? Edited outside."]
    assert [(each["text"], each["due"]) for each in shell.json("reminders")] == [
        ("交房租", "2026-11-11T15:00:00+08:00")
    ]


def test_the_demo_from_the_welcome_in_no_colour(home):
    with Terminal([MUSE], NO_COLOR="1") as terminal:
        terminal.see("Try the demo")
        terminal.send("D")
        terminal.see("unread", "quiet", "▌")
        terminal.send("ax")
        terminal.see("Keep a goal")
        terminal.send("\r")
        terminal.see("Kept goal")
        terminal.send("q")
        terminal.see("Try the demo")
        terminal.send("q")
        assert terminal.ends() == 0
    assert not re.search(r"\x1b\[(?:[\d;]*;)?(?:[34]8;[25];[\d;]*m|[349][0-7](?:;[\d;]*)?m)", terminal.output)
    assert not list(home.glob("*.json"))
