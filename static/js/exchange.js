// The server takes far more in a file than in a field, so a long paste travels as one.
const LONG_PASTE = 200_000;

document.getElementById("hand-in")?.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
  const pasted = formData.get("pasted");
  if (pasted.length > LONG_PASTE) formData.set("pasted", new File([pasted], "pasted.txt"));
});

// Each correction reloads the preview, which must not forget the choices already made for the import.
const choices = document.getElementById("import");
if (choices) {
  const kept = JSON.parse(sessionStorage.getItem(choices.action) ?? "{}");
  for (const [name, value] of Object.entries(kept)) if (choices.elements[name]) choices.elements[name].value = value;
  choices.addEventListener("change", ({ target }) => {
    kept[target.name] = target.value;
    sessionStorage.setItem(choices.action, JSON.stringify(kept));
  });
}
