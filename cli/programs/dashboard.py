"""Bare `muse`: the dashboard."""

from ...core import Companion
from ...core.commands import CommandRequest


def run(muse: Companion, request: CommandRequest) -> int | None:
    """Open the dashboard."""
    from ...tui.run import run_dashboard

    return run_dashboard(muse)
