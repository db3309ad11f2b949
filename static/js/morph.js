// Changes a live element to match new HTML while keeping its nodes, so focus, open menus and transitions survive.

const IDENTITY = ["id", "hx-post", "hx-get", "href"];
const THE_PAGES_OWN = ["open", "style"];

const isLocal = (node) => node.nodeType === Node.ELEMENT_NODE && node.hasAttribute("data-local");
// Siblings of one tag are told apart by their first class, so that one appearing does not displace the rest.
const alike = (a, b) =>
  a.nodeName === b.nodeName && a.classList[0] === b.classList[0] &&
  IDENTITY.every((name) => a.getAttribute(name) === b.getAttribute(name));

export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !THE_PAGES_OWN.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }

  const spare = [...old.children].filter((node) => !isLocal(node));
  arrange(
    old,
    [...fresh.childNodes].map((child) => {
      const index = spare.findIndex((node) => alike(node, child));
      if (index < 0) return child;
      const [kept] = spare.splice(index, 1);
      morph(kept, child);
      return kept;
    }),
  );
}

// Makes `wanted` the children, moving no element that is already in its place: moving one drops its focus.
export function arrange(parent, wanted) {
  const staying = new Set(wanted);
  for (const node of [...parent.childNodes]) if (!staying.has(node) && !isLocal(node)) node.remove();
  let cursor = parent.firstChild;
  for (const node of wanted) {
    if (node === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(node, cursor);
  }
}
