// The pager's chime and vibration. Each is off until its switch is tapped, and this browser remembers.

// Notes in hertz, and a vibration's beats and rests in milliseconds.
const RINGS = {
  call: { notes: [659, 831, 988, 1319], beats: [120, 60, 120, 60, 240] },
  whisper: { notes: [784, 587], beats: [60, 80, 60] },
  remark: { notes: [523], beats: [30] },
};
const NOTE_SECONDS = 0.11;

const switches = document.querySelectorAll("[data-alert]");
// No iPhone can. Firefox and a desktop's Chrome have the function, and it does nothing.
const canVibrate = navigator.vibrate && navigator.maxTouchPoints > 0 &&
  !/Firefox\//.test(navigator.userAgent);
const isOn = (name) => localStorage.getItem(name) === "on";
let audio;

function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
}

const ways = {
  chime({ notes }) {
    wakeAudio();
    notes.forEach((frequency, place) => {
      const start = audio.currentTime + place * NOTE_SECONDS;
      const tone = new OscillatorNode(audio, { type: "triangle", frequency });
      const level = new GainNode(audio, { gain: 0 });
      level.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.25, start + 0.01);
      level.gain.exponentialRampToValueAtTime(0.001, start + 0.45);
      tone.connect(level).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.5);
    });
  },
  vibration: ({ beats }) => navigator.vibrate?.(beats),
};

export function ring(name) {
  // Sound that a browser is holding back would all come out at the next tap.
  if (isOn("chime") && audio?.state === "running") ways.chime(RINGS[name]);
  if (isOn("vibration")) ways.vibration(RINGS[name]);
}

for (const button of switches) {
  const name = button.dataset.alert;
  button.hidden = name === "vibration" && !canVibrate;
  button.setAttribute("aria-pressed", isOn(name));
  button.addEventListener("click", () => {
    localStorage.setItem(name, isOn(name) ? "off" : "on");
    button.setAttribute("aria-pressed", isOn(name));
    if (isOn(name)) ways[name](RINGS.call);
  });
}

// Some browsers let a new page make sound at once, and others only after a tap on it.
if (isOn("chime")) wakeAudio();
for (const type of ["click", "keydown"]) document.addEventListener(type, () => isOn("chime") && wakeAudio());
