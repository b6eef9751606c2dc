"""Lines typed at full speed, and pasted, into the real program."""

import subprocess
import sys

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


def test_the_first_frame_imports_none_of_the_palette_or_the_screens(muse):
    muse.goals.add("First")
    program = (
        "import sys; from muse.core import Companion; from muse.tui.app import MuseApp\n"
        "app = MuseApp(Companion.open()); app.after_first_frame = lambda: app.exit(list(sys.modules))\n"
        "print(*app.run(headless=True))"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "muse.tui.widgets.page_layout" in loaded
    assert not [name for name in loaded if name.startswith(("muse.tui.palette", "muse.tui.screens", "markdown_it"))]
