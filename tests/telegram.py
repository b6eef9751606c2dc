"""A loopback stand-in for Telegram's Bot API that keeps its documented rules, and the phones that talk to it."""

import itertools
import json
import threading
import time
from collections import defaultdict, deque
from contextlib import contextmanager
from datetime import datetime
from email.parser import BytesParser
from email.policy import HTTP
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.conftest import NOW

TOKEN = "424242:stand-in_TOKEN-that-must-never-show"
OWNER = 7001
DOWNLOAD_BYTES = 20 * 2**20


class Refusal(Exception):
    def __init__(self, code, description, retry_after=None):
        self.code = code
        self.body = {"ok": False, "error_code": code, "description": description}
        if retry_after is not None:
            self.body["parameters"] = {"retry_after": retry_after}


def count_units(text):
    """Telegram measures text in UTF-16 code units."""
    return len(text.encode("utf-16-le")) // 2


class Telegram(ThreadingHTTPServer):
    """`fail(method, code)` refuses a coming call, and code 0 hangs up. `before[method]` runs as each call arrives."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.date = int(datetime.fromisoformat(NOW).timestamp())
        self.update_ids, self.message_ids = itertools.count(5000), itertools.count(1)
        self.updates, self.calls, self.messages, self.toasts, self.menu = [], [], [], [], []
        self.files, self.pages, self.before, self.known_chats = {}, {}, {}, set()
        self.changed = threading.Condition()
        self._failures, self._presses, self._poller, self._blocked = defaultdict(deque), set(), None, 0.0
        self.too_early = 0
        """How many calls came before a 429's `retry_after` had passed."""

    def handle_error(self, request, client_address):
        """A bot that a test killed has hung up."""

    def fail(self, method, code, description="Refused", *, retry_after=None, times=1):
        self._failures[method].extend([Refusal(code, description, retry_after)] * times)

    def push(self, **content):
        with self.changed:
            self.updates.append({"update_id": next(self.update_ids), **content})
            if query := content.get("callback_query"):
                self._presses.add(query["id"])
            self.changed.notify_all()

    def wait_for(self, condition, seconds=60):
        with self.changed:
            found = self.changed.wait_for(condition, seconds)
        assert found, f"it never happened; the bot sent {[each.get('text') for each in self.messages]}"
        return found

    def answer(self, method, given):
        if hook := self.before.get(method):
            hook(given)
        with self.changed:
            self.calls.append((method, given))
            self.changed.notify_all()
            if method.startswith("send") and time.monotonic() < self._blocked:
                self.too_early += 1
                raise Refusal(429, "Too Many Requests", 1)
            if self._failures[method]:
                refusal = self._failures[method].popleft()
                self._blocked = time.monotonic() + refusal.body.get("parameters", {}).get("retry_after", 0)
                raise refusal
            if not hasattr(self, f"api_{method}"):
                raise Refusal(404, "Not Found")
            return getattr(self, f"api_{method}")(**given)

    def api_getMe(self):
        return {"id": 424242, "is_bot": True, "first_name": "Muse", "username": "my_muse_bot"}

    def api_getUpdates(self, offset=0, limit=100, timeout=0, allowed_updates=None):
        """An update stays until a higher offset confirms it. A second poller ends the first with a 409."""
        self.updates = self.updates[offset:] if offset < 0 else [u for u in self.updates if u["update_id"] >= offset]
        self._poller = me = object()
        self.changed.notify_all()
        self.changed.wait_for(lambda: self.updates or self._poller is not me, timeout)
        if self._poller is not me:
            raise Refusal(409, "Conflict: terminated by other getUpdates request")
        return self.updates[: min(limit, 100)]

    def api_sendMessage(self, chat_id, text, entities=(), reply_markup=None, **rest):
        return self._post(chat_id, **self._check(text, entities, reply_markup), **rest)

    def api_sendVoice(self, chat_id, voice, caption="", **rest):
        if not voice.startswith(b"OggS") or b"OpusHead" not in voice[:100] or count_units(caption) > 1024:
            raise Refusal(400, "Bad Request: not a voice note")
        return self._post(chat_id, voice=voice, caption=caption, **rest)

    def api_editMessageText(self, chat_id, message_id, text, entities=(), reply_markup=None, **_):
        found = [each for each in self.messages if (each["chat"]["id"], each["message_id"]) == (chat_id, message_id)]
        content = self._check(text, entities, reply_markup)
        if not found or found[0] | content == found[0]:
            raise Refusal(400, f"Bad Request: message {'is not modified' if found else 'to edit not found'}")
        found[0].update(content)
        return True

    def api_answerCallbackQuery(self, callback_query_id, text=""):
        if callback_query_id not in self._presses or len(text) > 200:
            raise Refusal(400, "Bad Request: query is too old, or its answer is too long")
        self._presses.remove(callback_query_id)
        self.toasts.append(text)
        return True

    def api_setMyCommands(self, commands, scope=None):
        assert all(each["command"].replace("_", "").isalnum() and each["description"] for each in commands)
        self.menu = [each["command"] for each in commands]
        return True

    def api_getFile(self, file_id):
        if file_id not in self.files or len(self.files[file_id]) > DOWNLOAD_BYTES:
            raise Refusal(400, f"Bad Request: {'file is too big' if file_id in self.files else 'invalid file_id'}")
        return {"file_id": file_id, "file_size": len(self.files[file_id]), "file_path": f"documents/{file_id}"}

    def _check(self, text, entities, markup):
        if not text.strip() or count_units(text) > 4096:
            raise Refusal(400, f"Bad Request: message {'is too long' if text.strip() else 'text is empty'}")
        if any(each["offset"] + each["length"] > count_units(text) for each in entities):
            raise Refusal(400, "Bad Request: an entity ends after the text")
        for button in itertools.chain(*(markup or {}).get("inline_keyboard", ())):
            if not button["text"] or not 1 <= len(button["callback_data"].encode()) <= 64:
                raise Refusal(400, "Bad Request: BUTTON_DATA_INVALID")
        return {"text": text.strip(), "entities": list(entities)[:100], "reply_markup": markup}

    def _post(self, chat_id, **content):
        if int(chat_id) not in self.known_chats:
            raise Refusal(403, "Forbidden: bot can't initiate conversation with a user")
        message = {"message_id": next(self.message_ids), "chat": {"id": int(chat_id), "type": "private"}}
        self.messages.append(message | content)
        return message


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        content = self.server.files.get(self.path.removeprefix(f"/file/bot{TOKEN}/documents/"))
        content = self.server.pages.get(self.path, content)  # it also stands in for the web
        self._reply(404 if content is None else 200, content or b"")

    def do_POST(self):
        body, kind = self.rfile.read(int(self.headers["Content-Length"])), self.headers["Content-Type"]
        given = json.loads(body) if "json" in kind else _read_form(kind, body)
        bot, _, method = self.path.rpartition("/")
        try:
            if bot != f"/bot{TOKEN}":
                raise Refusal(401, "Unauthorized")
            self._reply(200, json.dumps({"ok": True, "result": self.server.answer(method, given)}).encode())
        except Refusal as refusal:
            if refusal.code:
                self._reply(
                    refusal.code, b"<h1>Gateway</h1>" if refusal.code == 502 else json.dumps(refusal.body).encode()
                )

    def _reply(self, status, body):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def _read_form(kind, body):
    form = BytesParser(policy=HTTP).parsebytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
    parts = [(part, part.get_payload(decode=True)) for part in form.iter_parts()]
    return {
        part.get_param("name", header="content-disposition"): content if part.get_filename() else content.decode()
        for part, content in parts
    }


