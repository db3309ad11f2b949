// Sends each command exactly once, however it is tapped or retried, and shows what came of it.

import { keySentBefore, noteSent } from "./resending.js";
import "./taps.js";

import { focusInPlace } from "./steady.js";

const dialog = document.getElementById("dialog");
const attempts = new WeakMap();
const RETRY_DELAYS = [300, 1000, 2000, 4000, 8000];
const PATIENCE = 20000;
// The pager and the door are live on any page, so answering them need not reload the page behind it.
let pagerAsked = false;

// crypto.randomUUID is missing over plain HTTP, which is how a room's network serves the app.
const newKey = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("");
const isPageForm = (element) => element.matches("main form");
const isOurs = (html) => html.includes("data-invalid"); // A proxy's error page is not.
const isCommand = (request) => request.verb === "post" && !request.parameters.has("preview");

document.addEventListener("htmx:confirm", (event) => {
  if (attempts.get(event.detail.elt)?.underWay) event.preventDefault();
});

document.addEventListener("htmx:configRequest", ({ detail: request }) => {
  if (document.body.dataset.seat) request.headers["Firehouse-Seat"] = document.body.dataset.seat;
  if (request.verb !== "post") return;
  request.headers["X-CSRFToken"] = document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] ??
    document.body.dataset.csrf;
  request.parameters.delete("csrfmiddlewaretoken");
  if (!isCommand(request)) return;
  // An update can give a button a new meaning, which must not inherit the old one's key.
  if (attempts.get(request.elt)?.path !== request.path) {
    const key = (isPageForm(request.elt) && keySentBefore(request.elt)) || newKey();
    attempts.set(request.elt, { key, path: request.path, retries: 0 });
  }
  if (!request.elt.closest("[hx-encoding]")) request.timeout = PATIENCE; // An upload takes as long as it takes.
  request.headers["Idempotency-Key"] = attempts.get(request.elt).key;
});

// Listening on the request itself works even when an update has removed the button meanwhile.
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  if (elt.isConnected && !dialog.contains(elt)) pagerAsked = Boolean(elt.closest("#pager, #door"));
  if (isCommand(requestConfig)) {
    Object.assign(attempts.get(elt), { underWay: true, fromThePager: pagerAsked });
    xhr.addEventListener("loadend", () => conclude(elt, xhr, requestConfig.path));
  } else if (requestConfig.verb === "get") {
    xhr.addEventListener("loadend", () => xhr.status === 200 || refuse(elt, xhr.responseText));
  }
});

// A form that leads to another page can be come back to.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr, requestConfig } }) => {
  const leadsOn = xhr.status < 300 && (xhr.getResponseHeader("HX-Redirect") || elt.dataset.then);
  if (leadsOn && isPageForm(elt)) noteSent(elt, requestConfig.headers["Idempotency-Key"]);
});

function conclude(source, xhr, path) {
  const attempt = attempts.get(source);
  attempt.underWay = false;
  if (xhr.status === 0 || xhr.status >= 500 || (xhr.status === 404 && !isOurs(xhr.responseText))) {
    // It may or may not have happened. The key is kept, so asking again is safe.
    const delay = xhr.status === 500 ? undefined : RETRY_DELAYS[attempt.retries++];
    refuse(source, xhr.responseText);
    const again = () => htmx.ajax("post", path, { source }).catch(() => {}); // A failure comes back here.
    if (delay) setTimeout(() => attempts.get(source) === attempt && again(), delay);
    return;
  }
  attempts.delete(source);
  if (xhr.status >= 400) refuse(source, xhr.responseText);
  else if (!xhr.getResponseHeader("HX-Redirect")) carryOn(source, attempt);
}

function carryOn(source, { fromThePager }) {
  document.querySelectorAll(".refusal[data-local]").forEach((note) => note.remove());
  const form = source.closest("form");
  if (!source.dispatchEvent(new Event("command:done", { bubbles: true, cancelable: true }))) return;
  if (form && "redraw" in source.dataset) {
    htmx.ajax("post", form.action, {
      source: form,
      target: form,
      swap: "outerHTML",
      values: { preview: "whole" },
    });
  } else if (source.dataset.then) {
    location.assign(source.dataset.then);
  } else if (!("live" in document.body.dataset || fromThePager)) {
    location.reload();
  } else if (dialog.contains(source)) {
    dialog.close();
  } else if (form) {
    form.reset();
    form.querySelector(".refusal")?.replaceChildren();
  }
}

function refuse(source, html) {
  const form = source.closest("form");
  const slot = form?.querySelector(".refusal") ?? noteBeside(source);
  slot.innerHTML = isOurs(html)
    ? html
    : "<p>No answer from the server yet. Trying again is safe: nothing happens twice.</p>";
  slot.scrollIntoView({ block: "nearest" });
  const { invalid = "", original } = slot.firstElementChild?.dataset ?? {};
  for (const field of form?.elements ?? []) {
    const wrong = field.name && invalid.split(" ").includes(field.name);
    field.ariaInvalid = wrong ? "true" : null;
    if (wrong) field.closest("details")?.setAttribute("open", "");
  }
  if (original) form.elements.original.value = original;
}

// A plain form that was refused comes back as a whole page, which opens at its top.
addEventListener(
  "pageshow",
  () => document.querySelector("main .refusal > p")?.scrollIntoView({ block: "center" }),
);

function noteBeside(source) {
  document.querySelectorAll(".refusal[data-local]").forEach((note) => note.remove());
  const note = Object.assign(document.createElement("div"), { className: "refusal", role: "alert" });
  note.dataset.local = "";
  const home = source.isConnected && (source.closest(".actions, section") ?? source.parentElement);
  (home || document.getElementById("toast")).append(note);
  setTimeout(() => note.remove(), 12000);
  return note;
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "dialog-body") return;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  // A roll's first stop is its button, so that Enter rolls and a phone's keyboard stays down.
  const first = dialog.querySelector(".preview")
    ? null
    : dialog.querySelector("input:not([type=hidden]), select, textarea");
  focusInPlace(first ?? dialog.querySelector("footer button") ?? dialog);
});

dialog.addEventListener("click", ({ target }) => target.closest("[data-close]") && dialog.close());
dialog.addEventListener(
  "close",
  () => dialog.open || document.getElementById("dialog-body").replaceChildren(),
);
