"""The programs that share the home. Each method starts one, uses it, and has it killed."""

import json
import os
import re
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from http.client import HTTPConnection, HTTPException

from tests.conftest import MUSE, NOW
from tests.tui.terminal import Terminal

GOAL = "Outlast the soak"
TOKEN = "a-token-for-the-soak-only"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}


class Actor:
    def __init__(self, outcomes, rng, scratch):
        self.outcomes, self.rng, self.scratch = outcomes, rng, scratch
        self.usual_seconds, self.finished = 0.3, rng.randrange(100)

    def environment(self):
        """Every process begins at another time, up to two days back or a month ahead."""
        now = datetime.fromisoformat(NOW) + timedelta(days=self.rng.uniform(-2, 30))
        return {"MUSE_NOW": now.isoformat(), "MUSE_TOKEN": TOKEN}

    def start(self, *argv):
        return subprocess.Popen([MUSE, *map(str, argv)], env=os.environ | self.environment(), **PIPES)

    @contextmanager
    def killed_within(self, seconds, name, process):
        timer = threading.Timer(self.rng.uniform(0, seconds), process.kill)
        timer.start()
        yield
        timer.join()
        _, errors = process.communicate()
        assert process.returncode == -9, errors
        assert "Traceback" not in errors and "fault of its own" not in errors, errors
        self.outcomes.add(self.outcomes.kills, name)

    def shell(self):
        marker, name = self.outcomes.new_marker(), f"Pal{self.rng.randrange(30)}"
        lines = [
            ["goal", marker],
            ["todo", marker, "--goal", GOAL],
            ["log", "goal-1", marker],
            ["wechat", "note", f"{name}:", marker, "--new"],
            ["wechat", "relate", name, "--is", marker, "--of", "me", "--new"],
            ["wechat", "gift", f"{name}:", marker, "--kind", "lent", "--amount", "20", "--new"],
            ["wechat", "date", name, "--what", marker, "--on", "2015-06-20", "--new"],
            ["capture", f"todo: c{marker}\nidea: c{marker}"],
            ["article", f"piece {marker}", "--content", marker],
            ["remind", marker, "--due", f"+{self.rng.randrange(1, 99)}h"],
            ["import", "-"],
            ["due"],
            ["search", marker],
        ]
        # A line is tried until it gets through once, so that even a short soak keeps every kind.
        argv = lines[self.finished % len(lines)]
        if argv[0] == "import":
            argv[1] = self.write_nodecode(marker := f"i{marker}")
        elif argv[0] == "capture":
            marker = f"c{marker}"
        started, process = time.monotonic(), self.start(*argv, "--json")
        try:
            # The write is at the end of a short run.
            output, errors = process.communicate(timeout=self.usual_seconds * self.rng.uniform(0.6, 1.2))
            self.usual_seconds = 0.8 * self.usual_seconds + 0.2 * (time.monotonic() - started)
            self.finished += 1
        except subprocess.TimeoutExpired:
            process.kill()
            output, errors = process.communicate()
            self.usual_seconds *= 1.1
        if process.returncode == -9:
            self.outcomes.add(self.outcomes.kills, "shell")
        elif process.returncode:
            self.outcomes.count_refusal(errors)
        if output.endswith("\n") and argv[0] == "due":
            self.outcomes.add(self.outcomes.said, *(each["id"] for each in json.loads(output)))
        elif output and argv[0] not in ("due", "search"):
            self.outcomes.acknowledged.add(marker)

    def write_nodecode(self, marker):
        made = {"created": "2026-11-01T09:00:00Z", "title": marker}
        state = {"goals": [{"id": "goal-1", **made}], "feed": [{"id": "feed-1", "content": marker, **made}]}
        memory = {"notes": [{"id": 1, "contact": "Lin", "text": marker, "at": 1_790_000_000}]}
        for name, data in (("muse/state.json", state), ("wechat/memory.json", memory)):
            (self.scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (self.scratch / name).write_text(json.dumps({"version": 1, **data}))
        return self.scratch

    def call_until_dead(self, send):
        while True:
            marker, contact = self.outcomes.new_marker(), f"Pal{self.rng.randrange(30)}"
            batch = [
                {"tool": "muse_todo", "arguments": json.dumps({"action": "add", "text": f"b{marker}"})},
                {
                    "tool": "wechat_gift",
                    "arguments": json.dumps({"contact": contact, "text": f"b{marker}", "new": True}),
                },
            ]
            name, arguments = self.rng.choice(
                [
                    ("muse_manage", {"action": "goal_create", "data": {"title": marker}}),
                    ("muse_manage", {"action": "feed_add", "data": {"title": f"piece {marker}", "content": marker}}),
                    ("muse_manage", {"action": "notification_add", "data": {"text": marker, "due": "+5h"}}),
                    ("muse_todo", {"action": "add", "text": marker, "goal_id": "goal-1"}),
                    ("muse_batch", {"calls": batch}),
                    ("wechat_note", {"contact": contact, "text": marker, "new": True}),
                    ("wechat_relate", {"contact": contact, "relation": marker, "of": "me", "new": True}),
                    ("mind_observe", {"content": marker, "entity_name": "Lin"}),
                ]
            )
            reply = send("tools/call", {"name": name, "arguments": arguments})
            if reply is None:
                return
            if reply["result"].get("isError"):
                self.outcomes.count_refusal(reply["result"]["content"][0]["text"])
                time.sleep(0.05)
            else:
                self.outcomes.acknowledged.add(f"b{marker}" if name == "muse_batch" else marker)
                said = reply["result"]["structuredContent"].get("due_reminders", [])
                self.outcomes.add(self.outcomes.said, *(each["id"] for each in said))

    def agent_on_stdio(self):
        process = self.start("mcp")

        def send(method, params, numbered=True):
            with suppress(BrokenPipeError, json.JSONDecodeError):
                message = {"jsonrpc": "2.0", "method": method, "params": params} | ({"id": 1} if numbered else {})
                os.write(process.stdin.fileno(), json.dumps(message).encode() + b"\n")
                return json.loads(process.stdout.readline()) if numbered else None
            return None

        client = {"name": "soak", "version": "1"}
        assert send("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client})
        send("notifications/initialized", {}, numbered=False)
        with self.killed_within(1, "stdio agent", process):
            self.call_until_dead(send)

    def agent_on_http(self):
        process = self.start("serve", "--port", 0)
        first = process.stderr.readline()
        connection = HTTPConnection("127.0.0.1", int(re.findall(r":(\d+)/mcp", first)[0]), timeout=60)
        headers = {
            "Authorization": f"Bearer {TOKEN}",
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
        }

        def send(method, params):
            with suppress(OSError, HTTPException):
                body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
                connection.request("POST", "/mcp", body, headers)
                return json.loads(connection.getresponse().read())
            return None

        assert send("tools/list", {})
        with self.killed_within(1, "HTTP agent", process):
            self.call_until_dead(send)

    def watcher(self):
        """The inbox gets lines that must each be taken once, by this watcher or a later one."""
        markers = [self.outcomes.new_marker() for _ in range(3)]
        (draft := self.scratch.parent / "lines").write_text("".join(f"todo: {each}\n" for each in markers))
        os.utime(draft, (time.time() - 60,) * 2)
        draft.rename(self.scratch.parent / "inbox" / f"{markers[0]}.txt")
        self.outcomes.acknowledged.update(markers)
        process = self.start("watch")
        with self.killed_within(4, "watcher", process):
            pass

    def dashboard(self):
        with Terminal([MUSE], **self.environment()) as terminal:
            # After a jump of the clock it opens on the catch-up, where the palette works too.
            terminal.until(lambda: re.search("Reminders|Welcome back", terminal.text), "the dashboard")
            end = time.monotonic() + self.rng.uniform(0.2, 3)
            while time.monotonic() < end:
                marker = self.outcomes.new_marker()
                kind = self.rng.choice(["goal", "todo"])
                terminal.send(f"/muse {kind} {marker}\r")
                # Only the answer has the dot; the preview does not say "Kept".
                kept = re.compile(rf"Kept {kind}-\d+ · {marker}")
                terminal.until(lambda kept=kept: kept.search(terminal.text) or time.monotonic() > end, marker)
                if kept.search(terminal.text):
                    self.outcomes.acknowledged.add(marker)
            assert terminal.child.isalive(), terminal.text
            terminal.child.kill(9)
        self.outcomes.add(self.outcomes.kills, "dashboard")
