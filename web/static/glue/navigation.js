// Keeps a history entry for each thing that Back can close, and hands links to Python.
//
// Entries are only ever pushed. Going back to drop one is asynchronous and could cancel a reload,
// so spare entries stay until Back is pressed at Home, and are then skipped.
import { send } from "./python.js";

const LONGEST_LINK = 800000; // longer than any real link, but safe for Python's heap at start-up
let entry = history.state?.entry ?? 0;
let depth = 0;

// Returns the route to reopen when the page loads. A newly opened table view has no history yet, so
// its route comes from its window's name.
export function route() {
  return history.state?.route ?? (window.name.startsWith("/table-view ") ? window.name : "");
}

// Opens the app in a pop-up window named `route`, and returns whether the browser allowed it.
export function openWindow(route) {
  return Boolean(open(location.pathname, route, "popup,width=1200,height=800"));
}

// Records the current route, and pushes history entries until there are at least `newDepth`.
export function navigated(newDepth, route) {
  depth = newDepth;
  while (entry < depth) history.pushState({ entry: ++entry, route }, "");
  if (history.state?.route !== route) history.replaceState({ entry, route }, "");
}

// Returns the link in the address's fragment, and removes it from the address. Otherwise a reload
// would open the link again, over whatever had been played since.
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
