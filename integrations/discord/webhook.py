"""Discord's side: its addresses, and what its answers mean. No error's own words leave this file."""

import json
import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from urllib.parse import parse_qs

import msgspec
from django.conf import settings

from integrations.discord.message import PICTURE, Message
from integrations.discord.models import Channel, Trouble
from rules.refusal import Refusal

if TYPE_CHECKING:
    import httpx

USER_AGENT = "DiscordBot (firehouse, 0.1)"
LONGEST_WAIT = 24 * 60 * 60
ID = r"[0-9]{17,20}"
_ADDRESS = re.compile(
    r"(?:https://)?(?:(?:ptb|canary|www)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?/webhooks/"
    rf"(?P<webhook>{ID}/[\w-]{{20,150}})/?(?:\?(?P<query>\S*))?",
    re.ASCII | re.IGNORECASE,
)
# Discord's codes for a forum with no thread named, and for a thread that is unknown, archived or locked.
_CODES = {220001: Trouble.FORUM, 10003: Trouble.THREAD, 50083: Trouble.THREAD, 160005: Trouble.THREAD}


@dataclass(frozen=True)
class WebhookAddress:
    """The host is not kept, so nothing that anyone types can choose where a request goes."""

    webhook: str = field(repr=False)
    thread: str = ""


def read_address(typed: str) -> WebhookAddress:
    found = _ADDRESS.fullmatch(typed.strip().strip("<>\"'"))
    if found is None:
        raise Refusal(
            "That is not a Discord webhook’s address. In the channel’s settings, open Integrations, "
            "then Webhooks, and press Copy Webhook URL."
        )
    thread = parse_qs(found["query"] or "").get("thread_id", [""])[0]
    if thread and not re.fullmatch(ID, thread):
        raise Refusal("A thread’s id is a number of 17 to 20 digits.")
    return WebhookAddress(found["webhook"], thread)


@dataclass(frozen=True)
class Reply:
    trouble: Trouble | None = None
    # Discord will never take this message, though it may take others.
    refused: bool = False
    wait: float = 0


class _Complaint(msgspec.Struct):
    code: int = 0
    retry_after: float = 0


def send(channel: Channel, message: Message) -> Reply:
    import httpx

    picture, payload = message.picture, message.payload()
    try:
        response = httpx.post(
            f"{settings.DISCORD_API}/webhooks/{channel.webhook}",
            # Without `wait`, Discord reports no error for a message that it did not save.
            params={"wait": "true"} | ({"thread_id": channel.thread} if channel.thread else {}),
            json=None if picture else payload,
            data={"payload_json": json.dumps(payload)} if picture else None,
            files={"files[0]": (PICTURE, picture, "image/webp")} if picture else None,
            headers={"User-Agent": USER_AGENT},
            timeout=settings.DISCORD_SECONDS,
            follow_redirects=False,
            trust_env=False,
        )
    except httpx.HTTPError:
        return Reply(Trouble.UNREACHABLE)
    return _meaning(response)


def _meaning(response: "httpx.Response") -> Reply:
    status, headers = response.status_code, response.headers
    spent = headers.get("X-RateLimit-Remaining") == "0"
    pause = _seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0
    if response.is_success:
        return Reply(wait=pause)
    try:
        complaint = msgspec.json.decode(response.content, type=_Complaint)
    except msgspec.DecodeError:  # From something in front of Discord.
        complaint = _Complaint()
    if status == 429:
        return Reply(Trouble.LIMITED, wait=_seconds(complaint.retry_after or headers.get("Retry-After")))
    if complaint.code in _CODES:
        return Reply(_CODES[complaint.code])
    if status in (401, 404) or (status == 403 and complaint.code):
        return Reply(Trouble.GONE)
    return Reply(refused=True, wait=pause) if status in (400, 413) else Reply(Trouble.FAILING)


def _seconds(said: str | float | None) -> float:
    try:
        return min(max(0, float(said or 0)), LONGEST_WAIT)
    except ValueError:
        return 0
