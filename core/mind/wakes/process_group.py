"""Ending an agent and its children, even if Muse itself is killed."""

import atexit
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Generator
from contextlib import ExitStack, contextmanager, suppress

_GRACE_SECONDS = 2
# Its input ends only when Muse's end of the pipe is closed, which the kernel does even after a `kill -9`.
_WATCHDOG = f"""
import os, signal, sys, time
sys.stdin.read()
try:
    os.killpg(int(sys.argv[1]), signal.SIGTERM)
    time.sleep({_GRACE_SECONDS})
    os.killpg(int(sys.argv[1]), signal.SIGKILL)
except OSError:
    pass
"""


@contextmanager
def terminate_on_exit(agent: "subprocess.Popen[bytes]") -> Generator[None]:
    """See that `agent`, which leads a process group, outlives neither this block nor this process."""

    def terminate() -> None:
        if sys.platform == "win32":
            agent.kill()
        else:
            for number in (signal.SIGTERM, signal.SIGKILL):
                with suppress(OSError, subprocess.TimeoutExpired):
                    os.killpg(agent.pid, number)
                    agent.wait(_GRACE_SECONDS)
        agent.wait()

    with ExitStack() as cleanup:
        # `watch` runs this on a thread that its exit does not wait for, and a plain SIGTERM skips every `finally`.
        cleanup.callback(atexit.unregister, atexit.register(terminate))
        on_main = threading.current_thread() is threading.main_thread()
        if on_main and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
            cleanup.callback(signal.signal, signal.SIGTERM, signal.SIG_DFL)
            signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        try:
            if sys.platform != "win32":
                cleanup.callback(cleanup.enter_context(_start_watchdog(agent.pid)).kill)
            yield
        finally:
            terminate()


def _start_watchdog(group: int) -> "subprocess.Popen[bytes]":
    """Start the process that ends `group` if this one cannot."""
    return subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", _WATCHDOG, str(group)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
