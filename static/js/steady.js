// Keeps the page still under the reader's thumb. Safari has no scroll anchoring, and Android ignores `preventScroll`.

function scrolledAround(elements) {
  const found = new Set();
  for (const element of elements) {
    for (let each = element; each; each = each.parentElement) if (each.scrollTop > 0) found.add(each);
  }
  return [...found];
}

// What starts in view and moves with the scroll, from the top down.
function* landmarks(parent, top, bottom) {
  for (const child of parent.children) {
    const box = child.getBoundingClientRect();
    if (!box.height || box.top >= bottom) continue;
    if (!["static", "relative"].includes(getComputedStyle(child).position)) continue;
    if (box.top >= top) yield child;
    else if (box.bottom > top && !child.scrollTop) yield* landmarks(child, top, bottom);
  }
}

function hold(scroller) {
  const origin = () => scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top;
  const depth = (element) => element.getBoundingClientRect().top - origin();
  const marks = [...landmarks(scroller, origin(), origin() + scroller.clientHeight)];
  const depths = new Map(marks.map((mark) => [mark, depth(mark)]));
  return () => {
    const mark = marks.find((each) => each.getClientRects().length);
    const drift = mark ? Math.round(depth(mark) - depths.get(mark)) : 0;
    if (drift) scroller.scrollBy(0, drift);
  };
}

// A page or pane that is scrolled to its top is left alone, so that what arrives there is seen.
export function steadily(regions, change) {
  const held = scrolledAround(regions).map(hold);
  change();
  for (const restore of held) restore();
}

export function focusInPlace(element) {
  const places = [];
  for (let each = element; each; each = each.parentElement) {
    places.push([each, each.scrollLeft, each.scrollTop]);
  }
  element?.focus({ preventScroll: true });
  for (const [each, left, top] of places) {
    if (each.scrollLeft !== left || each.scrollTop !== top) each.scrollTo(left, top);
  }
}
