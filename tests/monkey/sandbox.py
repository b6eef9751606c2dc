"""Confines a process for good to one folder: no network, no other program, none of the user's files."""

import os
import sys
import tempfile
import time
from pathlib import Path

from tests.conftest import NOW, ZONE

_REFUSED = {
    *(f"socket.{name}" for name in ("connect", "bind", "sendto", "sendmsg", "getaddrinfo", "getnameinfo")),
    *("socket.gethostbyname", "socket.gethostbyaddr", "subprocess.Popen", "webbrowser.open"),
    *(f"os.{name}" for name in ("system", "exec", "fork", "forkpty", "posix_spawn", "spawn", "startfile", "killpg")),
}
_READS = {"os.listdir", "os.scandir"}
_WRITES = {"sqlite3.connect", *(f"os.{name}" for name in ("mkdir", "remove", "rmdir", "chmod", "truncate", "utime"))}
_MOVES = {"os.rename", "os.link", "os.symlink"}
_WATCHED = _REFUSED | _READS | _WRITES | _MOVES | {"open"}
# These reach the network or a device from native code, which Python's audit events do not see.
_NATIVE = ("psycopg", "huggingface_hub", "hf_xet", "faster_whisper", "onnxruntime", "av", "sounddevice", "pyperclip")
_SYSTEM = ("/usr/lib", "/usr/share", "/etc/localtime", "/etc/ssl")


def confine(folder):
    """From now on whatever is refused raises `PermissionError`, as it would on a locked-down machine."""
    folder = os.path.realpath(folder)
    os.environ.clear()
    os.environ.update(HOME=folder, TMPDIR=folder, MUSE_HOME=f"{folder}/unused", MUSE_NOW=NOW, TZ=ZONE, PATH="")
    time.tzset()
    tempfile.tempdir = folder
    sys.path[:] = map(os.path.abspath, sys.path)
    os.chdir(folder)
    sys.modules.update(dict.fromkeys(_NATIVE))
    writable = (f"{folder}/", f"{os.devnull}/")
    code = (sys.prefix, sys.base_prefix, Path(__file__).parents[2], *_SYSTEM)
    readable = (*writable, *(f"{each}/" for each in code))

    def check(path, allowed):
        if isinstance(path, str | bytes | os.PathLike):
            name = os.fsdecode(path).removeprefix("file://").removeprefix("file:")
            if not f"{os.path.abspath(name)}/".startswith(allowed):
                raise PermissionError(13, "Outside the monkey's folder", name)

    def audit(event, arguments):
        if event not in _WATCHED:
            return
        if event in _REFUSED:
            raise PermissionError(13, f"The monkey may not use {event}")
        reads = event in _READS or (event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR | os.O_CREAT))
        for path in arguments[: 2 if event in _MOVES else 1]:
            check(path, readable if reads else writable)

    sys.addaudithook(audit)
