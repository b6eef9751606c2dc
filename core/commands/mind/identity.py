"""Commands for who a mind is: cores, vows, anchors, desires, feelings and state."""

from typing import Any

from ...companion import Companion
from ...mind.memory.fading import is_lasting
from ...views.mind.identity import (
    identity_page,
)
from ..declaration import Answer, command


@command("mind identity", live=True)
def identity(muse: Companion) -> Answer:
    """Show who the mind is: its cores, vows, anchors, desires and feelings, and the memories that never fade."""
    mind = muse.mind()
    lasting = list(filter(is_lasting, mind.memories.all()))
    state = mind.feelings.state()
    found: dict[str, Any] = {
        "cores": mind.identity.cores(),
        "vows": mind.identity.vows(),
        "anchors": mind.anchors.list(),
        "desires": mind.feelings.desires(),
        "feelings": mind.list_feelings(),
        "memories": mind.with_names(lasting),
    }

    return Answer(found | {"state": state}, page=lambda: identity_page(muse, found, state))