class Phone:
    """One chat with the bot."""

    def __init__(self, server, chat=OWNER, kind="private"):
        self.server, self.chat = server, {"id": chat, "type": kind}
        self.user = {"id": abs(chat), "is_bot": False, "first_name": "Mei"}
        server.known_chats.add(chat)

    def send(self, text=None, *, update="message", **content):
        content |= {"text": text} if text else {}
        head = {"message_id": next(self.server.message_ids), "date": self.server.date, "chat": self.chat}
        self.server.push(**{update: head | {"from": self.user} | content})

    def forward(self, text, name="Lin", **content):
        sender = {"id": 9, "is_bot": False, "first_name": name}
        self.send(text, forward_origin={"type": "user", "date": self.server.date, "sender_user": sender}, **content)

    def attach(self, content, name="", **fields):
        """What stands for a file in a message: `send(document=attach(...))`, or `voice=attach(..., duration=3)`."""
        file_id = f"file-{len(self.server.files)}"
        self.server.files[file_id] = content
        return {"file_id": file_id, "file_size": len(content), **({"file_name": name} if name else {}), **fields}

    def press(self, label, message=None):
        """Press the first button whose text starts with `label`, under the newest message that has one."""
        shown = [message] if message else reversed(self.messages)
        message, data = next((m, data) for m in shown for text, data in buttons(m).items() if text.startswith(label))
        message = {"message_id": message["message_id"], "date": self.server.date, "chat": self.chat}
        query = {"id": f"press-{next(self.server.message_ids)}", "from": self.user, "message": message, "data": data}
        self.server.push(callback_query=query)

    @property
    def messages(self):
        """What the bot has sent here, as it reads now."""
        return [dict(each) for each in self.server.messages if each["chat"]["id"] == self.chat["id"]]

    @property
    def texts(self):
        return [each["text"] for each in self.messages if "text" in each]

    def see(self, words):
        """Wait for a message that holds `words`, and return it."""
        return self.server.wait_for(lambda: [each for each in self.messages if words in each.get("text", "")])[-1]


def buttons(message):
    """The callback data of a message's buttons, by their text."""
    rows = (message.get("reply_markup") or {}).get("inline_keyboard", ())
    return {button["text"]: button["callback_data"] for row in rows for button in row}


@contextmanager
def serve_telegram():
    server = Telegram()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
