"""`muse demo`: the dashboard on a throw-away store."""

from tempfile import TemporaryDirectory

from ...core import Companion
from ...core.commands import CommandRequest, parse_line
from ...core.demo import fill_demo
from ..runner import is_interactive, run_and_print


def run(muse: Companion, request: CommandRequest) -> int | None:
    """Open the demo; without a terminal, print its Today. The user's own home is not touched."""
    if is_interactive():
        from ...tui.run import run_demo

        return run_demo(muse)
    with TemporaryDirectory(prefix="muse-demo-") as folder:
        demo = Companion.open(folder, clock=muse.clock)
        fill_demo(demo)
        return run_and_print(demo, parse_line("/muse today" + " --json" * request.json))
