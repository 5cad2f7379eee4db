// Saved fights. Whatever has not reached the database waits in memory and is read from there, so
// play goes on when storage is full or blocked. A read then fails if it needs more than memory has.
import * as database from "./database.js";
import { askToPersist, randomId } from "./device.js";
import { send, sendLater } from "./python.js";

const JOURNAL = "clinch:journal:";
export const writer = randomId(8);
const unwritten = new Map(); // id → { head, base, lines }
const revisions = new Map(); // id → the revision that this tab's copy is based on
const lackingHistory = new Set(); // copies that must not be written until their history loads
const otherTabs = new BroadcastChannel("clinch");
let writing = Promise.resolve();
let isSaving = true;
let readFault = ""; // why the latest read of the database failed, if it did
let writeFault = null;
// The open fight's head and history are held in memory, since another tab may overwrite them in the
// database, or the database may fail.
let held = { id: null };

// Records whether saving works, and tells Python when that changes.
function setSaving(now) {
  if (now !== isSaving) sendLater("saving", Number(now), "fights");
  isSaving = now;
}

// Queues a fight's head, and its entries from index `from` on, and starts writing them.
export function save(id, title, status, text, cursor, length, from, entries) {
  const base = revisions.get(id) ?? 0;
  const head = { id, title, status, text, cursor, length, writer, revision: base + 1, time: Date.now() };
  const earlier = unwritten.get(id);
  const lines = new Map(earlier?.lines);
  for (const [index, line] of numbered(entries, from)) {
    lines.set(index, line);
    if (held.id === id) held.lines.set(index, line);
  }
  if (held.id === id) held.head = head;
  unwritten.set(id, { head, base: earlier?.base ?? base, lines });
  revisions.set(id, head.revision);
  flush();
  askToPersist();
}

// Splits text into [index, line] pairs, numbered from `from`.
export const numbered = (entries, from) =>
  entries ? entries.split("\n").map((line, place) => [from + place, line]) : [];

// Starts holding this fight's whole history in memory, in place of the last fight's.
export function hold(id) {
  const holding = { id, head: null, lines: new Map() };
  const fill = (found) => {
    holding.head ??= found?.head;
    found?.lines.forEach((line, index) => holding.lines.has(index) || holding.lines.set(index, line));
  };
  holding.filled = readWhole(id).then(fill, () => {}); // On failure, later reads ask the database.
  held = holding;
}

// Gives the held history to a copy of the fight with this new id. The caller must then save the
// copy.
export function copyHeld(id) {
  const { filled, lines } = held;
  held.id = id;
  lackingHistory.add(id);
  writing = writing.then(async () => {
    await filled;
    const batch = unwritten.get(id);
    if (batch) batch.lines = new Map(lines);
    lackingHistory.delete(id);
  });
}

// Writes every unwritten fight to the database. A failure is recorded and not thrown.
export function flush() {
  return (writing = writing.then(async () => {
    try {
      for (const id of [...unwritten.keys()]) await writeOne(id);
      if (!unwritten.size) journal();
    } catch (error) {
      writeFault = error;
      setSaving(false);
    }
  }));
}

// Waits until a record is in the database. If it cannot be written, this forgets it and throws.
export async function storeOrDrop(id) {
  await flush();
  if (unwritten.delete(id)) throw writeFault;
}

// Returns whether a fight has never yet been written to the database.
export const isOnlyInMemory = (id) => unwritten.get(id)?.base === 0;

// Writes one fight's queued changes and tells other tabs, or tells Python of a conflict.
async function writeOne(id) {
  const batch = unwritten.get(id);
  if (!batch || lackingHistory.has(id)) return;
  const isWritten = await database.write(batch);
  if (!isWritten || unwritten.get(id) === batch) unwritten.delete(id);
  else if (unwritten.has(id)) unwritten.get(id).base = batch.head.revision;
  if (!unwritten.size) setSaving(true);
  if (isWritten) otherTabs.postMessage(id);
  else if (batch.head.writer === writer) send("conflict", 0, id);
}

// Copies the unwritten changes to a journal in localStorage, or removes the journal if there are
// none. A page that is closing cannot wait for the database, but localStorage answers at once.
function journal() {
  const batches = [...unwritten.values()].map((batch) => ({ ...batch, lines: [...batch.lines] }));
  try {
    if (batches.length) localStorage.setItem(JOURNAL + writer, JSON.stringify(batches));
    else localStorage.removeItem(JOURNAL + writer);
  } catch {
    // The page has already told the user that it is not saving.
  }
}

const isCount = (number) => Number.isInteger(number) && number >= 0;

// Returns whether a batch of changes read from a journal has the right shape.
function isValidBatch(batch) {
  const { id, text, cursor, length, revision } = batch?.head ?? {};
  const isLine = (pair) => isCount(pair?.[0]) && typeof pair[1] === "string";
  const hasLines = Array.isArray(batch?.lines) && batch.lines.every(isLine);
  const hasTexts = [id, text].every((value) => typeof value === "string" && value);
  return hasLines && hasTexts && [cursor, length, revision, batch.base].every(isCount);
}

// Returns the valid batches of changes in a journal's text.
function batchesIn(journal) {
  try {
    return JSON.parse(journal).filter(isValidBatch);
  } catch {
    return []; // The journal is damaged.
  }
}

