// A key presses whichever control names it in aria-keyshortcuts, so a shortcut can do nothing that a button cannot.

const list = document.getElementById("shortcuts");
const enabled = list.querySelector("[name=enabled]");
const TYPING = "input:not([type=radio], [type=checkbox]), textarea, select";

enabled.checked = localStorage.getItem("shortcuts") !== "off";
enabled.addEventListener("change", () => localStorage.setItem("shortcuts", enabled.checked ? "on" : "off"));

document.addEventListener("keydown", (event) => {
  if (!enabled.checked || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches(TYPING) || document.querySelector("dialog[open]") || event.key?.length !== 1) {
    return;
  }
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control) return;
  event.preventDefault();
  if (!control.popoverTargetElement) list.togglePopover(false);
  control.focus();
  control.click();
});
