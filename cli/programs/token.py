"""`muse token`: the bearer token of `muse serve`."""

from ...core import Companion
from ...core.commands import CommandRequest
from ...server.mcp.tokens import TokenStore
from ..runner import print_json


def run(muse: Companion, request: CommandRequest) -> None:
    """Print the owner's token, or that of the mind named with `--mind`."""
    mind = muse.mind_name if request.mind else None
    token = TokenStore(muse.home).issue(mind, renew=request.arguments.get("new", False))
    return print_json({"token": token, "mind": mind}) if request.json else print(token)
