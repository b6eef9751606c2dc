"""The open dashboard shows each step of a delegation that other processes carry out."""

import json
import re
import sys

from tests.core.tools.mind.test_agent_runs import COMPLETES


async def test_each_step_of_a_delegated_task_appears_on_the_mind_screen(dashboard, muse, shell):
    muse.configure("tenants", "scout")
    muse.configure("mind.command", json.dumps([sys.executable, "-c", COMPLETES]))
    async with dashboard(muse) as ui:
        await ui.press("m", "4")
        dual = {"action": "create_dual", "title": "Count the herons", "assigned_tenant": "scout"}
        shell("call", "mind_task", json.dumps(dual))
        await ui.until(lambda: any("blocked" in line and "Review: Count the herons" in line for line in ui.lines))
        shell("mind", "run", "--mind", "scout")
        await ui.until(lambda: re.search("open +Review: Count the herons", ui.text))  # the detail says “open” too
        # The run is several commits, and the dashboard may have seen only the first of them so far.
        await ui.until(lambda: "blocked" not in ui.text)
        await ui.press("5")
        await ui.until(lambda: all(words in ui.text for words in ("handoff", "Counted by scout")))
        await ui.press("M", "8")
        await ui.until(lambda: all(words in ui.text for words in ("succeeded", "Walked the marsh at dawn.")))
        await ui.press("6")
        await ui.until(lambda: any("candidate" in line and "Count the herons" in line for line in ui.lines))
