// Plays the moments that are news. The server always sends the newest few, as templates, oldest first.

import { play } from "./sound.js";

const curtain = document.getElementById("moment");
const connection = document.getElementById("connection");
// In milliseconds: left to itself, and with another waiting. They depend on nothing but the kind.
const LENGTHS = { dice: [3000, 600], entrance: [5500, 2200], trap: [5500, 2600], rest: [5500, 2600] };
const USUAL = [4000, 1800];
const MOST_WAITING = 2;
const WAKING = 2000;

const time = (element) => Date.parse(element.dataset.logged);
const latest = () => Math.max(0, ...[...document.querySelectorAll("[data-logged]")].map(time));
const weight = ({ cue }) => Number(cue.dataset.weight);
// An entry that is undone, or whose ghost is hidden again, is no longer sent.
const stands = ({ entry }) => entry.isConnected;

let seenUpTo = latest(), woke = -WAKING, waiting = [], showing, timer;

function advance() {
  clearTimeout(timer);
  if (showing) {
    const length = (LENGTHS[showing.cue.dataset.kind] ?? USUAL)[waiting.length ? 1 : 0];
    const left = showing.began + length - performance.now();
    if (left > 0 && stands(showing)) return void (timer = setTimeout(advance, left));
  }
  showing = waiting.shift();
  if (!showing) return curtain.replaceChildren();
  showing.began = performance.now();
  curtain.replaceChildren(showing.cue.content.cloneNode(true));
  play(showing.cue.dataset.sound);
  advance();
}

function queue(news) {
  // Plain dice are not worth waiting for: they are at the foot of the screen too.
  const all = [...waiting, ...news].filter(stands).filter((each, n, { length }) =>
    weight(each) || n === length - 1
  );
  const room = MOST_WAITING + (showing ? 0 : 1);
  const kept = [...all].sort((a, b) => weight(a) - weight(b)).slice(-room);
  waiting = all.filter((each) => kept.includes(each));
}

document.addEventListener("live:patched", () => {
  // A connection's first patch is what was missed, and arrives before the page calls itself live.
  const catchingUp = connection.dataset.state !== "live" || performance.now() - woke < WAKING;
  const cues = [...document.querySelectorAll("#region-moments template")].filter((cue) =>
    time(cue) > seenUpTo
  );
  queue(catchingUp ? [] : cues.map((cue) => ({ cue, entry: cue.parentElement })));
  seenUpTo = Math.max(seenUpTo, latest());
  advance();
});

document.addEventListener("visibilitychange", () => (woke = performance.now()));
