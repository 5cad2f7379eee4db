// Small things kept by name: preferences, saved fighters, house rules. One key each, so that two
// tabs never overwrite each other's lists.
import { askToPersist } from "./device.js";
import { sendLater } from "./python.js";

const PREFIX = "clinch:";
const USERS_OWN = /^(fighter|party|encounter|house):/; // unlike preferences and drafts
const unsaved = new Map();

function stored(read, otherwise) {
  try {
    return read(localStorage);
  } catch {
    return otherwise;
  }
}

export function recall(name) {
  return unsaved.get(name) ?? stored((storage) => storage.getItem(PREFIX + name)) ?? "";
}

// An empty text forgets the name.
export function remember(name, text) {
  if (text && USERS_OWN.test(name)) askToPersist();
  const wasSaving = unsaved.size === 0;
  unsaved.set(name, text);
  for (const [name, text] of unsaved) {
    try {
      if (text) localStorage.setItem(PREFIX + name, text);
      else localStorage.removeItem(PREFIX + name);
      unsaved.delete(name);
    } catch {
      // It stays in memory, and is tried again with the next one.
    }
  }
  if (wasSaving !== (unsaved.size === 0)) sendLater("saving", Number(!wasSaving), "keys");
}

// Unlike `remember`, it holds nothing in memory, and says whether storage took it.
export function keep(name, text) {
  if (USERS_OWN.test(name)) askToPersist();
  const isKept = stored((storage) => (storage.setItem(PREFIX + name, text), true), false);
  if (isKept) unsaved.delete(name);
  return isKept;
}

export const isOnlyInMemory = (text) => [...unsaved.values()].includes(text);

export function namesFrom(start) {
  const kept = stored(Object.keys, []).filter((key) => key.startsWith(PREFIX + start));
  const names = new Set([...kept.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...names].filter((name) => name.startsWith(start) && recall(name)).sort().join("\n");
}
