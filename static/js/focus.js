// An action often removes its own button. Focus then goes to the nearest thing left, not to the top of the page.

import { focusInPlace } from "./steady.js";

const FOLDED_AWAY = "details:not([open]) > :not(summary)";
const REMEMBERED = "focus-after-reload";
const dialog = document.getElementById("dialog");
let trail = [];

// Only containers that updates leave alone, and never another button, which a second Enter would press.
function trailFrom(element) {
  const found = [element, element.closest(".menu")?.firstElementChild];
  for (
    let home = element.closest(".region") ?? element.parentElement;
    home?.closest("main, #pager");
    home = home.parentElement
  ) found.push(home);
  return found.filter(Boolean);
}

function recover() {
  const [last] = trail;
  if (!last || dialog.open || ![document.body, last].includes(document.activeElement)) return;
  if (last.getClientRects().length && !last.closest(FOLDED_AWAY)) return;
  for (const refuge of trail.slice(1)) {
    if (!refuge.matches("summary, [tabindex]")) refuge.tabIndex = -1;
    focusInPlace(refuge);
    if (document.activeElement === refuge) return;
  }
}

document.addEventListener("focusin", ({ target }) => dialog.contains(target) || (trail = trailFrom(target)));
document.addEventListener("live:patched", recover);
document.addEventListener("toggle", recover, true);
dialog.addEventListener("close", recover);

// A page that is not live reloads after a command.
document.addEventListener("command:done", () => {
  const verb = ["hx-get", "hx-post"].find((name) => trail[0]?.hasAttribute(name));
  if (verb && !("live" in document.body.dataset)) {
    sessionStorage.setItem(REMEMBERED, `[${verb}="${CSS.escape(trail[0].getAttribute(verb))}"]`);
  }
});

const remembered = sessionStorage.getItem(REMEMBERED);
sessionStorage.removeItem(REMEMBERED);
const button = remembered && document.querySelector(remembered);
if (button) focusInPlace(button.closest(".menu")?.firstElementChild ?? button);
