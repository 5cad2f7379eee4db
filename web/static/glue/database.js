// The IndexedDB database of saved fights. It has a record for each fight's head, which holds the
// present position, and a record for each entry of its history.
const OPEN_TIMEOUT_MS = 4000;
const runningTransactions = new Set();
let connection = null; // a promise of `current`
let current = null;
let isInPageCache = false;
export let hasOpened = false;

// WebKit freezes a page in its back/forward cache even in the middle of a transaction, and every
// later page would wait for that for ever. So running transactions are aborted when the page is
// cached. The journal in `store.js` keeps what they were writing.
addEventListener("pageshow", () => (isInPageCache = false));
addEventListener("pagehide", ({ persisted }) => {
  isInPageCache = persisted;
  for (const running of persisted ? runningTransactions : []) abort(running);
});

function abort(running) {
  try {
    running.abort();
  } catch {
    // The transaction has already ended.
  }
}

// Wraps an IndexedDB request in a promise.
function asPromise(request) {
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
    asPromise(request).then(resolve, reject);
    setTimeout(() => reject(new Error("It does not answer")), OPEN_TIMEOUT_MS);
  });
}

// Returns a promise of the open database, and opens it first if need be.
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

// Runs `work(heads, entries)` in a transaction, and rewords any error for the user. iOS closes the
// connection of a page in the background, and may not say so. A failed transaction has changed
// nothing, so it is tried once more on a new connection.
async function transaction(mode, work) {
  try {
    const database = await connect();
    return await attempt(database, mode, work).catch(async (error) => {
      if (isInPageCache || isFull(error)) throw error;
      disconnect(database);
      return attempt(await connect(), mode, work);
    });
  } catch (error) {
    const cause = (error?.message || error?.name || "No cause was given").replace(/\.$/, "");
    throw new Error(`This browser’s storage ${isFull(error) ? "is full" : `cannot be reached (${cause})`}`);
  }
}

// Runs `work` in one transaction, and returns its result once the transaction has completed.
async function attempt(database, mode, work) {
  if (isInPageCache) throw new Error("The page is not on show");
  const running = database.transaction(["heads", "entries"], mode);
  runningTransactions.add(running);
  const ended = new Promise((resolve, reject) => {
    running.oncomplete = resolve;
    running.onabort = () => reject(running.error);
  }).finally(() => runningTransactions.delete(running));
  const worked = work(running.objectStore("heads"), running.objectStore("entries")).catch((error) => {
    abort(running);
    throw error;
  });
  return (await Promise.all([worked, ended]))[0];
}

// Returns the key range of a fight's entries, from index `from` up to but not including `to`.
const entryRange = (id, from, to) => IDBKeyRange.bound([id, from], [id, to], false, true);

// Returns the head of every record.
export function heads() {
  return transaction("readonly", (heads) => asPromise(heads.getAll()));
}

// Returns a fight's head, and a Map by index of its entries in the range `choose(head)`.
export function read(id, choose) {
  return transaction("readonly", async (heads, entries) => {
    const head = await asPromise(heads.get(id));
    const [from, to] = choose(head);
    if (!(from < to)) return { head, lines: new Map() };
    const range = entryRange(id, from, to);
    const [keys, lines] = await Promise.all(
      [entries.getAllKeys(range), entries.getAll(range)].map(asPromise),
    );
    return { head, lines: new Map(keys.map(([, index], place) => [index, lines[place]])) };
  });
}

// Writes a fight's head and new entries in one transaction, and returns true. If another tab has
// written since the revision `base`, it writes nothing and returns false.
export function write({ head, base, lines }) {
  return transaction("readwrite", async (heads, entries) => {
    const stored = await asPromise(heads.get(head.id));
    const isOwn = stored?.writer === head.writer && stored.revision <= head.revision;
    if ((stored?.revision ?? 0) !== base && !isOwn) return false;
    heads.put(head);
    if (head.length < stored?.length) entries.delete(entryRange(head.id, head.length, Infinity));
    for (const [index, line] of lines) if (index < head.length) entries.put(line, [head.id, index]);
    return true;
  });
}

// Adds imported fights without replacing any. For each it returns "added", or else "same" or
// "other" for what its id already holds. A file lists its fights newest first, so each is dated
// just before the previous one, even if that one was already here.
export function add(fights, file) {
  return transaction("readwrite", async (heads, entries) => {
    const found = await Promise.all(fights.map(({ head }) => asPromise(heads.get(head.id))));
    const known = new Map(found.map((head) => [head?.id, head]));
    const verdicts = [];
    for (const { head, lines } of fights) {
      const stored = known.get(head.id);
      if (stored) {
        const kept = await asPromise(entries.getAll(entryRange(head.id, 0, Infinity)));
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
    heads.transaction.commit?.(); // Commit now, since the page is busy parsing the next piece.
    return verdicts;
  });
}

export function remove(id) {
  return transaction("readwrite", async (heads, entries) => {
    heads.delete(id);
    entries.delete(entryRange(id, 0, Infinity));
  });
}
