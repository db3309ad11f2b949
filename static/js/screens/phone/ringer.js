// The pager's chime and vibration. Each is off until its switch is tapped, and the seat remembers.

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
const on = new Set(document.getElementById("pager")?.dataset.alerts.split(" "));
const isOn = (name) => on.has(name);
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
  const flip = () => {
    on.delete(name) || on.add(name);
    button.setAttribute("aria-pressed", isOn(name));
    const body = new URLSearchParams({ alert: name, on: isOn(name) });
    body.set("csrfmiddlewaretoken", document.body.dataset.csrf);
    fetch(button.parentElement.dataset.address, { method: "POST", body, keepalive: true });
  };
  button.addEventListener("click", () => {
    flip();
    if (isOn(name)) ways[name](RINGS.call);
  });
  // Earlier releases kept it in the browser.
  if (localStorage.getItem(name) === "on" && !isOn(name)) flip();
  localStorage.removeItem(name);
}

// Some browsers let a new page make sound at once, and others only after a tap on it.
if (isOn("chime")) wakeAudio();
for (const type of ["click", "keydown"]) document.addEventListener(type, () => isOn("chime") && wakeAudio());
