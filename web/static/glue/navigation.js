// Keeps a history entry for each thing that Back can close, and hands links to Python.
//
// Entries are only ever pushed. Taking one back is asynchronous and could cancel a reload, so
// spare ones stay until Back is pressed at Home, and are then skipped.
import { send } from "./python.js";

const LONGEST_LINK = 800000; // past any real one, and within what Python can take as it starts
let entry = history.state?.entry ?? 0;
let depth = 0;

// A second window is told its route by its name.
export function route() {
  return history.state?.route ?? (window.name.startsWith("/table-view ") ? window.name : "");
}

// Says whether the browser allowed it.
export function openWindow(route) {
  return Boolean(open(location.pathname, route, "popup,width=1200,height=800"));
}

export function navigated(newDepth, route) {
  depth = newDepth;
  while (entry < depth) history.pushState({ entry: ++entry, route }, "");
  if (history.state?.route !== route) history.replaceState({ entry, route }, "");
}

// The fragment leaves the address, or a reload would open the link again over later play.
export function takeLink() {
  const link = location.hash.slice(1);
  if (link) history.replaceState({ entry, route: route() }, "", location.pathname);
  return link.slice(0, LONGEST_LINK);
}

addEventListener("popstate", ({ state }) => {
  if (location.hash) return;
  const wentBack = (state?.entry ?? 0) < entry;
  entry = state?.entry ?? 0;
  if (!wentBack) send("redraw");
  else if (depth > 0) send("back");
  else history.back();
});

addEventListener("hashchange", () => {
  if (!location.hash) return;
  entry += 1;
  send("link", 0, takeLink());
});
