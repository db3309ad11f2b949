from datetime import timedelta

import pytest

from integrations.discord import courier, outbox
from integrations.discord.models import Topic
from tests.support.discord import ADDRESS


@pytest.fixture
def deliver(firm, discord, settings, monkeypatch):
    """Connects the firm to the stand-in, and gives a function that does what the courier's thread would."""
    settings.DISCORD_API, discord.allowance = discord.api, 1000
    monkeypatch.setattr(outbox, "QUIET", timedelta(0))
    connected = firm.browser().post(firm.url("connect-discord"), {"address": ADDRESS, "topics": Topic.values})
    assert connected.status_code == 204

    def deliver():
        before = None
        while before != discord.requests:
            before = discord.requests
            courier.make_rounds()
        return discord.text

    return deliver
