// Back draws a form afresh with the old answers in it. Sent again unchanged, it must be known as the same form.

const CSRF = "csrfmiddlewaretoken";
const csrfCookie = () => document.cookie.match(/\bcsrftoken=(\w+)/)?.[1];

const answers = (form) =>
  JSON.stringify([
    form.getAttribute("action"),
    csrfCookie(),
    [...new FormData(form)].filter(([name]) => !["hidden", "password"].includes(form.elements[name].type)),
  ]);

export const noteSent = (form, key) =>
  history.replaceState({ ...history.state, sent: { answers: answers(form), key } }, "");

export function keySentBefore(form) {
  const sent = history.state?.sent;
  return sent && sent.answers === answers(form) ? sent.key : undefined;
}

if (history.state?.sent && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") {
  history.replaceState({ ...history.state, sent: null }, "");
}

// The server knows a plain form by its CSRF token.
document.addEventListener("submit", ({ target: form, defaultPrevented }) => {
  const token = form.elements[CSRF];
  if (!token || defaultPrevented) return;
  token.value = keySentBefore(form) ?? token.value;
  noteSent(form, token.value);
});
