"""Runs a program in a real pseudo-terminal, and reads its screen."""

import os
import re
import signal
import time

import pexpect
import pyte

# Queries and keyboard-protocol requests, which pyte would print as text.
_UNHANDLED = re.compile(r"\x1b\[(?:[<=>][\d;]*[A-Za-z]|\?[\d;]*(?:u|\$p))")


def reset_signals():
    """As a terminal does. Tests started with `nohup` or `&` would hand these on as ignored."""
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
        signal.signal(number, signal.SIG_DFL)


class Terminal:
    def __init__(self, command, size=(120, 40), **environment):
        columns, rows = size
        self.screen = pyte.Screen(columns, rows)
        self.output = ""
        self._stream = pyte.Stream(self.screen)
        self.child = pexpect.spawn(
            command[0],
            command[1:],
            dimensions=(rows, columns),
            env={**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **environment},
            encoding="utf-8",
            preexec_fn=reset_signals,
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        lines = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(line[x].data for x in range(self.screen.columns)) for line in lines)

    def send(self, keys):
        self.child.send(keys)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def see(self, *words):
        """Wait until the screen shows all of `words`."""
        self.until(lambda: all(word in self.text for word in words), words)

    def see_no(self, word):
        self.until(lambda: word not in self.text, f"the end of {word}")

    def until(self, condition, what, seconds=30):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"never saw {what} in:\n{self.text}"
            self._read()

    def ends(self):
        """Wait for the program to end, and return its status."""
        self.until(lambda: self.child.flag_eof, "its end")
        return self.child.wait()

    def _read(self):
        try:
            data = self.child.read_nonblocking(1 << 16, 0.05)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return
        self.output += data
        self._stream.feed(_UNHANDLED.sub("", data))
