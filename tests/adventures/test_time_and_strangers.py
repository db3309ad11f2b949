import pytest

from adventures.scenes import running_order
from adventures.scenes.commands.playing import begin_scene
from adventures.scenes.cues.time import WrittenTime, set_scene_time
from adventures.scenes.script import SceneScript, Script
from characters import roster
from characters.clock import advance_clock
from director.next_step import next_step
from rules import time
from rules.refusal import Refusal
from tests.support import scenes

TEN_AT_NIGHT = 22 * time.HOUR


def clock(firm):
    return time.moment(firm.campaign.clock)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("11:30 pm", "Day 1, 23:30"),
        ("11.30 P.M.", "Day 1, 23:30"),
        ("12am", "Day 2, 00:00"),
        ("12 noon", "Day 2, 12:00"),
        ("Midnight. The rink is dark.", "Day 2, 00:00"),
        ("23:00 tomorrow", "Day 2, 23:00"),
        ("next morning", "Day 2, 09:00"),
        ("Day 3, 14:00", "Day 3, 14:00"),
        ("Half an hour later", "Day 1, 22:30"),
        ("2 days later", "Day 3, 22:00"),
        *[(each, None) for each in ("20 minutes", "7", "25:00", "1.50 hours", "0 days later", "running out")],
    ],
)
def test_a_time_is_read_as_people_write_it(typed, meant):
    when = time.When.read(typed)
    assert (when and time.moment(when.after(TEN_AT_NIGHT))) == meant


def test_the_clock_is_set_to_a_time_once_and_never_backwards(firm):
    gm, asked = firm.browser(), {"amount": 1, "unit": "hour", "since": firm.campaign.clock}
    answers = [gm.post(firm.url("advance-clock"), asked | {"until": "11:30 pm"}) for _ in range(2)]
    assert [each.status_code for each in answers] == [204, 422]
    asked["since"] = firm.campaign.clock
    assert "only goes forward" in gm.post(firm.url("advance-clock"), asked | {"until": "Day 1, 9 am"}).text
    assert "Write a time" in gm.post(firm.url("advance-clock"), asked | {"until": "teatime"}).text
    assert clock(firm) == "Day 1, 23:30"


def test_a_scene_sets_the_clock_as_it_begins_or_at_a_press(firm):
    rink = SceneScript("The rink", "Time: 9 pm\n\n> It is dark.\n\nTime: 20 minutes later")
    first, second = scenes.play(firm, Script("Late", scenes=[rink, SceneScript("The bar", "Time: 9:10 pm")]))
    assert clock(firm) == "Day 1, 21:00"
    assert next_step(firm.seat(), None).moves[0].label == "Read it aloud"
    assert "Set the clock to Day 1, 21:20" in firm.browser().get(firm.url("play")).text
    set_scene_time(firm.gm, first, later := scenes.cue(firm, WrittenTime, 1))
    with pytest.raises(Refusal, match="that far already"):
        set_scene_time(firm.gm, first, later)
    begin_scene(firm.gm, second)
    assert clock(firm) == "Day 1, 21:20"
    advance_clock(firm.gm, 12 * time.HOUR)
    begin_scene(firm.gm, first)
    assert clock(firm) == "Day 2, 09:20"


def test_one_click_puts_a_new_extra_in_the_scene_or_the_fight(firm):
    shop, *_ = scenes.play(firm)
    gm, known = firm.browser(), len(roster.extras(firm.table))
    assert firm.url("meet-a-stranger") in gm.get(firm.url("play")).text
    gm.post(firm.url("meet-a-stranger"))
    extra = roster.extras(firm.table)[known]
    assert sorted(firm.pools(extra).values()) == [1, 2, 2, 3]
    assert firm.url("speak-as", extra) in gm.get(firm.url("play")).text
    assert running_order.spotlight(firm.table).extra_id == extra.id
    assert extra.name in firm.log(firm.players[0])
    assert extra.manner not in firm.log(firm.players[0])
    firm.undo()
    assert (len(roster.extras(firm.table)), running_order.current(firm.table).body) == (known, shop.body)
    firm.bust()
    assert firm.url("add-bystander", firm.encounter) in gm.get(firm.url("play")).text
