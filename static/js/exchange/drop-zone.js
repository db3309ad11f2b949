// Takes a file that is dropped anywhere on the page, and shows how far sending and reading it have got.

const form = document.getElementById("hand-in");
const { file, pasted } = form.elements;
const button = form.querySelector("button.primary");
const refusal = form.querySelector(".refusal");
const progress = form.querySelector(".progress");

function show(words, share) {
  progress.hidden = !(button.disabled = Boolean(words));
  const [label, bar] = progress.children;
  if (label.textContent !== words) label.textContent = words;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

function refuse(words) {
  show("");
  refusal.replaceChildren(Object.assign(document.createElement("p"), { textContent: words }));
  refusal.scrollIntoView({ block: "nearest" });
}

// The server sends a line of JSON for each step.
const latest = (request) => JSON.parse(request.responseText.split("\n").slice(-2, -1)[0] ?? "{}");
const isProgress = (request) => request.getResponseHeader("Content-Type") === "application/x-ndjson";

function conclude(request) {
  const outcome = isProgress(request) ? latest(request) : {};
  if (outcome.address) return location.assign(outcome.address);
  const page = new DOMParser().parseFromString(request.responseText, "text/html");
  refuse(
    outcome.refusal ?? page.querySelector("[data-invalid]")?.textContent ??
      (request.status === 413
        ? "That is too large for this connection. Bring it on the computer that runs Firehouse."
        : "No answer from the server, so nothing was imported. Try again."),
  );
}

function send(event) {
  event?.preventDefault();
  if (button.disabled) return;
  const { mostMb } = file.dataset;
  if (file.files[0]?.size > mostMb * 2 ** 20) return refuse(`One file may be at most ${mostMb} MB.`);
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) =>
    loaded < total ? show("Sending…", loaded / total) : show("Reading…");
  request.onprogress = () => {
    const { share } = isProgress(request) ? latest(request) : {};
    if (share === 1) show("Laying out the preview…");
    else if (share) show("Reading…", share);
  };
  request.onloadend = () => conclude(request);
  request.open("POST", form.action);
  request.setRequestHeader("Accept", "application/x-ndjson");
  request.setRequestHeader("HX-Request", "true");
  request.setRequestHeader("Firehouse-Seat", document.body.dataset.seat);
  request.send(new FormData(form));
  refusal.replaceChildren();
  show("Sending…");
}

function take(transfer) {
  if (button.disabled) return;
  if (transfer.files.length > 1 || transfer.items[0]?.webkitGetAsEntry()?.isDirectory) {
    return refuse("Drop one file. Zip a folder, or a text with its pictures, first.");
  }
  file.files = transfer.files;
  send();
}

const bringsFiles = (event) => event.dataTransfer.types.includes("Files");

form.addEventListener("submit", send);
// A file that was refused would otherwise stand in the way of pasting its text.
pasted.addEventListener("input", () => (file.value = ""));
addEventListener("dragover", (event) => {
  if (!bringsFiles(event)) return;
  event.preventDefault();
  form.classList.add("receiving");
});
addEventListener("dragleave", () => form.classList.remove("receiving"));
addEventListener("drop", (event) => {
  form.classList.remove("receiving");
  if (!bringsFiles(event)) return;
  event.preventDefault();
  take(event.dataTransfer);
});
addEventListener("pageshow", () => show(""));
