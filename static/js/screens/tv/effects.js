// A sound for each kind of moment, and for each of the Ghostmaster's noises.

export function effects({ tone, hiss }) {
  const notes = (pitches, at) =>
    pitches.forEach((pitch, n) => tone("triangle", [pitch, pitch], at + n * 0.11, 0.6));

  return {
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
    telephone() {
      for (const ring of [0, 0.6, 2, 2.6]) {
        for (let n = 0; n < 9; n++) {
          const pitch = n % 2 ? 1180 : 1480;
          tone("triangle", [pitch, pitch], ring + n * 0.045, 0.3, 0.22, 0.003);
        }
      }
    },
    siren() {
      for (const at of [0, 1.1, 2.2]) tone("sawtooth", [480, 760, 920, 800, 600, 480], at, 2, 0.25, 0.6);
    },
    thunder() {
      hiss([3200, 500], 0, 0.5, 0.9, 0.005);
      [0.05, 0.5, 1.1].forEach((at) => hiss([260, 120, 70, 50], at, 3.2, 3));
    },
    knocking() {
      for (const at of [0, 0.6, 1.2]) {
        tone("sine", [170, 70], at, 0.3, 0.7, 0.003);
        hiss([700, 300], at, 0.12, 1, 0.003);
      }
    },
  };
}
