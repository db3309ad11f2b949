// Small behaviours of fields and menus.

const behaviours = {
  step(button) {
    const input = button.parentElement.querySelector("input");
    input.stepUp(Number(button.dataset.step));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  },
  copy(button) {
    button.parentElement.querySelector("input, textarea").select();
    document.execCommand("copy"); // The clipboard API is missing over plain HTTP.
    button.textContent = "Copied";
  },
  print: () => print(),
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  for (const name in behaviours) if (button && name in button.dataset) behaviours[name](button);
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.firstElementChild.contains(target)) menu.open = false;
  }
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.firstElementChild.focus();
});

// Menus are fixed to the window so that a scrolling column cannot clip them.
function place(menu) {
  const [summary, list] = menu.children;
  const from = summary.getBoundingClientRect();
  const left = Math.min(from.left, document.documentElement.clientWidth - list.offsetWidth - 8);
  const top = Math.min(from.bottom, innerHeight - list.offsetHeight - 8);
  Object.assign(list.style, { left: `${Math.max(left, 8)}px`, top: `${Math.max(top, 8)}px` });
}
const placeMenus = () => document.querySelectorAll(".menu[open]").forEach(place);
for (const type of ["toggle", "scroll", "live:patched"]) document.addEventListener(type, placeMenus, true);

function refresh() {
  for (const part of document.querySelectorAll("[data-shown-by]")) {
    part.hidden = !(Number(part.closest("form").elements[part.dataset.shownBy].value) > 0);
  }
  for (const budget of document.querySelectorAll("[data-budget]")) {
    const inputs = budget.closest("form").querySelectorAll("[data-budgeted] input");
    const left = [...inputs].reduce(
      (rest, input) => rest - Number(input.value),
      Number(budget.dataset.budget),
    );
    budget.textContent = left > 0
      ? `${left} left to place`
      : left < 0
      ? `${-left} too many`
      : "All points placed";
    budget.classList.toggle("met", left === 0);
  }
}

const MOMENT = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
const [thisYear, anyYear, day] = [MOMENT, { ...MOMENT, year: "numeric" }, { dateStyle: "medium" }].map(
  (parts) => new Intl.DateTimeFormat([], parts),
);
function showLocalTimes() {
  for (const time of document.querySelectorAll("time:empty")) {
    const then = new Date(time.dateTime);
    const moment = then.getFullYear() === new Date().getFullYear() ? thisYear : anyYear;
    time.textContent = ("day" in time.dataset ? day : moment).format(then);
  }
  for (const download of document.querySelectorAll("a[href^='/c/'][href$='.csv']")) {
    download.search = new URLSearchParams({ zone: thisYear.resolvedOptions().timeZone });
  }
}

for (const type of ["input", "htmx:afterSwap"]) document.addEventListener(type, refresh);
for (const type of ["live:patched", "htmx:afterSwap"]) document.addEventListener(type, showLocalTimes);
refresh();
showLocalTimes();
