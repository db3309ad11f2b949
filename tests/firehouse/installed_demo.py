"""Run by scripts/check-wheel, with nothing installed but Firehouse: serves the demo and visits it."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib import parse, request


def visit(link):
    """Signs in, then opens every page that the navigation offers, their static files, and the stream."""
    browser = request.build_opener(request.ProxyHandler({}), request.HTTPCookieProcessor())

    def fetch(path, data=None):
        return browser.open(parse.urljoin(link, path), data, timeout=60)

    token = re.search(r'data-csrf="(\w+)"', fetch(link).read().decode())[1]
    page = fetch(link, f"csrfmiddlewaretoken={token}".encode()).read().decode()
    navigation = set(re.findall(r'href="(/[^"]*)"', re.search(r"<nav.*?</nav>", page, re.DOTALL)[0]))
    pages = "".join(fetch(path).read().decode() for path in navigation)
    files = set(re.findall(r'"(/static/[^"#]+)', pages))
    assert len(files) > 5
    assert all(fetch(path).read() for path in files)
    with fetch(re.search(r'data-stream="([^"]+)"', page)[1]) as stream:
        assert stream.readline() == b"event: patch\n"
        assert json.loads(stream.readline().removeprefix(b"data: "))["log"]
    return pages


def main():
    command = [Path(sys.executable).with_name("firehouse"), "serve", "--demo", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            links = (found[0] for line in server.stdout if (found := re.search(r"http\S+/return/\S+", line)))
            assert "Mister Marrow" in visit(next(links))
            assert "Mister Marrow" not in visit(next(links))
        finally:
            server.terminate()
    print(f"The installed demo plays on Python {sys.version.split()[0]}.")


if __name__ == "__main__":
    main()
