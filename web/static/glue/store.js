// Saved fights. What has not reached the database waits in memory and is read from there, so play
// goes on when storage is full or blocked. A read that needs more than memory has is refused.
import * as database from "./database.js";
import { askToPersist, randomId } from "./device.js";
import { send, sendLater } from "./python.js";

const JOURNAL = "clinch:journal:";
export const writer = randomId(8);
const unwritten = new Map(); // id → { head, base, lines }
const revisions = new Map(); // id → the revision that this tab's copy stands on
const lackingHistory = new Set(); // copies that must not be written yet
const otherTabs = new BroadcastChannel("clinch");
let writing = Promise.resolve();
let isSaving = true;
let readFault = ""; // why the latest read of the database failed, if it did
let writeFault = null;
// The open fight's head and history, since another tab may overwrite them, or the database fail.
let held = { id: null };

function setSaving(now) {
  if (now !== isSaving) sendLater("saving", Number(now), "fights");
  isSaving = now;
}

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

export const numbered = (entries, from) =>
  entries ? entries.split("\n").map((line, place) => [from + place, line]) : [];

export function hold(id) {
  const holding = { id, head: null, lines: new Map() };
  const fill = (found) => {
    holding.head ??= found?.head;
    found?.lines.forEach((line, index) => holding.lines.has(index) || holding.lines.set(index, line));
  };
  holding.filled = readWhole(id).then(fill, () => {}); // later reads will ask the database
  held = holding;
}

// The held history becomes that of a copy, which must then be saved.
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

// Waits until it is in the database. If it cannot get there, it is forgotten and this throws.
export async function storeOrDrop(id) {
  await flush();
  if (unwritten.delete(id)) throw writeFault;
}

export const isOnlyInMemory = (id) => unwritten.get(id)?.base === 0;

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

// A page that is going away cannot wait for the database, but localStorage answers at once.
function journal() {
  const batches = [...unwritten.values()].map((batch) => ({ ...batch, lines: [...batch.lines] }));
  try {
    if (batches.length) localStorage.setItem(JOURNAL + writer, JSON.stringify(batches));
    else localStorage.removeItem(JOURNAL + writer);
  } catch {
    // The page has said already that it is not saving.
  }
}

const isCount = (number) => Number.isInteger(number) && number >= 0;

function isSound(batch) {
  const { id, text, cursor, length, revision } = batch?.head ?? {};
  const isLine = (pair) => isCount(pair?.[0]) && typeof pair[1] === "string";
  const hasLines = Array.isArray(batch?.lines) && batch.lines.every(isLine);
  const hasTexts = [id, text].every((value) => typeof value === "string" && value);
  return hasLines && hasTexts && [cursor, length, revision, batch.base].every(isCount);
}

function batchesIn(journal) {
  try {
    return JSON.parse(journal).filter(isSound);
  } catch {
    return []; // a damaged journal has nothing to give
  }
}

function takeUpJournals() {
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

// It gives null if the database fails. Once that answers again, saving catches up.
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

export const fault = async () => readFault;

// What is not yet written comes first, and then what is `stored` or, for want of that, `holding`.
function pieced(batch, stored, holding, choose) {
  const older = stored ?? holding;
  const head = batch?.head ?? older?.head;
  if (!head) return null;
  const [from, to] = choose(head);
  const lines = [];
  for (let index = from; index < to; index++) lines.push(batch?.lines.get(index) ?? older?.lines.get(index));
  return { head, from, lines };
}

const heldAs = (id) => (held.id === id ? held : null);
const withGaps = (found) => found && { ...found, lines: found.lines.map((line) => line ?? "null") };

// A database that has never opened holds nothing of this page's, so it counts as empty. That lets
// a link open where storage is blocked, and `fault` tells those who need to know.
async function read(id, choose) {
  const holding = heldAs(id);
  await writing;
  const batch = unwritten.get(id);
  const span = (head) => ((batch?.head ?? head) ? choose(batch?.head ?? head) : []);
  const stored = await fromDatabase(database.read(id, span));
  const found = pieced(batch, stored, holding, choose);
  const isLacking = found ? found.lines.includes(undefined) : database.hasOpened;
  if (!stored && isLacking) throw new Error(readFault);
  return withGaps(found);
}

const count = (number) => (Number.isInteger(number) ? Math.max(0, Math.min(number, 100000)) : 0);

// The revision, the index of the first entry given, the head, then the entries around the cursor.
export async function peek(id, before, after) {
  const found = await read(id, ({ cursor, length }) => [
    count(cursor - before),
    Math.min(count(length), count(cursor) + after),
  ]);
  return found && [Number(found.head.revision) || 0, found.from, String(found.head.text), ...found.lines].join("\n");
}

// Says which revision this tab's next save builds on.
export function claim(id, revision) {
  revisions.set(id, revision);
}

export async function entries(id, from, to) {
  return (await read(id, () => [from, to]))?.lines.join("\n");
}

const everything = ({ length }) => [0, count(length)];
export const readWhole = (id) => read(id, everything);
export const asText = ({ head, lines }) => [String(head.text), ...lines].join("\n");

export async function whole(id) {
  const found = await readWhole(id);
  return found && asText(found);
}

// As much of a fight as memory has, after a line that says "whole" or "part".
export async function salvage(id) {
  const found = pieced(unwritten.get(id), null, heldAs(id), everything);
  return found && `${found.lines.includes(undefined) ? "part" : "whole"}\n${asText(withGaps(found))}`;
}

// If the database fails, these are only the ones in memory, and `fault` says why.
export async function newestFirst() {
  await writing;
  const stored = (await fromDatabase(database.heads())) ?? (held.head ? [held.head] : []);
  const heads = new Map([...stored, ...[...unwritten.values()].map((b) => b.head)].map((h) => [h.id, h]));
  return [...heads.values()].sort((a, b) => b.time - a.time);
}

export function remove(id) {
  const removed = writing.then(async () => {
    if (!isOnlyInMemory(id)) await database.remove(id);
    unwritten.delete(id);
    revisions.delete(id);
    if (held.id === id) held.head = null;
    otherTabs.postMessage(id);
    if (unwritten.size) flush(); // there may be room for them now
  });
  writing = removed.catch(() => {});
  return removed;
}

// Takes what `readWhole` gave, so that even a damaged save can be brought back.
export function putBack({ head, lines }) {
  unwritten.set(head.id, { head, base: 0, lines: new Map(lines.entries()) });
  return flush();
}

function leaving() {
  send("leaving");
  journal();
}

otherTabs.onmessage = ({ data }) => unwritten.has(data) || send("changed", 0, String(data));
addEventListener("pagehide", leaving);
addEventListener("pageshow", ({ persisted }) => persisted && flush());
document.addEventListener("visibilitychange", () => (document.hidden ? leaving() : unwritten.size && flush()));
takeUpJournals();
database.connect().catch(() => setSaving(false));
