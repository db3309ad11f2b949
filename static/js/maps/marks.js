// Pings, labels and the way in on one map. Their buttons lend the next tap to them, and then give it back.

import { named, nameOf } from "./grids.js";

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
    if (mark) {
      this.sheet.say(`Pick a space ${mark === "enter" ? "for the team to come in at" : `to ${mark}`}.`);
    }
  }

  put(mark, space) {
    const { sheet } = this;
    this.arm(null);
    const address = sheet.find(`[data-${mark}]`)?.dataset[mark];
    if (!address || !sheet.holds(space)) return;
    if (mark === "label") sheet.open(`${address}?at=${nameOf(space)}`);
    else sheet.send(address, { at: nameOf(space) });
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
    this.sheet.say(`${ping.textContent.trim()} points at ${ping.dataset.at}.`);
  }
}
