// IndexedDB: a record for each fight's head, and one for each entry of its history.
const OPEN_PATIENCE_MS = 4000;
const underWay = new Set();
let connection = null; // a promise of `current`
let current = null;
let isPutAway = false;
export let hasOpened = false;

// WebKit keeps a page that it has put away for Back in the middle of its transactions, and every
// later page would wait for them for ever. The store's journal has what they were writing.
addEventListener("pageshow", () => (isPutAway = false));
addEventListener("pagehide", ({ persisted }) => {
  isPutAway = persisted;
  for (const running of persisted ? underWay : []) abort(running);
});

function abort(running) {
  try {
    running.abort();
  } catch {
    // It has ended already.
  }
}

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("clinch", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("heads", { keyPath: "id" });
      request.result.createObjectStore("entries");
    };
    settled(request).then(resolve, reject);
    setTimeout(() => reject(new Error("It does not answer")), OPEN_PATIENCE_MS);
  });
}

export function connect() {
  connection ??= open().then(
    (database) => {
      hasOpened = true;
      database.onclose = database.onversionchange = () => disconnect(database);
      return (current = database);
    },
    (error) => {
      connection = null;
      throw error;
    },
  );
  return connection;
}

function disconnect(database) {
  database.close();
  if (database === current) connection = current = null;
}

const isFull = (error) => error?.name === "QuotaExceededError";

// iOS ends the connection of a page in the background, and may not say so. A transaction that
// fails has changed nothing, so it is tried once more on a new connection.
async function transaction(mode, work) {
  try {
    const database = await connect();
    return await attempt(database, mode, work).catch(async (error) => {
      if (isPutAway || isFull(error)) throw error;
      disconnect(database);
      return attempt(await connect(), mode, work);
    });
  } catch (error) {
    const cause = (error?.message || error?.name || "No cause was given").replace(/\.$/, "");
    throw new Error(`This browser’s storage ${isFull(error) ? "is full" : `cannot be reached (${cause})`}`);
  }
}

async function attempt(database, mode, work) {
  if (isPutAway) throw new Error("The page is not on show");
  const running = database.transaction(["heads", "entries"], mode);
  underWay.add(running);
  const ended = new Promise((resolve, reject) => {
    running.oncomplete = resolve;
    running.onabort = () => reject(running.error);
  }).finally(() => underWay.delete(running));
  const worked = work(running.objectStore("heads"), running.objectStore("entries")).catch((error) => {
    abort(running);
    throw error;
  });
  return (await Promise.all([worked, ended]))[0];
}

const span = (id, from, to) => IDBKeyRange.bound([id, from], [id, to], false, true);

export function heads() {
  return transaction("readonly", (heads) => settled(heads.getAll()));
}

// The head, and a Map of the entries in the span that `choose` picks from it.
export function read(id, choose) {
  return transaction("readonly", async (heads, entries) => {
    const head = await settled(heads.get(id));
    const [from, to] = choose(head);
    if (!(from < to)) return { head, lines: new Map() };
    const range = span(id, from, to);
    const [keys, lines] = await Promise.all([entries.getAllKeys(range), entries.getAll(range)].map(settled));
    return { head, lines: new Map(keys.map(([, index], place) => [index, lines[place]])) };
  });
}

// Writes a head and its new entries as one, unless another tab has written since `base`.
export function write({ head, base, lines }) {
  return transaction("readwrite", async (heads, entries) => {
    const stored = await settled(heads.get(head.id));
    const isOwn = stored?.writer === head.writer && stored.revision <= head.revision;
    if ((stored?.revision ?? 0) !== base && !isOwn) return false;
    heads.put(head);
    if (head.length < stored?.length) entries.delete(span(head.id, head.length, Infinity));
    for (const [index, line] of lines) if (index < head.length) entries.put(line, [head.id, index]);
    return true;
  });
}

// Replaces nothing. Says of each fight that it is "added", or that its id has the "same" or "other".
// A file lists its fights newest first, so each is dated just before the last, even one that is here.
export function add(fights, file) {
  return transaction("readwrite", async (heads, entries) => {
    const found = await Promise.all(fights.map(({ head }) => settled(heads.get(head.id))));
    const known = new Map(found.map((head) => [head?.id, head]));
    const verdicts = [];
    for (const { head, lines } of fights) {
      const stored = known.get(head.id);
      if (stored) {
        const kept = await settled(entries.getAll(span(head.id, 0, Infinity)));
        const isSame = stored.text === head.text && lines.every(([index, line]) => kept[index] === line);
        if (isSame && stored.time <= file.time) file.time = stored.time - 1;
        verdicts.push(isSame ? "same" : "other");
        continue;
      }
      heads.put({ ...head, time: file.time-- });
      for (const [index, line] of lines) entries.put(line, [head.id, index]);
      known.set(head.id, head);
      verdicts.push("added");
    }
    heads.transaction.commit?.(); // without waiting for the page, which is busy reading on
    return verdicts;
  });
}

export function remove(id) {
  return transaction("readwrite", async (heads, entries) => {
    heads.delete(id);
    entries.delete(span(id, 0, Infinity));
  });
}
