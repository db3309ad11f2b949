// Sends the selected words, and those before them, with whichever of the pointer's buttons is pressed.

const pointer = document.getElementById("pointer");
const tools = pointer.querySelectorAll("[data-tool]");
const editor = pointer.closest("form")?.elements;
let chosen = null;

// A control's label is drawn, and is no part of the text.
function wordsIn(range) {
  const copy = range.cloneContents();
  for (const control of copy.querySelectorAll(".cue-end, .players-get")) control.remove();
  return copy.textContent;
}

function inTheEditor() {
  const { value, selectionStart: start, selectionEnd: end } = editor.body;
  return { preceding: value.slice(0, start), selected: value.slice(start, end) };
}

function onThePage() {
  const selection = getSelection();
  if (!selection.rangeCount) return null;
  const range = selection.getRangeAt(0).cloneRange();
  const text = [...document.querySelectorAll("[data-pointable]")].find((each) => range.intersectsNode(each));
  if (!text) return null;
  if (!text.contains(range.startContainer)) range.setStart(text, 0);
  if (!text.contains(range.endContainer)) range.setEnd(text, text.childNodes.length);
  const before = range.cloneRange();
  before.setStart(text, 0);
  before.setEnd(range.startContainer, range.startOffset);
  return { preceding: wordsIn(before), selected: wordsIn(range), section: text.dataset.pointable };
}

function choose(found) {
  chosen = found?.selected.trim() ? found : null;
  for (const tool of tools) tool.disabled = !chosen;
}

// On a phone, touching a button clears the selection before the press arrives.
let pressing = false;
document.addEventListener("pointerdown", ({ target }) => (pressing = pointer.contains(target)));
pointer.addEventListener("mousedown", (event) => event.preventDefault());

function look() {
  if (pressing || pointer.contains(document.activeElement)) return;
  choose(editor && document.activeElement === editor.body ? inTheEditor() : onThePage());
}
for (const name of ["selectionchange", "select", "keyup", "pointerup", "input"]) {
  document.addEventListener(name, look);
}
document.addEventListener("keydown", () => (pressing = false));

// At the button, so that it comes before the listener that tells a command from a question.
pointer.addEventListener("htmx:configRequest", ({ target, detail: { parameters } }) => {
  if (!target.dataset.tool) return;
  const sent = { ...chosen, ...pointer.dataset };
  if (target.dataset.tool === "asks") sent.preview = "ask";
  if (editor?.original) sent.saved = JSON.parse(editor.original.value).body;
  for (const [name, value] of Object.entries(sent)) parameters[name] = value;
});

document.addEventListener("command:done", (event) => {
  const pointed = pointer.querySelector("#pointed textarea");
  if (!pointed) return;
  event.preventDefault();
  document.getElementById("dialog").close();
  pointed.remove();
  if ("saved" in pointed.dataset) {
    editor.original.value = JSON.stringify({ ...JSON.parse(editor.original.value), body: pointed.value });
  }
  // Typed rather than set, so that the browser's own undo takes it back.
  const { body } = editor;
  const { scrollTop, selectionStart } = body;
  body.focus();
  body.select();
  if (!document.execCommand("insertText", false, pointed.value) || body.value !== pointed.value) {
    body.value = pointed.value;
    body.dispatchEvent(new Event("input", { bubbles: true }));
  }
  body.setSelectionRange(selectionStart, selectionStart);
  body.scrollTop = scrollTop;
  choose(null);
});

// Merging takes the scene as it was saved, so it waits until nothing is unsaved.
const merge = pointer.closest("form")?.querySelector("[data-as-saved]");
function offerMerging() {
  merge.disabled = editor.body.value.trim() !== JSON.parse(editor.original.value).body.trim();
}
if (merge) {
  editor.body.form.addEventListener("input", offerMerging);
  offerMerging();
}
