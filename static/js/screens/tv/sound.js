// A sound for each kind of moment, synthesised here. A browser allows sound only after a press, so it starts off.

const button = document.getElementById("sound");
let audio;

function envelope(source, at, length, volume) {
  const gain = new GainNode(audio, { gain: 0 }), start = audio.currentTime + at;
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(volume, start + Math.min(0.04, length / 5));
  gain.gain.exponentialRampToValueAtTime(0.001, start + length);
  gain.connect(audio.destination);
  source.start(start);
  source.stop(start + length);
  return gain;
}

const glide = (pitch, through, at, length) =>
  pitch.setValueCurveAtTime(new Float32Array(through), audio.currentTime + at, length);

function tone(type, through, at, length, volume = 0.2) {
  const oscillator = new OscillatorNode(audio, { type });
  glide(oscillator.frequency, through, at, length);
  oscillator.connect(envelope(oscillator, at, length, volume));
}

function hiss(through, at, length, volume = 0.5) {
  const buffer = audio.createBuffer(1, audio.sampleRate * length, audio.sampleRate);
  buffer.copyToChannel(new Float32Array(buffer.length).map(() => Math.random() * 2 - 1), 0);
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", Q: 2 });
  glide(filter.frequency, through, at, length);
  noise.connect(filter).connect(envelope(noise, at, length, volume));
}

const notes = (pitches, at) =>
  pitches.forEach((pitch, n) => tone("triangle", [pitch, pitch], at + n * 0.11, 0.6));

const SOUNDS = {
  dice: () => [0, 0.07, 0.17, 0.3].forEach((at) => hiss([2600, 1800], at, 0.05)),
  entrance() {
    tone("sine", [220, 330, 310, 470, 440, 460, 300], 0, 2.2, 0.3);
    hiss([160, 60], 0.1, 1.8, 0.9);
  },
  volley() {
    tone("sawtooth", [900, 140, 180, 120, 170, 110], 0, 1.1, 0.15);
    hiss([5000, 1500], 0, 1.1);
  },
  "ghost-die": () =>
    [196, 185, 131].forEach((pitch, n) => tone("square", [pitch, pitch * 0.97], n * 0.25, 0.9, 0.1)),
  slime() {
    hiss([1400, 200], 0.15, 0.35, 0.9);
    [0.45, 0.7, 0.85].forEach((at) => tone("sine", [120, 420], at, 0.14, 0.35));
  },
  hold: () => tone("sawtooth", [90, 130, 95, 150, 100, 170, 110], 0, 1.6, 0.15),
  escape() {
    hiss([3000, 3000], 0, 0.08, 0.9);
    tone("sine", [300, 500, 1000, 1900], 0.05, 0.9, 0.25);
  },
  banish: () => notes([1319, 1047, 880, 659, 523], 0),
  rest: () =>
    [262, 330, 392, 523, 659].forEach((pitch, n) => tone("sine", [pitch, pitch], n * 0.35, 2.8, 0.15)),
  trap() {
    tone("sawtooth", [700, 500, 250, 70], 0, 1.2, 0.15);
    tone("sine", [140, 40], 1.1, 0.4, 0.8);
    hiss([900, 300], 1.1, 0.2, 0.9);
    notes([392, 523, 659, 784], 1.5);
  },
};

export function play(kind) {
  if (audio) SOUNDS[kind]();
}

button.addEventListener("click", () => {
  audio?.close();
  audio = audio ? null : new AudioContext();
  button.setAttribute("aria-pressed", Boolean(audio));
  play("dice");
});
