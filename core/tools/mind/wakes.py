"""The tools for waking: the briefing and the wake log."""

from ...companion import Companion
from ...mind.wakes.wake_log import list_wake_logs, log_wake
from ...overview.mind_briefing import Depth, build_briefing
from ..declaration import Result, Tool, tool
from .arguments import Limit, Strings

WAKE_LOG = Tool("mind_wake_log", "Your own account of each wake.", "mind")


@tool("mind_wake", "mind")
def wake(muse: Companion, depth: Depth = "quick") -> Result:
    """Begin here: who you are, then loops, iron and recent memories, unread letters, tasks, and the user's day.
    `orientation` lists fewer, and adds feelings and desires; `full` lists more, and also runs decay."""
    return Result(build_briefing(muse.mind(), muse.today, depth), omit_from_text=("updated", "revision"))


@WAKE_LOG.action("log")
def log(muse: Companion, summary: str, actions: Strings = (), mood: str = "") -> Result:
    """Write what a wake did."""
    return Result(log_wake(muse.mind(), summary, actions, mood))


@WAKE_LOG.action("read", "reads")
def read(muse: Companion, limit: Limit = 10) -> Result:
    """List the latest."""
    return Result(list_wake_logs(muse.mind())[:limit])
