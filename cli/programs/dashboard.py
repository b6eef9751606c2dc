"""Bare `muse`: the dashboard."""

from ...core import Companion
from ...core.commands import Request


def run(muse: Companion, request: Request) -> int | None:
    """Open the dashboard."""
    from ...tui.run import run_dashboard

    return run_dashboard(muse)
