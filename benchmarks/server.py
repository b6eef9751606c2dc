"""Tool calls through the SDK's client to a running server at the heavy size, over both transports.

python -m benchmarks.server [SIZE]
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from mcp import Client

from tests.server.mcp.clients import TOKEN, ask, over_http, over_stdio, serving

from .stores import build, environment
from .terminal import MUSE

ROUNDS = 31  # the calls take turns, so that a busy moment falls on a few runs of each and not on all of one
Call = tuple[str, dict[str, object]]


def manage_call(action: str, **data: object) -> Call:
    return "muse_manage", {"action": action, "data": data}


READS: dict[str, Call] = {
    "context goals": manage_call("context", section="goals"),
    "context reminders": manage_call("context", section="reminders"),
    "status": manage_call("status"),
    "feed_list": manage_call("feed_list"),
    "feed_list, a query": manage_call("feed_list", query="Piece1234"),
    "feed_list, no match": manage_call("feed_list", query="nowhere"),
    "content_read": manage_call("content_read", id="feed-40"),
    "wechat_brief": ("wechat_brief", {"contact": "person-7"}),
    "wechat_search": ("wechat_search", {"query": "harbour violin"}),
    "wechat_followups": ("wechat_followups", {}),
    "wechat_report": ("wechat_report", {}),
}
WRITES: dict[str, Callable[[], Call]] = {
    "goal_create": lambda: manage_call("goal_create", title="Mend the gate"),
    "feed_add": lambda: manage_call("feed_add", title=f"Piece {time.time_ns()}", content="word " * 800),
    "wechat_note": lambda: ("wechat_note", {"contact": "person-7", "text": "likes walnuts"}),
    "wechat_touch": lambda: ("wechat_touch", {"contact": "person-8", "at": f"-{time.time_ns() % 900}d"}),
}
# The shell's write, and the first call after it.
AFTER = {
    "context goals": ["goal", "From the shell"],
    "feed_list": ["brief", "--set"],
    "wechat_brief": ["wechat", "note", "Visitor", "from the shell"],
    "wechat_followups": ["wechat", "note", "Visitor", "from the shell"],
    "wechat_search": ["wechat", "note", "Visitor", "from the shell"],
    "wechat_note": ["wechat", "note", "Visitor", "from the shell"],
}


async def time_call(client: Client, call: Call) -> float:
    started = time.perf_counter()
    await ask(client, call[0], **call[1])
    return (time.perf_counter() - started) * 1000


async def time_after_write(client: Client, name: str) -> float:
    subprocess.run([MUSE, *AFTER[name], str(time.time_ns())], check=True, capture_output=True)
    return await time_call(client, READS.get(name) or WRITES[name]())


async def measure(client: Client) -> bool:
    """Print each median beside its target, and say whether all are met."""
    for call in READS.values():  # builds the search index
        await time_call(client, call)
    calls = {"baseline": manage_call("preferences"), **READS}
    reads = [{name: await time_call(client, call) for name, call in calls.items()} for _ in range(ROUNDS)]
    writes = [{name: await time_call(client, make()) for name, make in WRITES.items()} for _ in range(ROUNDS)]
    print(f"  {'the least call (baseline)':38}{median(each['baseline'] for each in reads):7.1f} ms")
    rows = [(f"read: {name}", [each[name] for each in reads], 20) for name in READS]
    rows += [(f"write: {name}", [each[name] for each in writes], 60) for name in WRITES]
    for name in AFTER:
        rows.append((f"after the shell wrote: {name}", [await time_after_write(client, name) for _ in range(5)], 150))
    for name, times, most in rows:
        print(f"  {name:38}{median(times):7.1f} ms  at most {most}{'' if median(times) <= most else '  MISSED'}")
    return all(median(times) <= most for _, times, most in rows)


async def main(size: str = "heavy") -> int:
    with tempfile.TemporaryDirectory() as scratch:
        build(size, Path(scratch)).configure("calls_per_minute", "100000")
        os.environ.update(environment(Path(scratch)))
        print("stdio")
        async with over_stdio() as client:
            met = await measure(client)
        print("HTTP")
        with serving(MUSE_TOKEN=TOKEN) as url:
            async with over_http(url) as client:
                met &= await measure(client)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main(*sys.argv[1:])))
