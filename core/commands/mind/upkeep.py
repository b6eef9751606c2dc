"""The command that runs upkeep now."""

from ...companion import Companion
from ...views.mind.upkeep import upkeep_page
from ..declaration import Answer, command


@command("mind upkeep", slow=True)
def upkeep(muse: Companion) -> Answer:
    """Tend every mind now: fade, repair, and propose links, merges and paradoxes.

    It also runs every 15 minutes while the dashboard, `serve` or `watch` is open. It never changes a memory's words.
    """
    from ...mind.upkeep import run_upkeep

    before = {proposal.id for proposal in muse.review.list()}
    done = run_upkeep(muse.store, muse.minds(), force=True)
    passes = done.passes if done else []
    proposed = [proposal for proposal in muse.review.list() if proposal.id not in before]
    value = {"at": done and done.at, "passes": passes, "proposals": proposed}
    return Answer(value, page=lambda: upkeep_page(passes, len(proposed)), ok=not any(each.error for each in passes))
