// The two noises that every sound is made of. Times are in seconds from now, and `through` lists pitches in hertz.

const RATE = 24000;
const NOISE_SECONDS = 4;

// Seeded, so that a sound is the same each time that it is made.
export function chance(seed) {
  return () => (seed = Math.imul(seed, 1664525) + 1013904223 >>> 0) / 2 ** 32;
}

const draw = chance(1);
const buffer = new AudioBuffer({ length: NOISE_SECONDS * RATE, sampleRate: RATE });
buffer.copyToChannel(new Float32Array(buffer.length).map(() => draw() * 2 - 1), 0);

export const noise = (audio) => new AudioBufferSourceNode(audio, { buffer, loop: true });
export const offline = (seconds) => new OfflineAudioContext(1, seconds * RATE, RATE);

export function synth(output, delay = 0) {
  const audio = output.context, now = audio.currentTime + delay;

  function envelope(source, at, length, volume, attack = Math.min(0.04, length / 5)) {
    const gain = new GainNode(audio, { gain: 0 }), start = now + at;
    gain.gain.setValueAtTime(0, start);
    gain.gain.linearRampToValueAtTime(volume, start + attack);
    gain.gain.exponentialRampToValueAtTime(volume / 200, start + length);
    gain.connect(output);
    source.start(start);
    source.stop(start + length);
    return gain;
  }

  const glide = (pitch, through, at, length) =>
    pitch.setValueCurveAtTime(new Float32Array(through), now + at, length);

  return {
    tone(type, through, at, length, volume = 0.2, attack = undefined) {
      const oscillator = new OscillatorNode(audio, { type, frequency: through[0] });
      glide(oscillator.frequency, through, at, length);
      oscillator.connect(envelope(oscillator, at, length, volume, attack));
    },
    hiss(through, at, length, volume = 0.5, attack = undefined) {
      const source = noise(audio);
      const filter = new BiquadFilterNode(audio, { type: "bandpass", Q: 2, frequency: through[0] });
      glide(filter.frequency, through, at, length);
      source.connect(filter).connect(envelope(source, at, length, volume, attack));
    },
  };
}
