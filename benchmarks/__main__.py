"""Run the benchmarks one after another, each in a process of its own: `make bench`, or `make bench ONLY=speed`."""

import subprocess
import sys

# `recall` is not here: it needs a file of labelled conversations.
NAMES = (
    "speed",
    "tables",
    "search",
    "capture",
    "changes",
    "imports",
    "chats",
    "feeds",
    "relevance",
    "server",
    "mind",
    "sync",
)


def run(name: str) -> int:
    print(f"\n== {name}", flush=True)
    return subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode


missed = [name for name in sys.argv[1:] or NAMES if run(name)]
sys.exit(f"\nMissed a target: {', '.join(missed)}" if missed else 0)
