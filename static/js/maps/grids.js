// Just enough of rules/grids.py to point at a space, in the units of maps/svg.py. The server judges every move.

export const SPACE = 52;
const letter = (index) => String.fromCharCode(65 + index);

export const nameOf = ({ column, row }) =>
  (column > 25 ? letter(Math.floor(column / 26) - 1) : "") + letter(column % 26) + (row + 1);

export function named(name) {
  const [, letters, row] = name.match(/([A-Z]+)(\d+)/);
  return {
    column: [...letters].reduce((sum, each) => 26 * sum + each.charCodeAt(0) - 64, 0) - 1,
    row: row - 1,
  };
}

// Pointer events arrive with gaps between them, and a wall must have none.
export function along(from, to) {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / (SPACE / 6)) || 1;
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: from.x + ((to.x - from.x) * step) / steps,
    y: from.y + ((to.y - from.y) * step) / steps,
  }));
}

class Grid {
  around(space, radius) {
    const span = Array.from({ length: 2 * radius + 1 }, (_, index) => index - radius);
    const block = span.flatMap((down) =>
      span.map((across) => ({ column: space.column + across, row: space.row + down }))
    );
    return block.filter((each) => this.distance(space, each) <= radius);
  }

  outline(spaces) {
    return spaces.map((each) => this.centre(each)).map(({ x, y }) => `M${x} ${y}${this.shape}`).join("");
  }
}

const halves = ({ column, row }) => 2 * column + (row & 1) + 1;

class Hexes extends Grid {
  unit = { x: 26, y: 15 };
  shape = "m0-30l26 15v30l-26 15-26-15v-30z";

  centre(space) {
    return { x: halves(space) * this.unit.x, y: (3 * space.row + 2) * this.unit.y };
  }

  distance(here, there) {
    const rows = Math.abs(here.row - there.row);
    return rows + Math.max(Math.abs(halves(here) - halves(there)) - rows, 0) / 2;
  }

  under({ x, y }) {
    const above = Math.floor((y / this.unit.y - 2) / 3);
    const [one, other] = [above, above + 1].map((row) => ({
      column: Math.round((x / this.unit.x - 1 - (row & 1)) / 2),
      row,
    }));
    const away = (space) => Math.hypot(this.centre(space).x - x, this.centre(space).y - y);
    return away(one) <= away(other) ? one : other;
  }
}

class Squares extends Grid {
  unit = { x: 26, y: 26 };
  shape = "m-26-26h52v52h-52z";
  hasEdges = true;

  centre({ column, row }) {
    return { x: (column + 0.5) * SPACE, y: (row + 0.5) * SPACE };
  }

  distance(here, there) {
    return Math.max(Math.abs(here.column - there.column), Math.abs(here.row - there.row));
  }

  under({ x, y }) {
    return { column: Math.floor(x / SPACE), row: Math.floor(y / SPACE) };
  }
}

export const GRIDS = { hex: new Hexes(), square: new Squares() };
