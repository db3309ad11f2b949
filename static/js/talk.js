// A whisper starts from what is typed in the row. Once it is sent, that must not be left there to be said aloud.

document.addEventListener("command:done", ({ target }) => {
  if (target.matches("form[action$='/whisper/']")) document.getElementById("talk").value = "";
});
