// Each correction reloads the preview, which must not forget the choices already made for the import.

const form = document.getElementById("import");
const kept = JSON.parse(sessionStorage.getItem(form.action) ?? "{}");

for (const [name, value] of Object.entries(kept)) if (form.elements[name]) form.elements[name].value = value;

form.addEventListener("change", ({ target }) => {
  kept[target.name] = target.value;
  sessionStorage.setItem(form.action, JSON.stringify(kept));
});
