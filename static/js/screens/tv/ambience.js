// Each backdrop names some of these layers. Everything in a layer repeats within LOOP seconds, so a second
// time through ends exactly where it began, and plays round without a seam.

import { chance, noise, offline, synth } from "./synth.js";

const LOOP = 24;
const LOUDNESS = 0.025;
const HIGHEST_PEAK = 0.25;

const LAYERS = {
  hush: ({ bed }) => bed(320, 0.25, 2),
  wind({ bed }) {
    bed(420, 0.5, 3, 4);
    bed(760, 0.25, 5, 9);
  },
  leaves: ({ bed }) => bed(2200, 0.05, 4),
  waves({ bed }) {
    bed(260, 0.4, 4);
    bed(1300, 0.08, 3);
  },
  traffic({ bed, scatter, hiss }) {
    bed(140, 0.45, 2);
    scatter(4, (at) => hiss([300, 700, 250], at, 5, 0.35, 2));
  },
  rumble({ bed, drone }) {
    bed(90, 0.6, 3);
    drone(110, 0.012, 2);
  },
  hum({ bed, drone }) {
    bed(500, 0.08, 1);
    [100, 200, 301].forEach((pitch, n) => drone(pitch, 0.02 / (n + 1), n + 1));
  },
  murmur: ({ bed }) =>
    [[300, 31], [520, 47], [900, 67]].forEach(([pitch, swells]) => bed(pitch, 0.22, swells, 5)),
  organ: ({ drone }) => [110, 165, 220, 262, 330].forEach((pitch, n) => drone(pitch, 0.014, n + 1)),
  static: ({ bed }) => bed(3600, 0.025, 7),
  tumble: ({ bed }) => bed(240, 0.4, 20, 2),
  fire({ bed, scatter, hiss }) {
    bed(180, 0.35, 11);
    scatter(60, (at, some) => hiss([1500 + some * 3000, 1200], at, 0.03, some * 0.25));
  },
  clock: ({ beat, hiss }) => beat(24, (at, n) => hiss([n % 2 ? 1500 : 2100, 1400], at, 0.05, 0.25, 0.002)),
  beep: ({ beat, tone }) => beat(12, (at) => tone("sine", [980, 980], at, 0.25, 0.03)),
  beat: ({ beat, tone }) =>
    beat(48, (at, n) => {
      const bass = [110, 110, 131, 98][n >> 2 & 3];
      tone("sine", [120, 50], at, 0.25, 0.12);
      tone("triangle", [bass, bass], at + 0.25, 0.24, 0.08);
    }),
  machinery: ({ beat, hiss }) => beat(32, (at, n) => hiss(n % 4 ? [500, 300] : [3000, 2000], at, 0.3, 0.22)),
  rails: ({ beat, hiss }) => beat(16, (at) => [0, 0.16].forEach((n) => hiss([420, 240], at + n, 0.14, 0.5))),
  horns: ({ scatter, tone }) =>
    scatter(2, (at) => [350, 440].forEach((pitch) => tone("triangle", [pitch, pitch], at, 0.8, 0.03))),
  foghorn: ({ scatter, tone }) => scatter(1, (at) => tone("triangle", [116, 116, 110], at, 5, 0.14, 0.8)),
  owl: ({ scatter, tone, dark }) =>
    scatter(
      2,
      (at) =>
        [0, 0.55].forEach((n) =>
          dark
            ? tone("sine", [400, 380, 350], at + n, 0.7, 0.08, 0.1)
            : tone("sawtooth", [620, 480], at + n, 0.35, 0.03)
        ),
    ),
  wildlife: ({ scatter, tone, dark }) =>
    scatter(dark ? 20 : 9, (at, some) => {
      const through = dark ? [4200, 4200] : [2400 + some * 900, 3600, 2800];
      [0, 1, 2].forEach((n) =>
        tone("sine", through, at + n * (dark ? 0.07 : 0.16), dark ? 0.06 : 0.14, 0.025)
      );
    }),
  drips: ({ scatter, tone }) =>
    scatter(
      10,
      (at, some) =>
        [0.07, 0.02].forEach((volume, n) =>
          tone("sine", [700 + some * 500, 1900], at + n * 0.22, 0.1, volume, 0.004)
        ),
    ),
  creaks: ({ scatter, tone }) =>
    scatter(3, (at, some) => tone("sawtooth", [50, 70 + some * 60, 60, 110], at, 1.4, 0.03, 0.5)),
  footsteps: ({ scatter, hiss }) =>
    scatter(2, (at) => [0, 1, 2, 3, 4].forEach((n) => hiss([380, 180], at + n * 0.6, 0.16, 0.7 - n * 0.1))),
  typing: ({ scatter, hiss }) =>
    scatter(
      6,
      (at) => [0, 0.12, 0.3, 0.39, 0.55, 0.7].forEach((n) => hiss([2800, 1900], at + n, 0.04, 0.16)),
    ),
  pages: ({ scatter, hiss }) => scatter(3, (at) => hiss([1800, 4200], at, 0.5, 0.08, 0.15)),
  crockery: ({ scatter, tone }) =>
    scatter(9, (at, some) => tone("sine", [2300 + some * 1400, 2300 + some * 1400], at, 0.25, 0.025, 0.002)),
  till: ({ scatter, tone }) => scatter(2, (at) => tone("sine", [2090, 2090], at, 1.2, 0.04, 0.002)),
  // For a bust.
  pulse({ beat, tone, drone }) {
    [147, 156, 208].forEach((pitch, n) => drone(pitch, 0.02, 3 + n));
    beat(40, (at) => [0, 0.18].forEach((n) => tone("triangle", [130, 55], at + n, 0.28, 0.3 - n)));
  },
};

function instruments(audio, dark) {
  // Swells so many times in a loop.
  function sustain(source, sound, volume, swells) {
    const level = new GainNode(audio, { gain: volume });
    const swell = new OscillatorNode(audio, { frequency: swells / LOOP });
    swell.connect(new GainNode(audio, { gain: volume / 2 })).connect(level.gain);
    sound.connect(level).connect(audio.destination);
    for (const each of [source, swell]) each.start();
  }
  const random = chance(7);
  const twice = (at, sound, detail) => [at, at + LOOP].forEach((when) => sound(when, detail));
  return {
    ...synth(audio.destination),
    dark,
    bed(frequency, volume, swells, Q = 1) {
      const source = noise(audio), filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q });
      sustain(source, source.connect(filter), volume, swells);
    },
    drone(frequency, volume, swells) {
      const source = new OscillatorNode(audio, { frequency });
      sustain(source, source, volume, swells);
    },
    beat(count, sound) {
      for (let n = 0; n < count; n++) twice((n + 0.25) * LOOP / count, sound, n);
    },
    scatter(count, sound) {
      for (let n = 0; n < count; n++) twice((n + random()) * LOOP / count, sound, random());
    },
  };
}

// Every place comes out about as loud as every other.
export async function loopOf(layers, dark) {
  const audio = offline(2 * LOOP), band = instruments(audio, dark);
  for (const name of layers.split(" ")) LAYERS[name](band);
  const samples = (await audio.startRendering()).getChannelData(0).slice(LOOP * audio.sampleRate);
  const level = Math.sqrt(samples.reduce((sum, each) => sum + each * each, 0) / samples.length);
  const peak = samples.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
  const gain = Math.min(LOUDNESS / level, HIGHEST_PEAK / peak);
  const loop = new AudioBuffer({ length: samples.length, sampleRate: audio.sampleRate });
  loop.copyToChannel(samples.map((each) => each * gain), 0);
  return loop;
}
