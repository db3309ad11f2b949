// Opening and closing doors on one map, and saying what is on each side of a square.

import { edgeName, middleOf, nearestEdge, sideOf, SIDES } from "./edges.js";

// How near a door's middle a tap must be, in spaces. A tap that may mean a step has to be nearer.
const [A_FINGER, ON_THE_DOOR] = [0.45, 0.22];

const doorAt = (sheet, edge) =>
  sheet.holdsEdge(edge) && sheet.find(`.doorway[data-edge="${edgeName(edge)}"]`);
const handleOf = (sheet, edge) =>
  sheet.holdsEdge(edge) && sheet.find(`.door-handle[data-edge="${edgeName(edge)}"]`);
const isOpen = (door) => door.dataset.state === "open";

export function swing(sheet, edge) {
  const door = doorAt(sheet, edge);
  const mayTry = sheet.isGhostmaster ? door && door.dataset.state !== "hidden" : handleOf(sheet, edge);
  if (!door || !mayTry) return false;
  sheet.send(sheet.find("[data-swing]").dataset.swing, { at: edgeName(edge), opened: !isOpen(door) });
  return true;
}

export function swingIfTapped(sheet, point) {
  if (!sheet.grid.hasEdges) return false;
  const edge = nearestEdge(point);
  const door = doorAt(sheet, edge);
  return door && edge.away < (isOpen(door) || sheet.isGhostmaster ? ON_THE_DOOR : A_FINGER) &&
    swing(sheet, edge);
}

// For a player, to pick the square just beyond a closed door is to open it.
export function openTheWayTo(sheet, space) {
  if (!sheet.grid.hasEdges) return false;
  return SIDES.map((side) => sideOf(space, side))
    .some((edge) => handleOf(sheet, edge) && !isOpen(doorAt(sheet, edge)) && swing(sheet, edge));
}

export function aboutTheSides(sheet, space) {
  if (!sheet.grid.hasEdges) return [];
  return SIDES.map((side) => {
    const edge = sideOf(space, side);
    const door = doorAt(sheet, edge);
    const runs = (path) => sheet.find(path)?.isPointInStroke(sheet.inUnits(middleOf(edge)));
    const what = door
      ? `${door.dataset.state} door`
      : (runs(".wall-lines") && "wall") || (runs(".windows") && "window");
    return what && `${what} to the ${side}`;
  });
}
