// Offline use and updates. The service worker downloads a new version whole, and that version takes
// over only when the user taps Update.
import { send } from "./python.js";
import { flush } from "./store.js";

let registration = null;
let state = "";

export const offlineState = () => state;

// Records whether the app is ready for offline use, and redraws the page if that has changed.
function setOfflineState(newState) {
  if (newState === state) return;
  state = newState;
  document.documentElement.toggleAttribute("data-offline", state === "ready");
  send("redraw");
}

const isAlive = (worker) => worker && worker.state !== "redundant";

// Works out the offline state from the service worker, and tells Python if an update is waiting.
async function checkRegistration() {
  const { active, installing, scope, waiting } = registration;
  installing?.addEventListener("statechange", checkRegistration);
  if (active && waiting) send("update");
  if (active) setOfflineState((await caches.match(scope)) ? "ready" : "failed");
  else setOfflineState([installing, waiting].some(isAlive) ? "fetching" : "failed");
}

// Registers the service worker. A first download that fails leaves no registration to update, so
// each check for updates registers again.
async function register() {
  registration = await navigator.serviceWorker.register("sw.js");
  registration.addEventListener("updatefound", checkRegistration);
  await checkRegistration();
}

// Registers the service worker, and checks for updates whenever the page is shown or goes online.
export function watchForUpdates() {
  if (!navigator.serviceWorker) return setOfflineState("impossible");
  const failed = () => state === "ready" || setOfflineState("failed");
  const check = () => document.hidden || register().then(() => registration.update()).catch(failed);
  register().catch(failed);
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
}

// Finishes saving, activates the waiting version, and reloads the page.
export async function applyUpdate() {
  await flush();
  const worker = registration.waiting;
  // Another tab may already have activated the new version.
  if (!worker) return location.reload();
  worker.addEventListener("statechange", () => worker.state === "activated" && location.reload());
  worker.postMessage("take-over");
}
