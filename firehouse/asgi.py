import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from servestatic import ServeStaticASGI

from live.streams import Streams

THREADS = 8
YEAR = 365 * 24 * 60 * 60


def build() -> Streams:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "firehouse.settings")
    # Every view is synchronous. On a fixed pool of threads they keep their database connections,
    # where Django's ASGI handler would start a thread and a connection for each request.
    django: Any = get_wsgi_application()
    site: Any = WSGIMiddleware(django, workers=THREADS)

    from firehouse.installation import collect_static
    from firehouse.watching import OpenPages

    if not settings.DEBUG:
        collect_static()
        site = ServeStaticASGI(site, root=settings.STATIC_ROOT, prefix=settings.STATIC_URL, max_age=YEAR)
    return Streams(site, OpenPages())


application = build()
