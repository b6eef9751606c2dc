"""The command that runs upkeep now."""

from ...companion import Companion
from ...text.wording import dot_join, format_count
from ...views.page import Page, Row, Rows, Span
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
    failed, several = sum(bool(each.error) for each in passes), len({each.mind for each in passes}) > 1
    rows = [
        Row(
            [
                dot_join(several and each.mind, each.name),
                Span(each.error, "bad") if each.error else str(each.count),
            ]
        )
        for each in passes
        if each.error or each.count
    ]
    empty = (
        f"Nothing was left for {format_count(len(passes), 'pass', 'passes')} to do."
        if passes
        else "No mind holds anything yet."
    )
    summary = dot_join(f"{format_count(len(proposed), 'new proposal')} in review", failed and f"{failed} failed")
    page = Page("Upkeep", [Rows(rows, ("Pass", "Found"), empty)], summary)
    return Answer({"at": done and done.at, "passes": passes, "proposals": proposed}, page=lambda: page, ok=not failed)
