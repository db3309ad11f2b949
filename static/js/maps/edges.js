// The lines between squares. An edge is the west side of a square if it is upright, or else the north.

import { nameOf, SPACE } from "./grids.js";

export const SIDES = ["north", "east", "south", "west"];

export const edgeName = (edge) => nameOf(edge) + (edge.upright ? "w" : "n");

export const sideOf = ({ column, row }, side) => ({
  column: column + (side === "east"),
  row: row + (side === "south"),
  upright: side === "east" || side === "west",
});

export const middleOf = ({ column, row, upright }) => ({
  x: (column + (upright ? 0 : 0.5)) * SPACE,
  y: (row + (upright ? 0.5 : 0)) * SPACE,
});

// With how far its middle is from the point, in spaces.
export function nearestEdge({ x, y }) {
  const under = { column: Math.floor(x / SPACE), row: Math.floor(y / SPACE) };
  return SIDES.map((side) => sideOf(under, side))
    .map((edge) => ({ ...edge, away: Math.hypot(middleOf(edge).x - x, middleOf(edge).y - y) / SPACE }))
    .sort((one, other) => one.away - other.away)[0];
}

export const lines = (edges) =>
  edges.map(({ column, row, upright }) => `M${column * SPACE} ${row * SPACE}${upright ? "v" : "h"}${SPACE}`)
    .join("");

// A dragged wall goes from corner to corner, and keeps to its line until the pointer has clearly left it.
export function towards(corner, { x, y }) {
  const [across, down] = [x / SPACE - corner.column, y / SPACE - corner.row];
  if (Math.max(Math.abs(across), Math.abs(down)) < 0.7) return null;
  const upright = Math.abs(down) > Math.abs(across);
  const next = {
    column: corner.column + (upright ? 0 : Math.sign(across)),
    row: corner.row + (upright ? Math.sign(down) : 0),
  };
  const edge = { column: Math.min(corner.column, next.column), row: Math.min(corner.row, next.row), upright };
  return { next, edge };
}

export const nearestCorner = ({ x, y }) => ({ column: Math.round(x / SPACE), row: Math.round(y / SPACE) });
