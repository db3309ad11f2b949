// Keeps what is typed in an editor, a page's form or a dialog in this browser until the server has accepted it.
// The draft includes the values it started from, so an edit made meanwhile is still noticed.

const NOTICE = `<p class="notice heading" role="status">
  Your unsent draft is back. <button type="button" class="small">Discard the draft</button></p>`;

const NEVER_KEPT = ["file", "password"];

const isTick = ({ type }) => type === "checkbox" || type === "radio";
const isWriting = ({ type }) => type === "text" || type === "textarea";
const nameOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);
const valueOf = (field) => (isTick(field) ? field.checked : field.value);
const fieldsOf = (form) =>
  [...form.elements].filter(
    ({ name, type }) => name && !NEVER_KEPT.includes(type) && (type !== "hidden" || name === "original"),
  );
const typed = (form) => Object.fromEntries(fieldsOf(form).map((field) => [nameOf(field), valueOf(field)]));
const offers = (field, value) => !field.options || [...field.options].some((each) => each.value === value);

// Storage may be full or switched off, which must not stop the editing.
function storage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function fill(form, values) {
  for (const field of fieldsOf(form)) {
    const value = values[nameOf(field)];
    if (value !== undefined && offers(field, value)) field[isTick(field) ? "checked" : "value"] = value;
  }
  form.dispatchEvent(new Event("input", { bubbles: true }));
}

// `home` outlasts the form in it, which may be drawn again. Only a change to a field that `counts` makes a draft.
function keepDraft(home, address, counts, signal) {
  const key = `draft:${document.body.dataset.seat}:${address}`;
  const form = () => home.querySelector("form.command");
  const untouched = typed(form());
  const forget = () => storage((kept) => kept.removeItem(key));
  const changed = (field) => valueOf(field) !== (untouched[nameOf(field)] ?? "");

  home.addEventListener("input", () => {
    if (!form() || !fieldsOf(form()).filter(counts).some(changed)) return forget();
    storage((kept) => kept.setItem(key, JSON.stringify(typed(form()))));
  }, { signal });
  home.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
    if (elt !== form() || requestConfig.parameters.has("preview")) return;
    xhr.addEventListener("load", () => xhr.status < 300 && forget());
  }, { signal });

  const draft = storage((kept) => JSON.parse(kept.getItem(key)));
  if (!draft || JSON.stringify(draft) === JSON.stringify(untouched)) return;
  const header = form().querySelector("header");
  header.insertAdjacentHTML("afterend", NOTICE);
  const notice = header.nextElementSibling;
  notice.querySelector("button").addEventListener("click", () => {
    fill(form(), untouched);
    notice.remove();
  });
  fill(form(), draft);
  for (const field of fieldsOf(form()).filter(changed)) field.closest("details")?.setAttribute("open", "");
  // htmx is not yet listening for the input that would redraw the preview.
  addEventListener("load", () => form().dispatchEvent(new Event("input")));
}

const main = document.getElementById("main");
if (main.querySelector("[data-draft]")) keepDraft(main, location.pathname + location.search, () => true);

let opened;
document.addEventListener("htmx:afterSettle", ({ target, detail: { xhr } }) => {
  if (target.id !== "dialog-body") return;
  opened?.abort();
  opened = new AbortController();
  if (!target.querySelector("form.command")) return;
  const { pathname, search } = new URL(xhr.responseURL);
  keepDraft(target, pathname + search, isWriting, opened.signal);
});
