// Marks the game's words wherever a page has them, and shows one line on whichever is tapped.

const NOT_MARKED = `a, button, summary, label, option, textarea, svg, h1, bdi, .term, .meaning, .glossary,
  .remark, .whisper, .line-talk, .line-whisper, .notes, .prose, .unseen, .who h2, .place .name`;
const meanings = new Map();
const card = Object.assign(document.createElement("p"), { className: "meaning", role: "status" });
let pattern;

const escaped = (word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

async function learn() {
  const address = document.getElementById("pager").dataset.glossary;
  const response = await fetch(address, { headers: { "HX-Request": "true" } });
  const glossary = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const row of glossary.querySelectorAll(".glossary > div")) {
    const [name, line] = [...row.children].map((part) => part.textContent.trim());
    for (const word of [name, ...row.dataset.also.split("|")]) if (word) meanings.set(word, { name, line });
  }
  const longestFirst = [...meanings.keys()].sort((a, b) => b.length - a.length).map(escaped);
  if (meanings.size) pattern = new RegExp(`(?<![\\p{L}])(${longestFirst.join("|")})(?![\\p{L}])`, "u");
  // Or a screen reader would read out the whole log again.
  const spoken = [...document.querySelectorAll("[aria-live], [role=log]")];
  for (const region of spoken) region.setAttribute("aria-live", "off");
  document.querySelectorAll("main, #pager, #dialog").forEach(mark);
  setTimeout(() => spoken.forEach((region) => region.setAttribute("aria-live", "polite")), 300);
}

function mark(root) {
  if (!pattern) return;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    if (!pattern.test(text.data) || text.parentElement.closest(NOT_MARKED)) continue;
    // One element holds the pieces, since a flex row would set each of them apart.
    const whole = document.createElement("span");
    whole.append(...text.data.split(pattern).map((piece, place) => place % 2 ? term(piece) : piece));
    text.replaceWith(whole);
  }
}

const term = (word) => Object.assign(document.createElement("dfn"), { className: "term", textContent: word });

function explain(word) {
  const { name, line } = meanings.get(word.textContent);
  card.replaceChildren(Object.assign(document.createElement("b"), { textContent: name }), " ", line);
  (word.closest("dialog") ?? document.body).append(card);
  const { top, bottom, left } = word.getBoundingClientRect();
  const above = top - card.offsetHeight - 8;
  card.style.top = `${above > 8 ? above : bottom + 8}px`;
  card.style.left = `${Math.max(8, Math.min(left, innerWidth - card.offsetWidth - 8))}px`;
}

document.addEventListener("click", ({ target }) => target.matches(".term") ? explain(target) : card.remove());
for (const type of ["keydown", "scroll"]) document.addEventListener(type, () => card.remove());
document.addEventListener("live:patched", ({ detail: { redrawn } }) => redrawn.forEach(mark));
document.addEventListener("htmx:afterSwap", ({ target }) => mark(target));
learn().catch(() => {}); // Without it the words are only words, and the page still works.
