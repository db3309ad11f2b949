// The address keeps the choices made for the import, so that the records show them and a reload keeps them.

const form = document.getElementById("import");

form.addEventListener("change", ({ target }) => {
  const address = new URL(location);
  address.searchParams.set(target.name, target.value);
  history.replaceState(history.state, "", address);
  htmx.ajax("get", address.href, { target: "#records", select: "#records > *" });
});
