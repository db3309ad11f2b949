"""Chime and Vibrate belong to the seat, whichever browser sits in it."""

from campaigns.models import Entry


def test_a_players_alerts_follow_them_to_another_browser_and_nobody_else(firm):
    (one, other, *_), seated = firm.players, firm.browser
    entries, switch, play = Entry.objects.count(), firm.url("switch-alert"), firm.url("play")
    assert 'data-alerts=""' in seated(one).get(play).text
    for alert, on in (("chime", "true"), ("vibration", "true"), ("vibration", "false")):
        assert seated(one).post(switch, {"alert": alert, "on": on}).status_code == 204
    assert seated(one).post(switch, {"alert": "is_ghostmaster", "on": "true"}).status_code == 400

    page = seated(one).get(play).text
    assert 'data-alerts="chime"' in page
    assert "An iPhone on silent stays silent." in page
    assert 'data-alerts=""' in seated(other).get(play).text
    assert Entry.objects.count() == entries
