"""Lines typed at full speed, and pasted, into the real program."""

from ...conftest import MUSE
from ..terminal import Terminal


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def test_fast_and_pasted_lines_run_exactly(muse):
    muse.goals.add("First")
    with Terminal([MUSE], (80, 24)) as terminal:
        terminal.see("First")
        terminal.send("/muse goal quickx\x7f 明天下午三点见 [x]\r/muse done goal-1\r")
        terminal.send(pasted("/muse goal pasted whole\r"))
        terminal.send("/" + pasted("/muse goal pasted after the slash") + "\r")
        terminal.send("／muse goal 全角\r")
        terminal.see("Kept goal-5")
        terminal.send("q")
        assert terminal.ends() == 0
    assert {goal.title: goal.status for goal in muse.goals.list(all=True)} == {
        "First": "done",
        "quick 明天下午三点见 [x]": "active",
        "pasted whole": "active",
        "pasted after the slash": "active",
        "全角": "active",
    }
