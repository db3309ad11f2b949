// Just enough of rules/hexes.py to point at a hex, in the units of maps/svg.py. The server judges every move.

const [ACROSS, DOWN] = [26, 15];
const letter = (index) => String.fromCharCode(65 + index);
const halves = ({ column, row }) => 2 * column + (row & 1) + 1;

export const centre = (hex) => ({ x: halves(hex) * ACROSS, y: (3 * hex.row + 2) * DOWN });
export const nameOf = ({ column, row }) =>
  (column > 25 ? letter(Math.floor(column / 26) - 1) : "") + letter(column % 26) + (row + 1);

export function named(name) {
  const [, letters, row] = name.match(/([A-Z]+)(\d+)/);
  return {
    column: [...letters].reduce((sum, each) => 26 * sum + each.charCodeAt(0) - 64, 0) - 1,
    row: row - 1,
  };
}

export function distance(here, there) {
  const rows = Math.abs(here.row - there.row);
  return rows + Math.max(Math.abs(halves(here) - halves(there)) - rows, 0) / 2;
}

export function around(hex, radius) {
  const span = Array.from({ length: 2 * radius + 1 }, (_, index) => index - radius);
  const square = span.flatMap((down) =>
    span.map((across) => ({ column: hex.column + across, row: hex.row + down }))
  );
  return square.filter((each) => distance(hex, each) <= radius);
}

export function under({ x, y }) {
  const above = Math.floor((y / DOWN - 2) / 3);
  const [one, other] = [above, above + 1].map((row) => ({
    column: Math.round((x / ACROSS - 1 - (row & 1)) / 2),
    row,
  }));
  const away = (hex) => Math.hypot(centre(hex).x - x, centre(hex).y - y);
  return away(one) <= away(other) ? one : other;
}

// Pointer events arrive with gaps between them, and a wall must have none.
export function along(from, to) {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / DOWN) || 1;
  return Array.from(
    { length: steps + 1 },
    (_, step) =>
      under({ x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps }),
  );
}

export const outline = (hexes) =>
  hexes.map(centre).map(({ x, y }) => `M${x} ${y - 30}l26 15v30l-26 15-26-15v-30z`).join("");
