// A disabled fieldset stops buttons but not links, and these would open with the Ghostmaster's own eyes.
document.querySelector(".read-only").addEventListener(
  "click",
  (event) => event.target.closest("a") && event.preventDefault(),
);
