// What has been deleted waits among the saves for 30 days, each thing as a record of one entry.
import { randomId } from "./device.js";
import * as keys from "./keys.js";
import * as store from "./store.js";

const BINNED = "\tbin "; // no fight's id can hold a tab
const DAY_MS = 86_400_000;
const DAYS = 30;

const isBinned = ({ id }) => String(id).startsWith(BINNED);
const daysLeft = ({ time }) => Math.ceil(DAYS - (Date.now() - time) / DAY_MS);
const rows = (heads, more) =>
  JSON.stringify(heads.map((head) => [head.id, head.title ?? "Fight", head.status ?? "", ...more(head)].map(String)));

async function sorted() {
  const heads = await store.newestFirst();
  const expired = heads.filter((head) => isBinned(head) && daysLeft(head) <= 0);
  for (const { id } of expired) await store.remove(id).catch(() => {}); // the next list tries again
  return heads.filter((head) => !expired.includes(head));
}

export const list = async () => rows((await sorted()).filter((head) => !isBinned(head)), () => []);
export const listBin = async () => rows((await sorted()).filter(isBinned), (head) => [daysLeft(head)]);

// The copy must be as safe as what it stands for, or this throws and nothing may be deleted.
async function put(title, status, content, needsStorage) {
  const id = BINNED + randomId(8);
  store.save(id, title, status, "binned", 0, 1, 0, JSON.stringify(content));
  try {
    if (needsStorage) await store.storeOrDrop(id);
  } catch (error) {
    throw new Error(`${title} stays as it was, since the bin cannot take a copy. ${error.message}`);
  }
  return id;
}

export const bin = (title, status, line) => put(title, status, line, !keys.isOnlyInMemory(line));

export async function binCopy(id) {
  const found = await store.readWhole(id);
  return found && put(found.head.title, found.head.status, found, !store.isOnlyInMemory(id));
}

export async function binFight(id) {
  const binned = await binCopy(id);
  if (!binned) throw new Error("That fight is no longer saved here");
  await store.remove(id);
  return binned;
}

// Puts a fight back if its id is free. Otherwise, and for a fighter, it returns the lines.
// The caller then removes the record, so that what cannot be taken back stays in the bin.
export async function unbin(id) {
  const content = JSON.parse((await store.readWhole(id))?.lines[0] ?? "null");
  if (!content) throw new Error("That is no longer in the bin");
  const isFree = content.head && !(await store.readWhole(content.head.id));
  if (isFree) await store.putBack(content);
  return isFree ? "" : content.head ? store.asText(content) : content;
}

export async function emptyBin() {
  for (const { id } of (await store.newestFirst()).filter(isBinned)) await store.remove(id);
}
