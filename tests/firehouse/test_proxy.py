"""deploy/nginx.conf in a real nginx, changed only in its ports and paths."""

import os
import shutil
import socket
import ssl
import subprocess

import httpx
import pytest
from django.urls import reverse

from benchmarks.machine import is_listening
from firehouse.throttling import PASSWORDS_FROM_AN_ADDRESS
from tests.support.nights import Night, post_form, roll, watching
from tests.support.servers import ROOT, Installation, free_port, lacking, wait_until

FRAME = """
daemon off; master_process off; pid {0}/nginx.pid; error_log {0}/nginx-errors.log;
events {{}}
http {{
    gzip on; gzip_types *;
    client_body_temp_path {0}/body; proxy_temp_path {0}/proxy;
    fastcgi_temp_path {0}/unused; uwsgi_temp_path {0}/unused; scgi_temp_path {0}/unused;
    {1}
}}"""
CERTIFY = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
CERTIFY += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"


@pytest.fixture
def proxied(migrated_sqlite, tmp_path):
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not (nginx and shutil.which("openssl")):
        lacking("nginx or openssl", "Get them with `apt-get install nginx openssl`.")
    subprocess.run(CERTIFY.split(), cwd=tmp_path, check=True, capture_output=True)
    port = free_port()
    data = shutil.copytree(migrated_sqlite.folder, tmp_path / "data")
    server = Installation(data, FIREHOUSE_URL=f"https://127.0.0.1:{port}")
    night = Night(server)
    night.public = server.start().environment["FIREHOUSE_URL"]
    example = (ROOT / "deploy" / "nginx.conf").read_text()
    for theirs, ours in {
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        "/etc/letsencrypt/live/firehouse.example.org": str(tmp_path),
        "/var/log/nginx": str(tmp_path),
    }.items():
        assert theirs in example
        example = example.replace(theirs, ours)
    (tmp_path / "nginx.conf").write_text(FRAME.format(tmp_path, example))
    with subprocess.Popen(
        [nginx, "-e", tmp_path / "nginx-errors.log", "-c", tmp_path / "nginx.conf"]
    ) as proxy:
        try:
            wait_until(lambda: is_listening(port))
            yield night
        finally:
            proxy.terminate()
            server.stop()


def test_a_table_plays_through_nginx_over_https_and_no_link_reaches_a_log(proxied, tmp_path):
    night, trust = proxied, ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    player = httpx.Client(base_url=night.public, verify=trust, trust_env=False, timeout=30)
    signed_in = post_form(player, night.players[0])
    assert signed_in.status_code == 302
    assert signed_in.headers["Strict-Transport-Security"] == "max-age=86400"
    assert [cookie.secure for cookie in player.cookies.jar] == [True, True]

    player.headers.update({"X-CSRFToken": player.cookies["csrftoken"], "Origin": night.public})
    with watching(player, night.play) as until:
        roll(player, night.ada_rolls, "through the proxy")
        until("through the proxy")

    plain = httpx.get(night.server.url + night.play, trust_env=False)
    assert plain.headers["Location"] == night.public + night.play

    def refuses_100_mb(path):
        request = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {100 * 2**20}\r\n"
        with (
            socket.create_connection(("127.0.0.1", player.base_url.port), timeout=30) as plain,
            trust.wrap_socket(plain, server_hostname="127.0.0.1") as secure,
        ):
            secure.sendall(f"{request}Expect: 100-continue\r\n\r\n".encode())
            return {b"413": True, b"100": False}[secure.recv(12)[-3:]]

    assert refuses_100_mb(night.play)
    assert not refuses_100_mb(reverse("bring-in"))
    assert not refuses_100_mb(reverse("hand-in", args=[night.play.split("/")[2]]))

    # Limits go by the address that nginx saw, whatever a visitor's own headers say.
    def sign_in(number):
        headers = {"X-Forwarded-For": f"203.0.113.{number}"}
        return player.post("/sign-in/", data={"username": f"guess{number}"}, headers=headers).status_code

    most = PASSWORDS_FROM_AN_ADDRESS.most
    assert [sign_in(number) for number in range(most + 1)] == [200] * most + [429]
    neighbour = httpx.HTTPTransport(verify=trust, local_address="127.0.0.2")
    with httpx.Client(base_url=night.public, transport=neighbour, trust_env=False) as elsewhere:
        assert post_form(elsewhere, "/sign-in/", username="egon").status_code == 200

    player.get(f"{night.play}?screen=the-screens-token", headers={"Referer": night.public + night.join})
    night.server.stop()
    assert player.get(night.join).status_code == 502
    wait_until(lambda: "/join/[hidden] 502" in (tmp_path / "firehouse.log").read_text())
    logs = "".join(file.read_text() for file in tmp_path.rglob("*.log"))
    for secret in (night.join, night.players[0], "the-screens-token"):
        assert secret not in logs
