"""`muse demo`: the dashboard on a throw-away store."""

from tempfile import TemporaryDirectory

from ...core import Companion
from ...core.commands import Request, parse_line
from ...core.demo import fill
from ..answering import answer, is_interactive
from . import dashboard


def run(muse: Companion, request: Request) -> int | None:
    """Open the demo; without a terminal, print its Today. The user's own home is not touched."""
    with TemporaryDirectory(prefix="muse-demo-") as folder:
        demo = Companion.open(folder, clock=muse.clock)
        fill(demo)
        if is_interactive():
            return dashboard.run(demo, request)
        return answer(demo, parse_line("/muse today" + " --json" * request.json))
