// The Ghostmaster's strokes on one map: walls, fog, doors, and the box that lines the grid up.

import { edgeName, lines, nearestCorner, nearestEdge, sideOf, SIDES, towards } from "./edges.js";
import { along, nameOf, SPACE } from "./grids.js";

export class Brush {
  spaces = new Map();
  edges = new Map();

  constructor(sheet) {
    this.sheet = sheet;
  }

  start(point) {
    this.first = this.last = point;
    this.corner = nearestCorner(point);
    this.drag(point);
  }

  drag(point) {
    const { sheet } = this;
    for (const each of along(this.last, point)) {
      if (sheet.drawsLines) this.runOn(each);
      else if (sheet.daubs) this.daub(sheet.grid.under(each), each);
    }
    this.last = point;
    this.show();
  }

  runOn(point) {
    const step = this.sheet.tool === "wall" && towards(this.corner, point);
    if (!step) return;
    this.corner = step.next;
    this.add(step.edge);
  }

  // On squares, Floor also rubs out the walls that it passes over.
  daub(space, point) {
    const { sheet } = this;
    const area = sheet.brushAt(space);
    for (const each of area) this.spaces.set(nameOf(each), each);
    if (sheet.tool !== "floor" || !sheet.grid.hasEdges) return;
    if (sheet.radius) area.forEach((each) => SIDES.forEach((side) => this.add(sideOf(each, side))));
    else if (point && nearestEdge(point).away < 0.35) this.add(nearestEdge(point));
  }

  add(edge) {
    if (this.sheet.holdsEdge(edge)) this.edges.set(edgeName(edge), edge);
  }

  get box() {
    const [left, top] = ["x", "y"].map((axis) => Math.min(this.first[axis], this.last[axis]));
    const [width, height] = ["x", "y"].map((axis) => Math.abs(this.first[axis] - this.last[axis]));
    return { left, top, width, height };
  }

  show() {
    const { sheet } = this;
    const box = sheet.tool === "line-up" && this.first && this.box;
    sheet.find(".stroke").setAttribute(
      "d",
      box
        ? `M${box.left} ${box.top}h${box.width}v${box.height}h${-box.width}z`
        : sheet.grid.outline([...this.spaces.values()]),
    );
    sheet.find(".stroke-lines").setAttribute("d", lines([...this.edges.values()]));
  }

  lift() {
    const { sheet } = this;
    if (sheet.tool === "line-up") {
      const inSpaces = Object.entries(this.box).map(([name, length]) => [name, length / SPACE]);
      const squares = 2 * sheet.radius + 1;
      sheet.send(sheet.find("[data-line-up]").dataset.lineUp, { ...Object.fromEntries(inSpaces), squares });
    } else if (sheet.drawsLines && !this.edges.size) {
      this.add(nearestEdge(this.last));
    }
    this.finish();
  }

  // By keyboard: on the space under the cursor, or on one side of it.
  dab(space, side) {
    const { sheet } = this;
    if (sheet.tool === "line-up") sheet.open(sheet.find("[data-line-up]").dataset.lineUp);
    else if (side) this.add(sideOf(space, side));
    else if (sheet.drawsLines) sheet.say("Hold Shift and press an arrow key, for that side of the square.");
    else this.daub(space);
    this.finish();
  }

  finish() {
    const { sheet } = this;
    const [area, edges] = [this.spaces, this.edges].map((each) => [...each.keys()].join(" "));
    if (sheet.tool === "door" && edges) sheet.open(`${sheet.floor.dataset.fit}?at=${edges}`);
    else if (area || edges) sheet.send(sheet.floor.dataset.paint, { brush: sheet.tool, area, edges });
    this.abandon();
  }

  abandon() {
    this.first = null;
    this.spaces.clear();
    this.edges.clear();
    this.show();
  }
}
