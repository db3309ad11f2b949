"""The least that could do each job, to measure Firehouse against."""

import asyncio
from contextlib import suppress

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpResponse
from django.urls import path

from live.streams import Application, Message, Receive, Send

urlpatterns = [path("", lambda request: HttpResponse())]

PAGE = b"""<!doctype html><button>Roll</button><div id="region-log"></div><script>
const log = document.getElementById("region-log"), source = new EventSource("/stream");
source.onopen = () => document.body.dataset.live = "";
source.onmessage = ({ data }) => log.prepend(data, document.createElement("br"));
document.querySelector("button").onclick = () => fetch("/" + window.mark, { method: "POST" });
</script>"""


def empty_django() -> object:
    settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"], MIDDLEWARE=[], SECRET_KEY="unused")
    return get_asgi_application()


def relay() -> Application:
    """Passes the path of each POST to every open stream."""
    streams: list[Send] = []

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        kind = b"text/event-stream" if scope["path"] == "/stream" else b"text/html"
        await send({"type": "http.response.start", "status": 200, "headers": [(b"content-type", kind)]})
        if scope["path"] == "/stream":
            streams.append(send)
            with suppress(asyncio.CancelledError):
                while (await receive())["type"] != "http.disconnect":
                    pass
            streams.remove(send)
        elif scope["method"] == "POST":
            event = b"data: %s\n\n" % scope["raw_path"]
            for stream in streams:
                await stream({"type": "http.response.body", "body": event, "more_body": True})
            await send({"type": "http.response.body"})
        else:
            await send({"type": "http.response.body", "body": PAGE})

    return application
