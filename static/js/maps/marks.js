// Pings and labels on one map. Their buttons lend the next tap to them, and then give it back.

import { named, nameOf } from "./hexes.js";

const SHOWN_FOR = 4000;

export class Marks {
  arrived = new Map();

  constructor(sheet) {
    this.sheet = sheet;
  }

  get armed() {
    return this.sheet.find("[data-mark][aria-pressed=true]")?.dataset.mark;
  }

  arm(mark) {
    for (const button of this.sheet.section.querySelectorAll("[data-mark]")) {
      button.setAttribute("aria-pressed", button.dataset.mark === mark);
    }
    if (mark) this.say(`Pick a hex to ${mark}.`);
  }

  put(mark, hex) {
    const { sheet } = this;
    this.arm(null);
    if (!sheet.holds(hex)) return;
    const { ping, write } = sheet.find(mark === "ping" ? "[data-ping]" : "[data-write]")?.dataset ?? {};
    if (ping) sheet.send(ping, { at: nameOf(hex) });
    if (write) htmx.ajax("get", `${write}?at=${nameOf(hex)}`, { source: sheet.window });
  }

  say(words) {
    this.sheet.find("footer [role=status]")?.replaceChildren(words);
  }

  // A ping stays in the page after its time is up, and must not show again with the next update.
  refresh() {
    for (const ping of this.sheet.section.querySelectorAll(".ping")) {
      const isNew = !this.arrived.has(ping.id);
      if (isNew) this.arrived.set(ping.id, setTimeout(() => this.fade(ping.id), SHOWN_FOR));
      ping.classList.toggle("fresh", this.arrived.get(ping.id) !== null);
      if (isNew) this.notice(ping);
    }
  }

  fade(id) {
    this.arrived.set(id, null);
    this.refresh();
  }

  notice(ping) {
    const spot = ping.querySelector(".rim").getBoundingClientRect();
    const { left, right, top, bottom } = this.sheet.window.getBoundingClientRect();
    if (spot.left < left || spot.right > right || spot.top < top || spot.bottom > bottom) {
      this.sheet.scrollTo(named(ping.dataset.at));
    }
    this.say(`${ping.textContent.trim()} points at ${ping.dataset.at}.`);
  }
}
