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
        self.output = b""
        """What the last wait for words has read."""
        self.started = time.perf_counter()
        self._child = pexpect.spawn(argv[0], list(argv[1:]), env=env, dimensions=(40, 120))

    def __enter__(self) -> "TimedProgram":
        return self

    def __exit__(self, *_: object) -> None:
        self._child.delayafterclose = self._child.ptyproc.delayafterclose = 0.01
        try:
            self._child.close(force=True)
        except pexpect.ExceptionPexpect:  # it was killed, but a large process takes longer to end
            self._child.wait()

    def _read(self, seconds: float) -> bytes:
        ready, _, _ = select.select([self._child.child_fd], [], [], seconds)
        return os.read(self._child.child_fd, 1 << 20) if ready else b""

    def wait_for(self, *words: str) -> float:
        """The time at which the last of `words` was printed."""
        return max(self.wait_for_each(*words).values())

    def wait_for_each(self, *words: str) -> dict[str, float]:
        """The time at which each of `words` was printed."""
        self.output, times = b"", dict[str, float]()
        while missing := [word for word in words if word not in times]:
            if not (data := self._read(120)):
                raise TimeoutError(f"never printed {missing}")
            self.output += data
            times |= {word: time.perf_counter() for word in missing if word.encode() in self.output}
        return times

    def send(self, keys: str) -> float:
        """Type `keys`, and return the time at which they were sent."""
        sent = time.perf_counter()
        os.write(self._child.child_fd, keys.encode())
        return sent

    def wait_until_quiet(self, quiet: float) -> float:
        """The time of the last output before `quiet` seconds without any."""
        last = time.perf_counter()
        while self._read(quiet):
            last = time.perf_counter()
        return last

    def press(self, keys: str, quiet: float = 0.08) -> float:
        """Seconds from sending `keys` until the last byte of the repaint."""
        sent = self.send(keys)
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
