// Nobody touches a television, so it would go to sleep. A browser lets go of the lock whenever the page is hidden.

let lock;

async function stayAwake() {
  if (document.hidden || lock?.released === false) return;
  // There is none over plain HTTP, and a browser that is saving power refuses.
  lock = await navigator.wakeLock?.request("screen").catch(() => {});
}

stayAwake();
// Safari grants it only after a press.
for (const type of ["visibilitychange", "click"]) document.addEventListener(type, stayAwake);
