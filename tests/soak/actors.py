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

TOKEN = "a-token-for-the-soak-only"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}


class Actor:
    def __init__(self, outcomes, rng, scratch):
        self.outcomes, self.rng, self.scratch = outcomes, rng, scratch
        self.usual_seconds = 0.3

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
        marker = self.outcomes.new_marker()
        argv = self.rng.choice(
            [
                ["goal", marker],
                ["wechat", "note", f"Pal{self.rng.randrange(30)}:", marker, "--new"],
                ["article", f"piece {marker}", "--content", marker],
                ["remind", marker, "--due", f"+{self.rng.randrange(1, 99)}h"],
                ["import", "-"],
                ["due"],
                ["search", marker],
            ]
        )
        if argv[0] == "import":
            argv[1] = self.write_nodecode(marker := f"i{marker}")
        started, process = time.monotonic(), self.start(*argv, "--json")
        try:
            # The write is at the end of a short run.
            output, errors = process.communicate(timeout=self.usual_seconds * self.rng.uniform(0.6, 1.2))
            self.usual_seconds = 0.8 * self.usual_seconds + 0.2 * (time.monotonic() - started)
        except subprocess.TimeoutExpired:
            process.kill()
            output, errors = process.communicate()
            self.usual_seconds *= 1.02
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
            marker = self.outcomes.new_marker()
            name, arguments = self.rng.choice(
                [
                    ("muse_manage", {"action": "goal_create", "data": {"title": marker}}),
                    ("muse_manage", {"action": "feed_add", "data": {"title": f"piece {marker}", "content": marker}}),
                    ("muse_manage", {"action": "notification_add", "data": {"text": marker, "due": "+5h"}}),
                    ("wechat_note", {"contact": f"Pal{self.rng.randrange(30)}", "text": marker}),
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
                self.outcomes.acknowledged.add(marker)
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
        process = self.start("watch")
        with self.killed_within(4, "watcher", process):
            pass

    def dashboard(self):
        with Terminal([MUSE], **self.environment()) as terminal:
            terminal.see("Reminders")
            end = time.monotonic() + self.rng.uniform(0.2, 3)
            while time.monotonic() < end:
                marker = self.outcomes.new_marker()
                terminal.send(f"/muse goal {marker}\r")
                # Only the answer has the dot; the preview does not say "Kept".
                kept = re.compile(rf"Kept goal-\d+ · {marker}")
                terminal.until(lambda kept=kept: kept.search(terminal.text) or time.monotonic() > end, marker)
                if kept.search(terminal.text):
                    self.outcomes.acknowledged.add(marker)
            assert terminal.child.isalive(), terminal.text
            terminal.child.kill(9)
        self.outcomes.add(self.outcomes.kills, "dashboard")