// Queues and writes the changes that earlier pages left in their journals.
function recoverJournals() {
  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(JOURNAL))) {
      for (const batch of batchesIn(localStorage.getItem(key))) {
        unwritten.set(batch.head.id, { ...batch, lines: new Map(batch.lines) });
      }
      localStorage.removeItem(key);
    }
  } catch {
    // Blocked storage has no journals.
  }
  if (!unwritten.size) return;
  journal();
  flush();
}

// Awaits a database read and returns its result, or null if it fails. When a read succeeds, any
// saves that had failed are tried again.
async function fromDatabase(reading) {
  try {
    const found = await reading;
    readFault = "";
    if (!unwritten.size) setSaving(true);
    else if (!isSaving) flush();
    return found;
  } catch (error) {
    readFault = error.message;
    setSaving(false);
    return null;
  }
}

// Returns why the latest read of the database failed, or an empty string if it succeeded.
export const fault = async () => readFault;

// Assembles a fight's head and its entries in the range `choose(head)`. The unwritten `batch` takes
// priority, and the rest comes from `stored` or, if that is null, from `holding`.
function assemble(batch, stored, holding, choose) {
  const older = stored ?? holding;
  const head = batch?.head ?? older?.head;
  if (!head) return null;
  const [from, to] = choose(head);
  const lines = [];
  for (let index = from; index < to; index++) lines.push(batch?.lines.get(index) ?? older?.lines.get(index));
  return { head, from, lines };
}

// Returns the history held in memory if it is this fight's, or else null.
const heldIfSame = (id) => (held.id === id ? held : null);
// Replaces each missing entry of a fight with the line "null".
const withGaps = (found) => found && { ...found, lines: found.lines.map((line) => line ?? "null") };

// Returns a fight's head and its entries in the range `choose(head)`, or null if there is no such
// fight. It throws if the database fails and memory lacks what is wanted. A database that has never
// opened holds nothing of this page's, so it counts as empty. That lets a link open where storage
// is blocked, and callers that need to know the difference ask `fault`.
async function read(id, choose) {
  const holding = heldIfSame(id);
  await writing;
  const batch = unwritten.get(id);
  const span = (head) => ((batch?.head ?? head) ? choose(batch?.head ?? head) : []);
  const stored = await fromDatabase(database.read(id, span));
  const found = assemble(batch, stored, holding, choose);
  const isLacking = found ? found.lines.includes(undefined) : database.hasOpened;
  if (!stored && isLacking) throw new Error(readFault);
  return withGaps(found);
}

// Clamps a stored number to a safe count of entries.
const clampCount = (number) =>
  Number.isInteger(number) ? Math.max(0, Math.min(number, 100000)) : 0;

// Returns a fight with only the entries around its cursor, as lines: the revision, the index of the
// first entry given, the head, and then those entries.
export async function peek(id, before, after) {
  const found = await read(id, ({ cursor, length }) => [
    clampCount(cursor - before),
    Math.min(clampCount(length), clampCount(cursor) + after),
  ]);
  return found && [Number(found.head.revision) || 0, found.from, String(found.head.text), ...found.lines].join("\n");
}

// Records which revision of a fight this tab's next save builds on.
export function claim(id, revision) {
  revisions.set(id, revision);
}

// Returns a fight's entries from index `from` up to but not including `to`, one on each line.
export async function entries(id, from, to) {
  return (await read(id, () => [from, to]))?.lines.join("\n");
}

const everything = ({ length }) => [0, clampCount(length)];
export const readWhole = (id) => read(id, everything);
export const asText = ({ head, lines }) => [String(head.text), ...lines].join("\n");

// Returns a fight's head and all its entries as text, or null if there is no such fight.
export async function whole(id) {
  const found = await readWhole(id);
  return found && asText(found);
}

// Returns as much of a fight as memory has, after a first line that says "whole" or "part".
export async function salvage(id) {
  const found = assemble(unwritten.get(id), null, heldIfSame(id), everything);
  return found && `${found.lines.includes(undefined) ? "part" : "whole"}\n${asText(withGaps(found))}`;
}

// Returns the head of every record, newest first. If the database fails, it returns only those in
// memory, and `fault` says why.
export async function newestFirst() {
  await writing;
  const stored = (await fromDatabase(database.heads())) ?? (held.head ? [held.head] : []);
  const heads = new Map([...stored, ...[...unwritten.values()].map((b) => b.head)].map((h) => [h.id, h]));
  return [...heads.values()].sort((a, b) => b.time - a.time);
}

// Deletes a record from the database and from memory, and tells other tabs.
export function remove(id) {
  const removed = writing.then(async () => {
    if (!isOnlyInMemory(id)) await database.remove(id);
    unwritten.delete(id);
    revisions.delete(id);
    if (held.id === id) held.head = null;
    otherTabs.postMessage(id);
    if (unwritten.size) flush(); // Storage may now have room for the unwritten fights.
  });
  writing = removed.catch(() => {});
  return removed;
}

// Writes back a fight exactly as `readWhole` returned it, so that even a damaged one is restored.
export function putBack({ head, lines }) {
  unwritten.set(head.id, { head, base: 0, lines: new Map(lines.entries()) });
  return flush();
}

// Has Python save the open fight, and journals whatever is unwritten, as the page is hidden.
function onLeaving() {
  send("leaving");
  journal();
}

otherTabs.onmessage = ({ data }) => unwritten.has(data) || send("changed", 0, String(data));
addEventListener("pagehide", onLeaving);
addEventListener("pageshow", ({ persisted }) => persisted && flush());
document.addEventListener("visibilitychange", () =>
  document.hidden ? onLeaving() : unwritten.size && flush(),
);
recoverJournals();
database.connect().catch(() => setSaving(false));
