// Taps, drags and keys on each map.

import { Brush } from "./brush.js";
import { swing, swingIfTapped } from "./doors.js";
import { sideOf } from "./edges.js";
import { named, nameOf } from "./grids.js";
import { Marks } from "./marks.js";
import { Sheet } from "./sheet.js";

const ARROWS = {
  ArrowLeft: [-1, 0, "west"],
  ArrowRight: [1, 0, "east"],
  ArrowUp: [0, -1, "north"],
  ArrowDown: [0, 1, "south"],
};
const ZOOM_STEP = 1.4;
const LONG_PRESS = 600;

function followPointer(sheet, marker, brush) {
  const { marks } = sheet;
  let press = null;
  let holding;
  const under = (point) => sheet.grid.under(point);
  const grabs = (event) => sheet.paints || sheet.moversAt(under(sheet.pointOf(event))).length > 0;

  // A finger on a token drags it. Anywhere else it scrolls.
  marks.addEventListener("touchstart", (event) => {
    if (event.touches.length === 1 && grabs(event.touches[0])) event.preventDefault();
  }, { passive: false });

  marks.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    const point = sheet.pointOf(event);
    press = { start: under(point), dragged: false };
    marks.setPointerCapture(event.pointerId);
    clearTimeout(holding);
    if (marker.armed) return;
    if (sheet.paints) brush.start(point);
    else if (!grabs(event)) holding = setTimeout(pingIfStill, LONG_PRESS);
  });

  function pingIfStill() {
    if (!press || press.dragged) return;
    marker.put("ping", press.start);
    press = null;
  }
  // A long press would otherwise open the phone's own menu.
  marks.addEventListener("contextmenu", (event) => event.pointerType === "touch" && event.preventDefault());

  marks.addEventListener("pointermove", (event) => {
    const point = sheet.pointOf(event);
    sheet.point(under(point));
    if (!press || marker.armed) return;
    if (sheet.paints) brush.drag(point);
    else if (!press.dragged && nameOf(under(point)) !== nameOf(press.start)) pickUp();
  });

  function pickUp() {
    const there = sheet.moversAt(press.start);
    press.dragged = true;
    press.carrying = there.length > 0;
    if (press.carrying && !there.includes(sheet.mover)) sheet.choose(there.at(-1));
  }

  marks.addEventListener("pointerup", (event) => {
    if (!press) return;
    const space = under(sheet.pointOf(event));
    if (marker.armed) marker.put(marker.armed, space);
    else if (sheet.paints) brush.lift();
    else if (!press.dragged) swingIfTapped(sheet, sheet.pointOf(event)) || sheet.act(space, event.shiftKey);
    else if (press.carrying && nameOf(space) !== nameOf(press.start)) sheet.moveTo(space, event.shiftKey);
    press = null;
  });

  marks.addEventListener("pointercancel", () => {
    press = null;
    brush.abandon();
  });
  marks.addEventListener("pointerleave", () => sheet.point(null));
}

// A pinch on a trackpad arrives as the wheel with Ctrl held.
function followWheel(sheet) {
  sheet.window.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    sheet.zoomTo(sheet.zoom * ZOOM_STEP ** Math.max(Math.min(-event.deltaY / 40, 1), -1), event);
  }, { passive: false });
}

function followKeys(sheet, marker, brush) {
  const home = () => named(sheet.mover?.dataset.at || "A1");
  sheet.window.addEventListener("keydown", (event) => {
    const from = sheet.cursor ?? home();
    if (event.key in ARROWS && event.shiftKey && sheet.grid.hasEdges) {
      const side = ARROWS[event.key][2];
      if (sheet.drawsLines || sheet.tool === "floor") brush.dab(from, side);
      else swing(sheet, sideOf(from, side));
    } else if (event.key in ARROWS) {
      const [across, down] = ARROWS[event.key];
      const to = { column: from.column + across, row: from.row + down };
      sheet.point(sheet.holds(to) ? to : from);
      sheet.scrollTo(sheet.cursor);
    } else if (event.key === "Enter" || event.key === " ") {
      if (marker.armed) marker.put(marker.armed, from);
      else if (sheet.paints) brush.dab(from);
      else sheet.act(from, event.shiftKey);
    } else if (event.key === "Escape") {
      marker.arm(null);
      sheet.point(null);
      sheet.choose(null);
    } else {
      return;
    }
    event.preventDefault();
  });
}

function followButtons(sheet, marker) {
  sheet.section.addEventListener("change", () => sheet.point(null));
  sheet.section.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    if (button.dataset.zoom) {
      sheet.zoomTo(sheet.zoom * ZOOM_STEP ** button.dataset.zoom);
      sheet.showTheChosen();
    }
    if (button.dataset.mark) {
      sheet.window.focus();
      marker.arm(marker.armed === button.dataset.mark ? null : button.dataset.mark);
    }
    if ("enlarge" in button.dataset) button.ariaPressed = sheet.section.classList.toggle("enlarged");
    if (!button.matches(".mover")) return;
    if (sheet.paints) sheet.find("[name=tool]").checked = true;
    sheet.point(null);
    sheet.choose(button);
    sheet.showTheChosen();
    sheet.window.focus();
  });
}

for (const section of document.querySelectorAll(".map")) {
  const sheet = new Sheet(section);
  const marker = new Marks(sheet);
  const brush = new Brush(sheet);
  for (const follow of [followPointer, followWheel, followKeys, followButtons]) follow(sheet, marker, brush);
  const refresh = () => [sheet, marker].forEach((each) => each.refresh());
  document.addEventListener("live:patched", refresh);
  refresh();
}
