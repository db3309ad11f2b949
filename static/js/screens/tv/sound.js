// The Sound button and its volume. A browser allows sound only after a press, so it starts off, and nothing is fetched.

import { mixer } from "./mixer.js";

const button = document.getElementById("sound");
const volume = document.getElementById("volume");
let audio, desk, player;

export const play = (name) => desk?.play(name);

function followTheScene() {
  if (!desk) return;
  const { sounds, music = "", dark, tense } = document.querySelector(".scenery")?.dataset ?? {};
  if (music !== (player.getAttribute("src") ?? "")) {
    if (music) player.src = music;
    else player.removeAttribute("src");
    player.load();
    // Music that will not play raises an error, which brings the ambience back.
    if (music) player.play().catch(() => {});
  }
  const hasMusic = music && !player.error;
  desk.setScene(hasMusic ? {} : { sounds, dark: dark !== undefined, tense: tense !== undefined });
}

function setVolume() {
  if (desk) desk.volume.value = (volume.value / volume.max) ** 2;
}

function switchOn() {
  audio = new AudioContext();
  desk = mixer(audio);
  player = Object.assign(new Audio(), { loop: true, onerror: followTheScene });
  player.load(); // During a press, this is what lets Safari play it later.
  audio.createMediaElementSource(player).connect(desk.music);
  setVolume();
  followTheScene();
  play("dice");
}

function switchOff() {
  player.pause();
  audio.close();
  desk = null;
}

button.addEventListener("click", () => {
  desk ? switchOff() : switchOn();
  button.setAttribute("aria-pressed", Boolean(desk));
  volume.hidden = !desk;
});
volume.value = localStorage.getItem("volume") ?? volume.value;
volume.addEventListener("input", () => {
  setVolume();
  localStorage.setItem("volume", volume.value);
});
document.addEventListener("live:patched", followTheScene);
