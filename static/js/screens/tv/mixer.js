// Ambience, the pulse of a bust, music and effects, under one volume. The levels leave room for all at once.

import { loopOf } from "./ambience.js";
import { effects } from "./effects.js";
import { synth } from "./synth.js";

const LEVELS = { calm: 0.7, tense: 1.1, pulse: 1.3, music: 0.45, effects: 0.55 };
const FADE = 0.5;

// Plays one loop at a time, and fades from each to the next.
function channel(output) {
  const audio = output.context;
  let wanted, playing;
  return async (layers, dark, level) => {
    const key = layers && `${layers} ${dark}`;
    if (key !== wanted?.key) {
      playing?.gain.setTargetAtTime(0, audio.currentTime, FADE);
      playing?.source.stop(audio.currentTime + 8 * FADE);
      playing = null;
      const mine = wanted = { key, level }, buffer = layers && await loopOf(layers, dark);
      if (!buffer || mine !== wanted) return;
      const source = new AudioBufferSourceNode(audio, { buffer, loop: true });
      const fader = new GainNode(audio, { gain: 0 });
      source.connect(fader).connect(output);
      source.start();
      playing = { source, gain: fader.gain };
    } else wanted.level = level;
    playing?.gain.setTargetAtTime(wanted.level, audio.currentTime, FADE);
  };
}

export function mixer(audio) {
  const master = new GainNode(audio);
  master.connect(audio.destination);
  const bus = (gain) => {
    const node = new GainNode(audio, { gain });
    node.connect(master);
    return node;
  };
  const ambience = channel(master), pulse = channel(master), foreground = bus(LEVELS.effects);
  return {
    volume: master.gain,
    music: bus(LEVELS.music),
    play: (name) => effects(synth(foreground))[name](),
    setScene: ({ sounds = "", dark = false, tense = false }) =>
      Promise.all([
        ambience(sounds, dark, tense ? LEVELS.tense : LEVELS.calm),
        pulse(tense ? "pulse" : "", false, LEVELS.pulse),
      ]),
  };
}
