// Most pages never show a map, so its scripts are fetched only when one appears.

function fetchIfWanted() {
  if (!document.querySelector(".map .floor")) return;
  document.removeEventListener("live:patched", fetchIfWanted);
  import("./input.js");
}

document.addEventListener("live:patched", fetchIfWanted);
fetchIfWanted();
