"""Each limit, just below and just above, under a cap on memory and time."""

import json
import os
import resource
import subprocess
import threading
import time
import zipfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from muse.core import Companion, limits
from tests.conftest import MUSE
from tests.speech import SpeechServer, make_recording

MEMORY_BYTES = 1500 * 10**6
SECONDS = 120


class Site(BaseHTTPRequestHandler):
    """`/size/N`, `/slow/N`, `/hops/N` and `/deep/N` are feeds of N bytes, seconds, redirects and levels."""

    def do_GET(self):
        _, what, number = self.path.split("/")
        number, inside = int(number), ""
        if what == "hops" and number:
            self.send_response(302)
            self.send_header("Location", f"/hops/{number - 1}")
            return self.end_headers()
        if what == "deep":
            inside = "<x>" * (number - 2) + "</x>" * (number - 2)
        feed = f'<rss version="2.0"><channel><title>A site</title>{inside}</channel></rss>'
        time.sleep(number if what == "slow" else 0)
        with suppress(OSError):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(feed.ljust(number if what == "size" else 0).encode())
        return None

    def log_message(self, *_):
        pass


def write_chat(file, size):
    """A WhatsApp export of exactly `size` bytes."""
    start = [f"25/03/2026, 21:0{n} - {name}: hello\n".encode() for n, name in enumerate(["Mia", "Me"])]
    row = b"25/03/2026, 21:07 - Mia: " + b"and so on " * 400 + b"\n"
    count, rest = divmod(size - sum(map(len, start)), len(row))
    file.writelines([*start, *[row] * count, b"." * rest])


def cases(scratch, site, speech):
    """For each limit: its name, its value, a word of its refusal, the command for a given size, and any set-up."""

    def chat(size):
        with open(path := scratch / "chat.txt", "wb") as file:
            write_chat(file, size)
        return ["import", path, "--me", "Me"], ""

    def zipped(size):
        with zipfile.ZipFile(path := scratch / "chat.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            with archive.open("_chat.txt", "w") as file:
                write_chat(file, size)
            assert archive.infolist()[0].file_size == size
        return ["import", path, "--me", "Me"], ""

    def call(size):
        text = json.dumps({"action": "feed_add", "data": {"title": "t", "content": ""}})
        return ["call", "muse_manage", "-"], text.replace('""', '"' + "a" * (size - len(text)) + '"')

    def nested(levels):
        return ["import", "-"], '{"version": 1, "goals": [], "more": ' + "[" * (levels - 1) + "]" * (levels - 1) + "}"

    def batch(count):
        each = {"tool": "muse_todo", "arguments": json.dumps({"action": "add", "text": "pack"})}
        return ["call", "muse_batch", "-"], json.dumps({"calls": [each] * count})

    def steps(count):
        data = {"title": "Move", "steps": [f"box {n}" for n in range(count)]}
        return ["call", "muse_manage", "-"], json.dumps({"action": "goal_create", "data": data})

    def shared_note(count):
        return ["wechat", "note", "Lin", "dinner", *(f"--with=Guest{n}" for n in range(count))], ""

    def recording(seconds):
        (path := scratch / "talk.wav").write_bytes(make_recording(seconds, "wav", rate=100))
        return ["capture", "--audio", path], ""

    def add_goal(muse):
        muse.goals.add("Move")

    def add_guests(muse):
        with muse.store.change("import"):
            for n in range(limits.GREETINGS + 1):
                muse.people.update(muse.people.add(f"Guest{n}").id, tags=[f"of{limits.GREETINGS + (n == 0)}"])

    def greet(count):
        return ["wechat", "greet", "new year", *([] if count > limits.GREETINGS else ["--tag", f"of{count}"])], ""

    def use_endpoint(muse):
        muse.configure("voice.transcribe_url", speech)

    title, text = limits.TITLE_CHARS, limits.TEXT_CHARS
    yield "a title", title, "2,000", lambda n: (["goal", "字" * n], "")
    yield "a name", title, "2,000", lambda n: (["wechat", "note", "a" * n, "hello"], "")
    yield "a reminder", title, "2,000", lambda n: (["remind", "a" * n], "")
    yield "a to-do", title, "2,000", lambda n: (["todo", "字" * n], "")
    yield "a gift", title, "2,000", lambda n: (["wechat", "gift", "Lin", "a" * n], "")
    yield "a relation", title, "2,000", lambda n: (["wechat", "relate", "Lin", "--is", "a" * n, "--of", "me"], "")
    yield "a date", title, "2,000", lambda n: (["wechat", "date", "Lin", "--what", "a" * n, "--on", "20 June"], "")
    yield "a goal's log", text, "100,000", lambda n: (["log", "goal-1", "a" * n], ""), add_goal
    yield "an amount", 10**12 - 1, "amount", lambda n: (["wechat", "gift", "Lin", "--kind=lent", "--amount", n], "")
    yield "captured lines", limits.CAPTURE_LINES, "200", lambda n: (["capture", "buy milk\n" * n], "")
    yield "a shared note", limits.NOTE_PEOPLE, "200", shared_note, add_guests
    yield "greetings", limits.GREETINGS, "1,000", greet, add_guests
    yield "the agenda", limits.AGENDA_DAYS, "366", lambda n: (["agenda", n], "")
    yield "a batch", limits.BATCH_CALLS, "100", batch
    yield "a goal's steps", limits.BATCH_CALLS, "100", steps
    yield "a recording", limits.RECORDING_MINUTES * 60, "30 minutes", recording, use_endpoint
    yield "a note", text, "100,000", lambda n: (["wechat", "note", "Lin", "a" * n], "")
    yield "a draft", text, "100,000", lambda n: (["wechat", "draft", "Lin", "a" * n], "")
    yield "a memory", text, "100,000", lambda n: (["mind", "remember", "a" * n], "")
    yield "an article", limits.ARTICLE_BYTES, "1 MB", lambda n: (["article", "t", "--content", "-"], "a" * n)
    yield "a tool call", limits.CALL_BYTES, "1 MB", call
    yield "a feed's size", limits.FETCH_BYTES, "10 MB", lambda n: (["subscribe", f"{site}/size/{n}"], "")
    yield "a feed's time", limits.FETCH_SECONDS - 1, "20 s", lambda n: (["subscribe", f"{site}/slow/{n + n // 20}"], "")
    yield "redirects", limits.FETCH_REDIRECTS, "5", lambda n: (["subscribe", f"{site}/hops/{n}"], "")
    yield "XML nesting", limits.NESTING, "100", lambda n: (["subscribe", f"{site}/deep/{n}"], "")
    yield "JSON nesting", limits.NESTING, "100", nested
    yield "an import", limits.IMPORT_BYTES, "500 MB", chat
    yield "an import, unzipped", limits.IMPORT_BYTES, "500 MB", zipped


def run_capped(argv, stdin, home):
    started = time.monotonic()
    done = subprocess.run(
        [MUSE, *map(str, argv)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"MUSE_HOME": str(home)},
        timeout=SECONDS,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES)),
    )
    return done, time.monotonic() - started


