"""The table screen's sound, rendered offline through the mixer that plays it."""

import math
from pathlib import Path

from adventures.scenery import backdrops
from adventures.scenery.commands import NOISES

SCRIPTS = Path(__file__).parents[2] / "static/js/screens/tv"
MEASURE = """async ({ places, noises }) => {
  const from = (name) => import(`/unhashed/${name}.js`);
  const [{ mixer }, { loopOf }, { effects }] = await Promise.all(["mixer", "ambience", "effects"].map(from));
  const level = (all) => Math.sqrt(all.reduce((sum, each) => sum + each * each, 0) / all.length);
  const peak = (all) => all.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
  // A click is a kink in the wave, sharper than those on either side of it.
  function seam(all) {
    const around = [...all.slice(-200), ...all.slice(0, 200)];
    const kinks = around.slice(2).map((each, n) => each - 2 * around[n + 1] + around[n]);
    return peak(kinks.splice(198, 2)) / peak(kinks);
  }
  async function heard(direct) {
    const audio = new OfflineAudioContext(1, 6 * 48000, 48000);
    await direct(mixer(audio));
    const all = (await audio.startRendering()).getChannelData(0);
    return { level: level(all.slice(-3 * 48000)), peak: peak(all) };
  }
  async function looped(sounds, dark) {
    const all = (await loopOf(sounds, dark)).getChannelData(0);
    return { level: level(all), peak: peak(all), seam: seam(all), cutShort: seam(all.slice(0, -1234)) };
  }
  const found = { loops: {}, effects: {}, silent: await heard(() => {}) };
  for (const [name, sounds, dark] of places) found.loops[name] = await looped(sounds, dark);
  for (const name of new Set([...Object.keys(effects({})), ...noises])) {
    found.effects[name] = await heard((desk) => desk.play(name));
  }
  found.calm = await heard((desk) => desk.setScene({ sounds: places[0][1] }));
  found.tense = await heard((desk) => desk.setScene({ sounds: places[0][1], tense: true }));
  found.turnedDown = await heard((desk) => {
    desk.volume.value = 0.1;
    desk.play("thunder");
  });
  return found;
}"""


def decibels(level):
    return 20 * math.log10(level)


def test_each_ambience_is_quiet_and_seamless_a_bust_is_louder_and_nothing_clips(server, devices):
    places = [(name, each.sounds, each.outdoors) for name, each in backdrops.every().items()]
    places += [("park by day", backdrops.every()["park"].sounds, False), ("bust", "pulse", False)]
    page = devices.laptop()
    page.route("**/unhashed/*", lambda route: route.fulfill(path=SCRIPTS / Path(route.request.url).name))
    page.goto("/")
    found = page.evaluate(MEASURE, {"places": places, "noises": list(NOISES)})

    for name, loop in found["loops"].items():
        assert -38 < decibels(loop["level"]) < -30, name
        assert loop["seam"] < 1, name
    assert sum(loop["cutShort"] > 1 for loop in found["loops"].values()) > len(places) / 2
    assert found["silent"]["peak"] == 0
    assert decibels(found["tense"]["level"]) - decibels(found["calm"]["level"]) > 5
    peaks = {name: each["peak"] for name, each in found["effects"].items()}
    assert min(peaks.values()) > 0.03, peaks
    loudest_place = max(each["peak"] for each in found["loops"].values())
    assert max(peaks.values()) + loudest_place + found["tense"]["peak"] < 1, peaks
    assert found["turnedDown"]["peak"] < peaks["thunder"] / 9
