// The choices are below the story, so making one goes back up to see what came of it.

document.addEventListener("htmx:beforeRequest", ({ target, detail }) => {
  const movesTheStory = target.matches(".choices .moves-the-story, dialog form") &&
    detail.requestConfig.verb === "post";
  if (!movesTheStory || detail.requestConfig.parameters.preview) return;
  detail.xhr.addEventListener("load", () => detail.xhr.status === 204 && scrollTo({ top: 0 }));
});
