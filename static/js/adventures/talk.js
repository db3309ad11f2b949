// The row for talk: Enter sends, Shift+Enter starts a new line, and the box grows to fit.

const box = document.getElementById("talk");
const MOST_ROWS = 8;

function fit() {
  box.rows = 1;
  while (box.value && box.rows < MOST_ROWS && box.scrollHeight > box.clientHeight) box.rows++;
}

box.addEventListener("input", fit);
// It stays open, since Safari takes focus from the box without giving it to the button that is tapped.
box.addEventListener("focus", () => box.form.classList.add("in-use"));
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  box.form.requestSubmit();
});

// A dialog starts from what is typed in the row. Once it is sent, a whisper must not be left there to be said aloud.
document.addEventListener("command:done", ({ target }) => {
  if (!target.matches("form[action$='/whisper/'], form[action$='/talk/']")) return;
  box.value = "";
  fit();
});