def read_files(home):
    return {path: path.read_bytes() for path in home.glob("**/*.json")}


def try_inbox_limits(scratch):
    """The watcher reports a file that is over a limit and goes on, so its exit status says nothing."""
    faults = []
    for name, most, word, write in (
        ("inbox lines", limits.INBOX_LINES, "2,000", lambda n: "".join(f"todo: box{k}\n" for k in range(n))),
        ("an inbox file", limits.INBOX_TEXT_BYTES, "5 MB", lambda n: "todo: box0".ljust(n, "\n")),
    ):
        (folder := scratch / name).mkdir()
        (muse := Companion.open(scratch / f"{name} home")).configure("inbox.folder", str(folder))
        for size in (most + 1, most):
            (folder / "lines.txt").write_text(text := write(size))
            done, seconds = run_capped(["watch", "--once"], "", muse.home)
            said, wanted = done.stdout + done.stderr, 0 if size > most else text.count("todo")
            if len(muse.todos.list()) != wanted or (size > most and word not in said):
                faults.append(f"{name}, at {size:,}: {said[:300]}")
        print(f"{name:22} taken in {seconds:4.1f} s", flush=True)
    return faults


def try_limits(scratch):
    """Return the faults."""
    faults = []
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server, SpeechServer() as speech:
        speech.text = "buy milk"
        for each in (server, speech):
            threading.Thread(target=each.serve_forever, daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}"
        for number, (name, most, word, make, *set_ups) in enumerate(cases(scratch, site, speech.url)):
            home = scratch / f"limit-{number}"
            for set_up in set_ups:
                set_up(Companion.open(home))
            before = read_files(home)
            above, refusing = run_capped(*make(most + 1), home)
            if not above.returncode or word not in above.stderr or read_files(home) != before:
                faults.append(f"{name}, just above: {above.returncode} {above.stderr[:300]}")
            below, taking = run_capped(*make(most), home)
            if below.returncode:
                faults.append(f"{name}, just below: {below.stderr[:300]}")
            print(f"{name:22} taken in {taking:4.1f} s, refused in {refusing:4.1f} s", flush=True)
        server.shutdown()
        speech.shutdown()
    return faults + try_inbox_limits(scratch)
