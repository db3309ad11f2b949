"""Fixtures for reading pages about a job."""

import html
import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


@pytest.fixture
def read(firm):
    """A page's <main> as a member is sent it, without the token that differs every time."""
    browsers = {}

    def read(member, name, *rows, **query):
        browser = browsers.setdefault(member.id, None) or firm.browser(member, htmx=False)
        browsers[member.id] = browser
        response = browser.get(firm.url(name, *rows), query)
        assert response.status_code == 200
        main = response.text.partition("<main")[2] or response.text
        return html.unescape(re.sub(r'name="(csrfmiddlewaretoken|key)" value="\w+"', "", main))

    return read


@pytest.fixture
def job(firm):
    from adventures.case_files.commands import plan_adventure
    from campaigns.models import Adventure

    details = {"client": "Mrs Ogg", "place": "The Odeon", "fee": 2000, "briefing": "It is in the stalls."}
    return plan_adventure(firm.gm, "Matinee", "The usher did it.", begin=True, **details).made(Adventure)


@pytest.fixture
def photo():
    def photo():
        data = io.BytesIO()
        Image.new("RGB", (40, 30), "green").save(data, "PNG")
        return SimpleUploadedFile("photo.png", data.getvalue())

    return photo
