// Starts PyScript with the app's bytecode in place, and says so if that fails.
import { watchForUpdates } from "./updates.js";

const root = document.documentElement;
let earlyTap = "";

export function fail(reason) {
  if ("ready" in root.dataset) return;
  document.getElementById("failure").textContent = `${reason} Saved fights are safe.`;
  root.dataset.failed = "";
}

export function ready() {
  delete root.dataset.failed;
  root.dataset.ready = "";
  if (earlyTap) queueMicrotask(() => document.getElementById(earlyTap)?.click());
  setTimeout(watchForUpdates);
}

async function fetchBundle(url) {
  const response = await fetch(url, { priority: "low" });
  if (!response.ok) throw new Error(`${url} gave ${response.status}`);
  let bytes = new Uint8Array(await response.arrayBuffer());
  // A host that calls the file gzip-encoded has had it unpacked already.
  if (bytes[0] === 0x1f) {
    const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
    bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  }
  return bytes;
}

// `web/site/bundles.py` describes the layout.
function unpack(bytes, { FS }) {
  let names = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, names)));
  let rest = index.reduce((offset, [, size]) => offset + size, names);
  const folders = new Set();
  for (const [path, namesSize, restSize] of index) {
    const file = new Uint8Array(namesSize + restSize);
    file.set(bytes.subarray(names, (names += namesSize)));
    file.set(bytes.subarray(rest, (rest += restSize)), namesSize);
    const folder = `/${path}`.replace(/\/[^/]*$/, "");
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(`/${path}`, file, { canOwn: true });
  }
}

export function boot({ core, bundle }) {
  const failed = (error) => fail(`${error?.message ?? "A file did not load"}.`.replace("..", "."));
  addEventListener("error", (event) => event instanceof ErrorEvent && failed(event));
  addEventListener("unhandledrejection", (event) => failed(event.reason));
  document.getElementById("reload").addEventListener("click", (event) => {
    event.preventDefault();
    location.reload();
  });
  addEventListener("click", ({ target }) => {
    if (!("ready" in root.dataset)) earlyTap = target.closest("button")?.id ?? earlyTap;
  });
  if (history.state?.route || location.hash) root.dataset.resuming = "";

  const bytes = fetchBundle(bundle);
  import(new URL(core, document.baseURI).href).then(({ hooks }) => {
    hooks.main.onReady.add(async ({ interpreter }) => unpack(await bytes, interpreter));
  });
}
