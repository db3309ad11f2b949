import logging

import pytest
from django.core.exceptions import ImproperlyConfigured

from firehouse import environment, logs
from tests.support.servers import Installation


def test_a_public_https_address_is_all_that_check_deploy_needs(tmp_path):
    real = {"DJANGO_SETTINGS_MODULE": "firehouse.settings", "FIREHOUSE_URL": "https://firehouse.example.org"}
    done = Installation(tmp_path, **real).run("check", "--deploy", "--fail-level", "DEBUG")
    assert "no issues (2 silenced)" in done.stdout


def test_hsts_binds_other_sites_only_when_asked(monkeypatch):
    assert environment.hsts() == (86400, False, False)
    monkeypatch.setenv("FIREHOUSE_HSTS", "max-age=31536000; includeSubDomains; preload")
    assert environment.hsts() == (31536000, True, True)
    monkeypatch.setenv("FIREHOUSE_HSTS", "a year")
    with pytest.raises(ImproperlyConfigured, match="FIREHOUSE_HSTS"):
        environment.hsts()


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        (" https://Firehouse.Example.org/ ", "https://firehouse.example.org"),
        ("https://example.org:443", "https://example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://büro.example", "https://xn--bro-hoa.example"),
    ],
)
def test_the_public_address_is_read_as_a_browser_writes_its_origin(monkeypatch, given, origin):
    monkeypatch.setenv("FIREHOUSE_URL", given)
    assert environment.public_url() == origin


@pytest.mark.parametrize(
    "given", ["example.org", "https://example.org/game", "https://", "http://a:b", "ftp://a"]
)
def test_a_public_address_that_cannot_work_is_refused(monkeypatch, given):
    monkeypatch.setenv("FIREHOUSE_URL", given)
    with pytest.raises(ImproperlyConfigured, match="must look like"):
        environment.public_url()


def test_proxies_are_addresses_or_networks(monkeypatch):
    monkeypatch.setenv("FIREHOUSE_PROXIES", "10.0.0.7, 172.16.0.0/12")
    assert environment.trusted_proxies() == ["10.0.0.7/32", "172.16.0.0/12"]
    monkeypatch.setenv("FIREHOUSE_PROXIES", "nginx")
    with pytest.raises(ImproperlyConfigured, match="FIREHOUSE_PROXIES"):
        environment.trusted_proxies()


@pytest.mark.parametrize(
    "link",
    ["/join/{}/", "/return/{}/", "/welcome/{}/", "/live/c/1/?a=b&screen={}", "?next=/c/%3Fscreen%3D{}"],
)
def test_links_are_cut_from_messages_and_tracebacks(link):
    link = link.format("Sl1me-and_tide")
    trouble = (ValueError, ValueError(link), None)
    text = logs.Formatter().format(logging.LogRecord("", logging.ERROR, "", 0, "At %s", (link,), trouble))
    assert text.count("[hidden]") == 2
    assert "Sl1me" not in text
    assert "tide" not in text


def test_pages_allow_only_their_own_scripts_and_send_no_referrer_elsewhere(client, db):
    response = client.get("/sign-in/")
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert response["Referrer-Policy"] == "same-origin"
