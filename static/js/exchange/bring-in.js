// An upload can take a while, and a second press would import the campaign twice.

const button = document.querySelector("#bring-in button");
const label = button.textContent;

button.form.addEventListener(
  "submit",
  () => Object.assign(button, { disabled: true, textContent: "Importing…" }),
);
const ready = () => Object.assign(button, { disabled: false, textContent: label });
button.form.addEventListener("change", ready);
addEventListener("pageshow", ready);
