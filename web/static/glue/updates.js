// The service worker fetches a new version whole. It takes over only when the user says so.
import { send } from "./python.js";
import { flush } from "./store.js";

let registration = null;

export async function watchForUpdates() {
  const workers = navigator.serviceWorker;
  registration = await workers?.register("sw.js").catch(() => null);
  if (!registration) return;
  workers.ready.then(() => (document.documentElement.dataset.offline = ""));

  const offer = () => registration.waiting && registration.active && send("update");
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  const check = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
}

export async function applyUpdate() {
  await flush();
  const worker = registration.waiting;
  // Another tab may have let the new version in already.
  if (!worker) return location.reload();
  worker.addEventListener("statechange", () => worker.state === "activated" && location.reload());
  worker.postMessage("take-over");
}
