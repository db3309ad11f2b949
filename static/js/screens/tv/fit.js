// Nobody can scroll a television. Long text shrinks until it fits, and past that turns its own pages.

const SIZES = [1, 0.85, 0.72, 0.6];
const A_PAGE_LASTS = 12000;

const texts = () => document.querySelectorAll("[data-fit]");
const unread = (text) => text.scrollHeight - text.clientHeight - text.scrollTop > 4;

function fit() {
  for (const text of texts()) {
    if (text.scrollTop) continue;
    for (const size of SIZES) {
      text.style.setProperty("--fit", size);
      if (!unread(text)) break;
    }
  }
}

function turnPages() {
  for (const text of texts()) text.scrollTo(0, unread(text) ? text.scrollTop + text.clientHeight * 0.8 : 0);
}

let turning;
function begin() {
  clearInterval(turning);
  turning = setInterval(turnPages, A_PAGE_LASTS);
}

document.addEventListener("live:patched", ({ detail: { arrived } }) => {
  fit();
  if (arrived.some((each) => each.querySelector("[data-fit]"))) begin();
});
addEventListener("resize", fit);
document.addEventListener("load", fit, true);
fit();
begin();
