"""Run the benchmarks one after another, each in a process of its own: `make bench`, or `make bench ONLY=speed`."""

import os
import platform
import subprocess
import sys
import time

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
    started = time.perf_counter()
    status = subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode
    print(f"{name} took {time.perf_counter() - started:.0f} s, at a load of {os.getloadavg()[0]:.1f}", flush=True)
    return status


def describe_machine() -> str:
    with open("/proc/cpuinfo") as lines:
        model = next((line.partition(":")[2].strip() for line in lines if "model name" in line), platform.machine())
    return f"{os.cpu_count()} cores of {model}, Python {platform.python_version()}"


print(describe_machine())
missed = [name for name in sys.argv[1:] or NAMES if run(name)]
sys.exit(f"\nMissed a target: {', '.join(missed)}" if missed else 0)
