// Browsers allow six connections to a site, across all tabs. The tabs most lately used hold a stream each.

const MOST_STREAMS = 3;
const channel = new BroadcastChannel("firehouse");
const me = Math.random();
const ahead = new Set();

export const tabs = new EventTarget();
export const mayStream = () => ahead.size < MOST_STREAMS;
export const leave = () => channel.postMessage({ tab: me, says: "leave" });
export const tellOfNews = () => channel.postMessage({ tab: me, says: "news" });

export function claim() {
  ahead.clear();
  channel.postMessage({ tab: me, says: "claim" });
}

channel.addEventListener("message", ({ data: { tab, says } }) => {
  const could = mayStream();
  if (says === "claim") ahead.add(tab);
  if (says === "leave") ahead.delete(tab);
  if (says === "news") tabs.dispatchEvent(new Event("news"));
  if (could !== mayStream()) tabs.dispatchEvent(new Event("turn"));
});
