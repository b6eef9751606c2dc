"""Signals, a closed terminal and job control, with the installed command in a real pseudo-terminal."""

import os
import signal
import sys
import termios
import time

import pytest

from tests.conftest import MUSE

from .terminal import Terminal

LEAVES_THE_SCREEN = "\x1b[?1049l"


def start_typing(terminal):
    terminal.see("a add")
    terminal.send("a给妈妈订体检")
    terminal.see("给妈妈订体检")


def is_restored(terminal):
    echoes = termios.tcgetattr(terminal.child.child_fd)[3] & termios.ECHO
    return echoes and terminal.output.rfind(LEAVES_THE_SCREEN) > terminal.output.rfind("\x1b[?1049h")


def wait_for_status(terminal):
    deadline = time.monotonic() + 30
    while terminal.child.isalive():
        assert time.monotonic() < deadline, "it is still running"
        time.sleep(0.02)
    return terminal.child.exitstatus


def is_kept(home):
    return any("给妈妈订体检" in path.read_text() for path in home.glob("cache/unsaved-*.json"))


def hang_up(terminal):
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), terminal.child.child_fd)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_restores_the_terminal_and_keeps_the_text(home, number):
    with Terminal([MUSE], (80, 24)) as terminal:
        start_typing(terminal)
        terminal.child.kill(signal.SIGCONT)  # as `timeout` and systemd send with it
        terminal.child.kill(number)
        assert terminal.ends() == 128 + number
        assert is_restored(terminal)
        assert "Traceback" not in terminal.output
    assert is_kept(home)


def test_the_text_is_offered_again_even_after_a_kill(home, shell):
    with Terminal([MUSE], (80, 24)) as terminal:
        start_typing(terminal)
        terminal.until(lambda: is_kept(home), "the copy")
        terminal.child.kill(signal.SIGKILL)
    with Terminal([MUSE], (80, 24)) as terminal:
        terminal.see("给妈妈订体检", "You had not saved this")
        terminal.send("\rq")
        assert terminal.ends() == 0
    assert [goal["title"] for goal in shell.json("goals")] == ["给妈妈订体检"]
    assert not is_kept(home)


@pytest.mark.parametrize("trap", ["", "trap '' HUP;"])
def test_a_closed_terminal_ends_it_even_if_hangups_are_ignored(home, trap):
    with Terminal(["/bin/sh", "-c", f"{trap} exec {MUSE}"], (80, 24)) as terminal:
        start_typing(terminal)
        hang_up(terminal)
        assert wait_for_status(terminal) is not None
    assert is_kept(home)


def test_a_byte_that_is_not_utf8_is_only_a_wrong_character():
    with Terminal([MUSE], (80, 24)) as terminal:
        start_typing(terminal)
        os.write(terminal.child.child_fd, "好".encode("gbk") + b" and on")
        terminal.see("给妈妈订体检\ufffd", "and on")


def test_a_signal_in_the_demo_does_not_go_back_to_the_dashboard():
    with Terminal([MUSE]) as terminal:
        terminal.see("Try the demo")
        terminal.send("D")
        terminal.see("unread")
        terminal.child.kill(signal.SIGTERM)
        assert terminal.ends() == 128 + signal.SIGTERM


def test_an_interrupt_meant_for_the_editor_leaves_muse_running(tmp_path):
    editor = tmp_path / "editor.py"
    editor.write_text(
        "import signal, sys\n"
        "signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])\n"
        "print('editing', flush=True)\n"
        "signal.sigwait([signal.SIGINT])\n"
        "open(sys.argv[1], 'w').write('from the editor')\n"
    )
    with Terminal([MUSE], (80, 24), EDITOR=f"{sys.executable} {editor}") as terminal:
        start_typing(terminal)
        terminal.send("\x0f")
        terminal.see("editing")
        terminal.send("\x03")
        terminal.see("from the editor")
        terminal.send("\rq")
        assert terminal.ends() == 0


def test_ctrl_z_suspends_the_whole_job_and_fg_brings_the_form_back():
    with Terminal(["bash", "--norc", "-ib"], (80, 24), PS1="ready> ") as terminal:
        terminal.send(f"sh -c '{MUSE}; echo ended with $?'\r")
        start_typing(terminal)
        terminal.send("\x1a")
        terminal.see("Stopped", "ready> ")
        terminal.send("bg; sleep 0.3; clear; echo $((6 * 7))\r")
        terminal.see("42")
        terminal.send("fg\r")
        terminal.see("Keep a goal", "给妈妈订体检")
        terminal.send("\rq")
        terminal.see("ended with 0")


def test_with_no_shell_to_type_fg_in_enter_ends_the_suspension():
    with Terminal([MUSE], (80, 24)) as terminal:
        terminal.see("a add")
        terminal.send("\x1a")
        terminal.see("Muse is suspended")
        assert os.WIFSTOPPED(os.waitpid(terminal.child.pid, os.WUNTRACED)[1])
        assert is_restored(terminal)
        terminal.send("\r")
        terminal.see_no("Muse is suspended")
        terminal.send("q")
        assert terminal.ends() == 0
