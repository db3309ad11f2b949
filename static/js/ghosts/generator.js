// Typing over a field of a ghost card locks it, so that the next roll keeps it.

document.addEventListener("input", ({ target }) => {
  const lock = target.closest(".rollable .field")?.parentElement.querySelector("[name=locked]");
  if (lock) lock.checked = target.value !== "";
});
