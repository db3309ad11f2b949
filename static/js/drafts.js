// Keeps what is typed in an editor in this browser until the server has accepted it.
// The draft includes the values it started from, so an edit made meanwhile is still noticed.

const editor = document.querySelector("[data-draft]");
const form = editor.closest("form");
const notice = editor.querySelector("[data-restored]");
const key = `draft:${editor.dataset.draft}:${location.pathname}`;
const fields = [...form.elements].filter(
  ({ name, type }) => name && type !== "file" && (type !== "hidden" || name === "original"),
);
const isTick = ({ type }) => type === "checkbox" || type === "radio";
const nameOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
const valueOf = (field) => (isTick(field) ? field.checked : field.value);
const typed = () =>
  JSON.stringify(Object.fromEntries(fields.map((field) => [nameOf(field), valueOf(field)])));
const untouched = typed();

// Storage may be full or switched off, which must not stop the editing.
function storage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function fill(draft) {
  const values = JSON.parse(draft);
  for (const field of fields.filter((each) => nameOf(each) in values)) {
    field[isTick(field) ? "checked" : "value"] = values[nameOf(field)];
  }
  form.dispatchEvent(new Event("input", { bubbles: true }));
}

const forget = () => storage((kept) => kept.removeItem(key));
form.addEventListener(
  "input",
  () => (typed() === untouched ? forget() : storage((kept) => kept.setItem(key, typed()))),
);
form.addEventListener(
  "htmx:beforeOnLoad",
  ({ detail: { elt, xhr } }) => elt === form && xhr.status < 300 && forget(),
);
notice.querySelector("button").addEventListener("click", () => {
  fill(untouched);
  notice.hidden = true;
});

const draft = storage((kept) => kept.getItem(key));
if (draft && draft !== untouched) {
  fill(draft);
  notice.hidden = false;
  // htmx is not yet listening for the input that would redraw the preview.
  addEventListener("load", () => form.dispatchEvent(new Event("input")));
}
