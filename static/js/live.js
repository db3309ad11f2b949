// Keeps the page's regions current. Each connection starts with the whole state, so nothing can be missed.

import { arrange, morph } from "./morph.js";

const address = document.body.dataset.stream;
const indicator = document.getElementById("connection");
const SILENCE = 25000;
const STATES = {
  connecting: "Connecting",
  live: "Live",
  behind: "This page is behind. Reconnecting…",
  closed: "This page is no longer live. Your link may have been replaced.",
};

let source, timer, failures = 0;

function show(state) {
  if (indicator.dataset.state === state) return;
  indicator.dataset.state = state;
  indicator.textContent = STATES[state];
}

function disconnect() {
  source?.close();
  clearTimeout(timer);
}

function connect() {
  disconnect();
  // Browsers allow six connections to a site, so a hidden tab gives up its own.
  if (document.hidden || indicator.dataset.state === "closed") return;
  source = new EventSource(address);
  source.addEventListener("beat", heard);
  source.addEventListener("patch", ({ data }) => {
    apply(JSON.parse(data));
    heard();
  });
  source.addEventListener("closed", close);
  source.addEventListener("error", retry);
  timer = setTimeout(retry, SILENCE);
}

function heard() {
  failures = 0;
  show("live");
  clearTimeout(timer);
  timer = setTimeout(retry, SILENCE);
}

function retry() {
  const refused = source.readyState === EventSource.CLOSED;
  disconnect();
  show("behind");
  timer = setTimeout(connect, Math.min(250 * 2 ** failures++, 4000) * (0.5 + Math.random()));
  if (refused) fetch(location.href, { method: "HEAD" }).then(({ status }) => status === 404 && close(), () => {});
}

function close() {
  disconnect();
  show("closed");
}

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

function apply(patch) {
  const focused = document.activeElement;
  const arrived = [];
  for (const [name, fragments] of Object.entries(patch)) {
    const region = document.getElementById(`region-${name}`);
    if (!region) continue;
    const present = new Map([...region.children].map((child) => [child.id, child]));
    arrange(region, fragments.map(([id, html]) => {
      const old = present.get(id);
      if (html === null) return old;
      const fresh = parse(html);
      if (old) morph(old, fresh);
      else arrived.push(fresh);
      return old ?? fresh;
    }));
    for (const [id, html] of fragments) if (html !== null) htmx.process(document.getElementById(id));
  }
  if (document.activeElement !== focused) {
    (focused.isConnected ? focused : document.getElementById(focused.id))?.focus({ preventScroll: true });
  }
  document.dispatchEvent(new CustomEvent("live:patched", { detail: { arrived } }));
}

if (address) {
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", retry);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  connect();
}
