from playwright.sync_api import expect

from campaigns.log.history import SHOWN_LIVE
from tests.support.devices import dialog, is_live, logged, submit
from tests.support.nights import act, roll

# Each region's elements, attributes and text, less the classes that come and go with an animation.
REGIONS = """() => {
    const show = (node) => node.nodeType !== Node.ELEMENT_NODE ? node.textContent : [
        node.tagName,
        [...node.attributes].filter((each) => each.name !== "class").map((each) => `${each.name}=${each.value}`).sort(),
        [...node.classList].filter((name) => name !== "fresh"),
        [...node.childNodes].map(show),
    ];
    return [...document.querySelectorAll(".region")].map(show);
}"""  # noqa: E501


def start_a_spend(phone, explanation):
    phone.locator("#region-stars button.pool").first.click()
    form = dialog(phone)
    form.get_by_label("Brownie Points for extra dice").fill("2")
    form.get_by_label("What makes it possible?").fill(explanation)
    return form


def test_a_phone_back_from_ten_rounds_offline_matches_a_fresh_load_and_keeps_its_typing(night, devices):
    phone, gm = devices.phone(night.players[0]), night.server.visitor(night.gm)
    form = start_a_spend(phone, "I wedge the do")
    phone.context.set_offline(True)
    expect(phone.locator("#connection")).to_contain_text("behind")

    for number in range(1, 11):
        for _ in range(2):
            assert roll(gm, night.ada_rolls, f"in round {number}").status_code == 204
        assert act(gm, night.end_round(number)).status_code == 204
    assert "Round 11" not in phone.content()

    phone.context.set_offline(False)
    logged("Round 11", phone)
    fresh = devices.phone(night.players[0])
    expect(fresh.locator(".term").first).to_be_attached()
    expect(fresh.locator("[aria-live=off]")).to_have_count(0)
    assert phone.evaluate(REGIONS) == fresh.evaluate(REGIONS)
    expect(phone.locator("#region-log > *")).to_have_count(SHOWN_LIVE)
    expect(form.get_by_label("What makes it possible?")).to_have_value("I wedge the do")
    submit(phone)
    logged("I wedge the do", phone)
    expect(phone.locator("#region-log > *")).to_have_count(SHOWN_LIVE)


def test_a_tap_whose_answer_is_lost_is_sent_again_and_rolls_once(night, devices):
    phone, keys = devices.phone(night.players[0]), []

    def lose_the_first_two_answers(route):
        if key := route.request.headers.get("idempotency-key"):
            keys.append(key)
            if len(keys) <= 2:
                assert route.fetch().status == 204
                return route.abort("connectionreset")
        return route.continue_()

    phone.route("**/roll/", lose_the_first_two_answers)
    start_a_spend(phone, "Second time lucky")
    submit(phone)
    assert keys == night.entries("roll") * 3
    assert night.points("Ada") == 18


def test_eight_tabs_in_one_browser_all_work(night, devices):
    tabs = [devices.phone(night.players[0])]
    for _ in range(7):
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(night.play)
        is_live(tabs[-1])
    assert not any(tab.evaluate("document.hidden") for tab in tabs)

    for number in (0, 3, 7):  # Two without a stream, and one with.
        start_a_spend(tabs[number], f"From tab {number}")
        submit(tabs[number])
        logged(f"From tab {number}", *tabs)
    assert night.points("Ada") == 14

    for tab in tabs[1:]:
        tab.close()
    roll(night.server.visitor(night.gm), night.ada_rolls, "with one tab left")
    logged("with one tab left", tabs[0])
