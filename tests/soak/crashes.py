"""The dashboard, the shell, two agents and the watcher on one home, with kills, a full disk and clock jumps."""

import json
import os
import random
import subprocess
import threading
import time
import traceback
from contextlib import contextmanager
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from muse.core import Companion
from tests.conftest import MUSE, NOW

from .actors import GOAL, Actor
from .audit import Outcomes, audit

PROGRAMS = ("shell", "shell", "agent_on_stdio", "agent_on_http", "watcher", "dashboard")
MOST_SECONDS = 1200


@contextmanager
def mount_disk(folder):
    """Mount a disk of its own on `folder`, and say whether that worked: it needs root."""
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=400m", "tmpfs", folder]
    mounted = subprocess.run(mount, capture_output=True).returncode == 0
    try:
        yield mounted
    finally:
        if mounted:
            subprocess.run(["umount", "--lazy", folder], check=True)


def fill_for_a_while(folder, rng):
    """Leave no room, or just enough for the first files of a commit."""
    disk = os.statvfs(folder)
    with open(folder / "filler", "wb") as filler:
        for spare in (rng.choice([0, 50_000, 400_000]), 2_000_000):
            try:
                os.posix_fallocate(filler.fileno(), 0, disk.f_bavail * disk.f_frsize - spare)
                break
            except OSError:
                continue
    time.sleep(3)
    (folder / "filler").unlink()


@contextmanager
def serve_notifications(outcomes):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            if body := self.rfile.read(int(self.headers["Content-Length"])):
                words = json.loads(body)["message"].split()
                outcomes.add(outcomes.notified, *(word for word in words if word[0] + word[-1] == "mx"))
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # the sender is often killed in mid-request
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"json://127.0.0.1:{server.server_port}"
        server.shutdown()


def run_crashes(scratch, kills):
    """Run until `kills` processes have been killed, and return the faults."""
    outcomes, faults, stop, rng = Outcomes(), [], threading.Event(), random.Random(0)

    def run_repeatedly(number, program):
        actor = Actor(outcomes, random.Random(number), scratch / f"actor-{number}")
        while not stop.is_set():
            try:
                getattr(actor, program)()
            except Exception:
                faults.append(f"{program}: {traceback.format_exc()}")
                stop.set()

    with mount_disk(disk := scratch / "disk") as can_fill, serve_notifications(outcomes) as target:
        os.environ["MUSE_HOME"] = str(home := disk / "home")
        (inbox := scratch / "inbox").mkdir()
        muse = Companion.open(home)
        muse.configure("notify.targets", target)
        muse.configure("inbox.folder", str(inbox))
        muse.goals.add(GOAL)
        threads = [threading.Thread(target=run_repeatedly, args=each) for each in enumerate(PROGRAMS)]
        for thread in threads:
            thread.start()
        started = time.monotonic()
        while outcomes.kills.total() < kills and time.monotonic() - started < MOST_SECONDS and not stop.wait(12):
            if can_fill:
                fill_for_a_while(disk, rng)
        stop.set()
        for thread in threads:
            thread.join()
        # A last round, once every reminder is due, takes what is left in the inbox and notifies of the rest.
        later = {"MUSE_NOW": (datetime.fromisoformat(NOW) + timedelta(days=36)).isoformat()}
        subprocess.run([MUSE, "watch", "--once"], env=os.environ | later, check=True, capture_output=True)
        print(f"{outcomes.kills.total():,} kills in {time.monotonic() - started:.0f} s: {dict(outcomes.kills)}")
        print(f"{len(outcomes.acknowledged):,} changes acknowledged; {outcomes.notified.total():,} notifications")
        print(
            f"{outcomes.full_disk_refusals:,} refusals on a full disk" if can_fill else "No full disk: that needs root."
        )
        if outcomes.kills.total() < kills:
            faults.append(f"only {outcomes.kills.total()} of {kills} kills were made")
        if (log := home / "errors.log").exists() and log.read_text():
            faults.append(f"Muse logged faults of its own:\n{log.read_text()[:3000]}")
        return faults + audit(home, outcomes)
