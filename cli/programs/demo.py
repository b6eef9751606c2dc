"""`muse demo`: the dashboard on a throw-away store."""

from tempfile import TemporaryDirectory

from ...core import Companion
from ...core.commands import Request, parse_line
from ...core.demo import fill
from ..answering import answer, is_interactive


def run(muse: Companion, request: Request) -> int | None:
    """Open the demo; without a terminal, print its Today. The user's own home is not touched."""
    if is_interactive():
        from ...tui.run import run_demo

        return run_demo(muse)
    with TemporaryDirectory(prefix="muse-demo-") as folder:
        demo = Companion.open(folder, clock=muse.clock)
        fill(demo)
        return answer(demo, parse_line("/muse today" + " --json" * request.json))
