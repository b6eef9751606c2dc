"""Timing a program in a pseudo-terminal by the bytes that it prints."""

import os
import select
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import pexpect

MUSE = str(Path(sys.executable).with_name("muse"))


class TimedProgram:
    """A program on a 120x40 terminal. Its output is searched, not emulated, so that watching costs next to nothing."""

    def __init__(self, argv: Sequence[str], env: dict[str, str]) -> None:
        env = env | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.started = time.perf_counter()
        self._child = pexpect.spawn(argv[0], list(argv[1:]), env=env, dimensions=(40, 120))

    def __enter__(self) -> "TimedProgram":
        return self

    def __exit__(self, *_: object) -> None:
        self._child.delayafterclose = self._child.ptyproc.delayafterclose = 0.01
        self._child.close(force=True)

    def _read(self, seconds: float) -> bytes:
        ready, _, _ = select.select([self._child.child_fd], [], [], seconds)
        return os.read(self._child.child_fd, 1 << 20) if ready else b""

    def wait_for(self, *words: str) -> float:
        """The time at which the last of `words` was printed."""
        seen, missing = b"", [word.encode() for word in words]
        while missing:
            if not (data := self._read(60)):
                raise TimeoutError(f"never printed {missing}")
            seen += data
            missing = [word for word in missing if word not in seen]
        return time.perf_counter()

    def wait_until_quiet(self, quiet: float) -> float:
        """The time of the last output before `quiet` seconds without any."""
        last = time.perf_counter()
        while self._read(quiet):
            last = time.perf_counter()
        return last

    def press(self, keys: str, quiet: float = 0.08) -> float:
        """Seconds from sending `keys` until the last byte of the repaint."""
        sent = time.perf_counter()
        os.write(self._child.child_fd, keys.encode())
        if not self._read(10):
            raise TimeoutError(f"{keys!r} repainted nothing")
        return self.wait_until_quiet(quiet) - sent

    def peak_megabytes(self) -> float:
        """The most memory that the process has held."""
        status = Path(f"/proc/{self._child.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024

    def cpu_seconds(self) -> float:
        """The processor time that it has used."""
        fields = Path(f"/proc/{self._child.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
