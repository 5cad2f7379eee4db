// The service worker, which caches one whole version of the site for offline use. The build defines
// RELEASE above this line: the version, and the SHA-256 digests of every file but the page itself.

const PREFIX = `clinch:${registration.scope}:`;
const CACHE = PREFIX + RELEASE.version;
const PAGE = registration.scope;
const CARRIAGE_RETURN = 13;

// Fetches a file and returns the response, or throws if it is not the file of this version.
async function verified(path, expectedHashes) {
  const isImmutable = path.startsWith("assets/");
  for (const cache of isImmutable ? ["force-cache", "reload"] : ["no-cache"]) {
    const response = await fetch(path, { cache });
    const body = await response.arrayBuffer();
    // A host may add to the page's HTML, so the page need only contain this version's name.
    const isRight = expectedHashes
      ? expectedHashes.includes(await sha256(asBuilt(path, body)))
      : new TextDecoder().decode(body).includes(RELEASE.version);
    if (response.ok && isRight) return new Response(body, { headers: decoded(response.headers) });
  }
  throw new Error(`${path} is not the file of version ${RELEASE.version}`);
}

// Returns a file's bytes as they were built, by removing carriage returns from a text file. Git on
// Windows may have changed its line ends on the way to the host.
function asBuilt(path, body) {
  const isText = /\.(css|m?js|svg|txt|webmanifest)$/.test(path);
  return isText ? new Uint8Array(body).filter((byte) => byte !== CARRIAGE_RETURN) : body;
}

// Returns the headers without those that no longer apply to a body that has been decompressed.
function decoded(headers) {
  const copy = new Headers(headers);
  for (const name of ["content-encoding", "content-length", "vary"]) copy.delete(name);
  return copy;
}

async function sha256(body) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Fetches and checks every file of this version, and only then caches them.
async function install() {
  // The page is fetched by name, since some hosts refuse a folder's address.
  const files = [["index.html", null], ...Object.entries(RELEASE.files)];
  const responses = await Promise.all(files.map(([path, hash]) => verified(path, hash)));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(([path], index) => cache.put(index ? path : PAGE, responses[index])));
}

// Deletes the caches of other versions, and takes control of the open pages.
async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await clients.claim();
}

// Answers a request from the cache, or else from the network.
async function respond(request) {
  const address = request.url.split(/[?#]/)[0];
  const key = address === `${PAGE}index.html` ? PAGE : address;
  const kept = await caches.match(key, { cacheName: CACHE });
  // Where many apps share an origin, as on itch.io, another may have emptied every cache.
  if (!kept && key === PAGE) await install().catch(() => {});
  return kept ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.data === "take-over" && skipWaiting());
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(PAGE)) event.respondWith(respond(event.request));
});
