// Small values in localStorage: preferences, saved fighters and house rules. Each has its own key,
// so that two tabs never overwrite each other's lists.
import { askToPersist } from "./device.js";
import { sendLater } from "./python.js";

const PREFIX = "clinch:";
const USER_DATA = /^(fighter|party|encounter|house):/; // not preferences or drafts
const unsaved = new Map();

// Returns `read(localStorage)`, or `otherwise` if that throws, as it does when storage is blocked.
function withStorage(read, otherwise) {
  try {
    return read(localStorage);
  } catch {
    return otherwise;
  }
}

// Returns the text stored under a name, or an empty string.
export function recall(name) {
  return unsaved.get(name) ?? withStorage((storage) => storage.getItem(PREFIX + name)) ?? "";
}

// Stores text under a name, or deletes the name if the text is empty. If storage refuses, the text
// is held in memory, and Python is told that saving has failed.
export function remember(name, text) {
  if (text && USER_DATA.test(name)) askToPersist();
  const wasSaving = unsaved.size === 0;
  unsaved.set(name, text);
  for (const [name, text] of unsaved) {
    try {
      if (text) localStorage.setItem(PREFIX + name, text);
      else localStorage.removeItem(PREFIX + name);
      unsaved.delete(name);
    } catch {
      // The value stays in memory, and is tried again on the next call.
    }
  }
  if (wasSaving !== (unsaved.size === 0)) sendLater("saving", Number(!wasSaving), "keys");
}

// Stores text under a name, and returns whether storage accepted it. Unlike `remember`, it holds
// nothing in memory if that fails.
export function keep(name, text) {
  if (USER_DATA.test(name)) askToPersist();
  const isKept = withStorage((storage) => (storage.setItem(PREFIX + name, text), true), false);
  if (isKept) unsaved.delete(name);
  return isKept;
}

// Returns whether this text is a value that storage has not yet accepted.
export const isOnlyInMemory = (text) => [...unsaved.values()].includes(text);

// Returns the stored names that begin with `start`, sorted, one on each line.
export function namesFrom(start) {
  const kept = withStorage(Object.keys, []).filter((key) => key.startsWith(PREFIX + start));
  const names = new Set([...kept.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...names].filter((name) => name.startsWith(start) && recall(name)).sort().join("\n");
}
