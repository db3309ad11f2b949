// The server answers faster than a double tap lands, and by then the button may mean something else.
// So the spot that was tapped is covered for a moment. Counting clicks would not do: iOS never counts two.

const SENDS = "button[hx-post], button[hx-get], form[method=post] button:not([type=button])";
const MOMENT = 450;

const dialog = document.getElementById("dialog");
const cover = Object.assign(document.createElement("div"), { className: "tap-cover" });
let timer;

// An open dialog is above everything outside it.
const place = () => (dialog.open ? dialog : document.body).append(cover);

document.addEventListener("click", ({ target, clientX, clientY }) => {
  const byKeyboard = !clientX && !clientY;
  if (byKeyboard || !target.closest(SENDS)) return;
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  place();
  clearTimeout(timer);
  timer = setTimeout(() => cover.remove(), MOMENT);
}, true);

new MutationObserver(() => cover.isConnected && place()).observe(dialog, { attributeFilter: ["open"] });
cover.addEventListener("mousedown", (event) => event.preventDefault());
cover.addEventListener("click", (event) => event.stopPropagation());
