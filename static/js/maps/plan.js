// When fog lifts, a part of the floor plan is sent again. The old part stays until the new one has arrived.

const PATIENCE = 5000;
const shown = new WeakMap();

export function holdThePlan(section) {
  const before = shown.get(section) ?? [];
  const parts = [...section.querySelectorAll(".plan image:not([data-local])")];
  shown.set(section, parts);
  const fresh = parts.filter((each) => !before.includes(each));
  if (!fresh.length) return;
  const stale = before.filter((each) => !each.isConnected);
  for (const each of stale) each.dataset.local = "";
  fresh[0].parentNode.prepend(...stale);
  const loads = fresh.map((each) => new Promise((done) => each.addEventListener("load", done)));
  Promise.race([Promise.all(loads), new Promise((done) => setTimeout(done, PATIENCE))])
    .then(() => stale.forEach((each) => each.remove()));
}
