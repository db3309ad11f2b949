// A key presses whichever control names it in aria-keyshortcuts, so a shortcut can do nothing that a button cannot.

const dialog = document.getElementById("dialog");
const list = document.getElementById("shortcuts").content.firstElementChild;
const enabled = list.querySelector("[name=enabled]");
const TYPING = "input:not([type=radio], [type=checkbox]), textarea, select";

enabled.checked = localStorage.getItem("shortcuts") !== "off";
enabled.addEventListener("change", () => localStorage.setItem("shortcuts", enabled.checked ? "on" : "off"));

document.addEventListener("click", ({ target }) => {
  if (!target.closest(".list-shortcuts")) return;
  document.getElementById("dialog-body").replaceChildren(list);
  dialog.showModal();
});

document.addEventListener("keydown", (event) => {
  if (!enabled.checked || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches(TYPING) || event.key?.length !== 1) return;
  const listing = dialog.open;
  if (listing && !dialog.contains(list)) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control) return;
  event.preventDefault();
  dialog.close();
  if (listing && control.matches(".list-shortcuts")) return;
  control.focus();
  control.click();
});
