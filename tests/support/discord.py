"""A stand-in for Discord's webhooks on loopback, which enforces its documented limits and errors."""

import json
import re
import threading
import time
from collections import deque
from contextlib import suppress
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

TOKEN = "a-token_that-must-Stay-out-of-every-log-0123456789"
WEBHOOK = f"123456789012345678/{TOKEN}"
# What a Ghostmaster pastes. Firehouse keeps only its end, and the tests' settings supply the host.
ADDRESS = f"https://discord.com/api/webhooks/{WEBHOOK}"
HANG = "hang"


def too_many(seconds):
    return 429, {"message": "You are being rate limited.", "retry_after": seconds, "global": False}, {}


def _size(text):
    return len(text.encode("utf-16-le")) // 2


def _faults(message, files):
    embeds, name = message.get("embeds", []), message.get("username", "Hook")
    images = [each["image"]["url"] for each in embeds if "image" in each]
    checks = {
        "it is empty": not (message.get("content") or embeds or files),
        "content is over 2,000": _size(message.get("content", "")) > 2000,
        "over 10 KB": len(json.dumps(message, ensure_ascii=False).encode()) > 10_000,
        "over 10 embeds": len(embeds) > 10,
        "a title is over 256": any(_size(each.get("title", "")) > 256 for each in embeds),
        "a description is over 4,096": any(_size(each.get("description", "")) > 4096 for each in embeds),
        "embeds are over 6,000": sum(_size(e.get("title", "") + e.get("description", "")) for e in embeds)
        > 6000,
        "a bad username": len(name) > 80 or re.search("clyde|discord", name, re.IGNORECASE),
        "over 100 users": len(message.get("allowed_mentions", {}).get("users", [])) > 100,
        "a picture is missing": any(url.removeprefix("attachment://") not in files for url in images),
    }
    return [fault for fault, found in checks.items() if found]


class _Request(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with self.server.lock:
            answer = self.server.answer(self.command, urlsplit(self.path), self.headers, *self._read(body))
        if answer == HANG:
            self.server.hanging.set()
            with suppress(OSError):
                self.connection.recv(1)  # Until the sender gives up, or dies.
            self.server.hanging.clear()
            return
        status, data, headers = answer
        content = json.dumps(data).encode() if data else b""
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_PATCH = do_DELETE = do_POST

    def _read(self, body):
        if not body:
            return None, {}
        if self.headers.get_content_type() == "application/json":
            return json.loads(body), {}
        form = message_from_bytes(f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + body)
        parts = {part.get_filename(): part.get_payload(decode=True) for part in form.get_payload()}
        return json.loads(parts.pop(None)), parts

    def log_message(self, *said):
        pass


class StandIn(ThreadingHTTPServer):
    """`mishaps` are the next answers: HANG, or a status, a body and headers. None of them saves a message.
    AutoMod refuses a message with a word that is `banned`.

    `offences` is whatever a client should never have done, and the fixture fails a test that leaves any.
    """

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Request)
        self.api = f"http://127.0.0.1:{self.server_address[1]}/api/v10"
        self.webhooks, self.is_forum, self.allowance, self.period = {WEBHOOK}, False, 5, 2
        self.saved, self.files, self.pinged, self.offences, self.banned = {}, [], [], [], set()
        self.mishaps, self.requests, self.lock, self.hanging = deque(), 0, threading.Lock(), threading.Event()
        self._unknown, self._barred_until, self._resets, self._left = set(), 0, 0, 0
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    @property
    def messages(self):
        return list(self.saved.values())

    @property
    def text(self):
        """The channel from top to bottom."""
        said = (
            [each["content"], *(embed["description"] for embed in each["embeds"])] for each in self.messages
        )
        return "\n".join(part for parts in said for part in parts if part)

    def answer(self, method, url, headers, message, files):
        self.requests += 1
        now, query, webhook = time.time(), parse_qs(url.query), url.path.removeprefix("/api/v10/webhooks/")
        webhook, _, id_ = webhook.partition("/messages/")
        if not re.fullmatch(r"DiscordBot \(.+, .+\)", headers.get("User-Agent", "")):
            return self._offence("no User-Agent", (403, None, {}))
        if self.hanging.is_set():
            self.offences.append("two requests at once")
        if webhook not in self.webhooks:
            answer = 404, {"message": "Unknown Webhook", "code": 10015}, {}
            if webhook in self._unknown:
                return self._offence("used again after a 404", answer)
            self._unknown.add(webhook)
            return answer
        if now < self._barred_until:
            return self._offence("did not wait", too_many(self._barred_until - now))
        if self.mishaps:
            mishap = self.mishaps.popleft()
            if mishap[0] == 429:
                self._barred_until = now + mishap[1]["retry_after"]
            return mishap
        if self.is_forum and "thread_id" not in query:
            return 400, {"message": "Forum channels need a thread", "code": 220001}, {}
        if method != "POST" and id_ not in self.saved:
            return 404, {"message": "Unknown Message", "code": 10008}, {}
        if method == "DELETE":
            del self.saved[id_]
            return 204, None, self._count(now)
        if any(word in json.dumps(message) for word in self.banned):
            return 400, {"message": "Blocked by AutoMod", "code": 200000}, {}
        if faults := _faults(message, files):
            return self._offence(faults, (400, {"message": "Invalid Form Body", "code": 50035}, {}))
        if method == "PATCH":
            self.saved[id_] |= message
            return 200, {"id": id_}, self._count(now)
        self._save(id_ := str(10**18 + self.requests), message, files)
        saved = {"id": id_} if query.get("wait") == ["true"] else None
        return 200 if saved else 204, saved, self._count(now)

    def _offence(self, what, answer):
        self.offences.append(what)
        return answer

    def _save(self, id_, message, files):
        self.saved[id_] = message
        self.files += files.values()
        allowed = message.get("allowed_mentions", {"parse": ["users", "roles", "everyone"]})
        for who in re.findall(r"(?<=<@)[!&]?\d+(?=>)|@everyone|@here", message.get("content", "")):
            if allowed.get("parse") or who in allowed.get("users", []):
                self.pinged.append(who)

    def _count(self, now):
        if now >= self._resets:
            self._resets, self._left = now + self.period, self.allowance
        self._left -= 1
        if not self._left:
            self._barred_until = self._resets
        return {
            "X-RateLimit-Remaining": self._left,
            "X-RateLimit-Reset-After": f"{self._resets - now + 0.001:.3f}",
        }

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()
