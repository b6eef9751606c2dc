"""`muse_batch`: several writes as one change."""

from typing import Annotated

import msgspec

from ... import limits
from ...companion import Companion
from ...errors import MuseError, UsageError
from ...text.wording import format_count
from .. import everyday
from ..access import require_area
from ..declaration import Result, tool
from ..parsing import parse_call
from ..schema import JsonText


class BatchCall(msgspec.Struct):
    """One call of a batch."""

    tool: str
    arguments: Annotated[JsonText, "its arguments, as JSON"]


@tool("muse_batch", ("plans", "feed", "people"), "destroys")
def batch(muse: Companion, calls: list[BatchCall]) -> Result:
    """Make several muse_ and wechat_ writes as one change: all are kept or none, and one undo takes them back.
    A later call can name an earlier one's goal by its title."""
    limits.check_number(len(calls), "the number of calls", 1, limits.BATCH_CALLS)
    results: list[Result] = []
    with muse.store.change("keep", format_count(len(calls), "change")):
        for number, each in enumerate(calls, 1):
            try:
                results.append(_run_write(muse, each.tool, each.arguments))
            except MuseError as error:
                raise error.with_context(f"Nothing was kept. Call {number} of {len(calls)} was refused:") from None
    omitted = tuple(name for each in results for name in each.omit_from_text)
    say = " ".join(f"({number}) {each.say or 'Done.'}" for number, each in enumerate(results, 1))
    return Result([muse.to_json(each.value) for each in results], say, omitted)


def _run_write(muse: Companion, name: str, arguments: str) -> Result:
    declared = everyday.find_tool(name, muse.settings.server.areas)
    request = parse_call(declared, arguments)
    require_area(muse, *request.action.areas)
    # A mind's tools log consent outside history, and reads use the search index: neither can be taken back.
    if declared.area == "mind" or declared.name == batch.name or request.action.effect == "reads":
        raise UsageError(f"A batch holds only muse_ and wechat_ calls that write. Call {declared.name} by itself.")
    return request.run(muse)
