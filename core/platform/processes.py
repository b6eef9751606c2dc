"""Starting a process that goes on after a command has ended."""

import os
import sys


def start_detached(module: str, *arguments: str) -> None:
    """Run one of Muse's modules in a silent process that outlives this one."""
    argv = [sys.executable, "-P", "-m", module, *arguments]
    if sys.platform == "win32":
        import subprocess

        subprocess.Popen(argv, creationflags=subprocess.DETACHED_PROCESS)
    else:  # importing subprocess would cost a quick command more than a tenth of its time
        silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_RDWR, 0) for stream in (0, 1, 2)]
        os.posix_spawn(argv[0], argv, os.environ, file_actions=silence, setpgroup=0)
