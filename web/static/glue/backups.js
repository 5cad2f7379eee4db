// Reading and writing backup files. A backup may be far larger than Python's heap, so its text
// stays in JavaScript and passes to or from Python a piece at a time.
import * as database from "./database.js";
import { askToPersist, download } from "./device.js";
import { flush, numbered, writer } from "./store.js";

const PIECE_LENGTH = 300_000;
const LONGEST_PIECE = 1_400_000; // A line that runs past this is too long for Python anyway.
let file = { text: "", read: 0, time: 0 };
let staged = [];
let adding;
let exportParts = [];

// Starts reading a backup, whose text `nextPiece` then hands out.
export function openFile(text) {
  file = { text, read: 0, time: Date.now() };
  staged = [];
}

// Returns the next piece of the open file, extended to the end of a line where possible.
export async function nextPiece() {
  const { text, read } = file;
  const rest = text.slice(read + PIECE_LENGTH, read + LONGEST_PIECE);
  const end = rest.search(/[\r\n]/);
  file.read = Math.min(text.length, read + PIECE_LENGTH + (end < 0 ? rest.length : end));
  return text.slice(read, file.read);
}

export const percentRead = () => (file.text ? Math.floor((100 * file.read) / file.text.length) : 100);

// Queues an imported fight for `addStaged` to write.
export function stage(id, title, status, text, cursor, length, entries) {
  const head = { id, title, status, text, cursor, length, writer, revision: 1 };
  staged.push({ head, lines: numbered(entries, 0) });
}

// Starts writing the queued fights to the database. It does not wait for the write, so that Python
// can parse the next piece meanwhile.
export async function addStaged() {
  const fights = staged.splice(0);
  if (fights.length) askToPersist();
  await flush();
  adding = database.add(fights, file).catch(() => []);
}

// Waits for `addStaged`'s write, and returns "added", "same" or "other" for each of its fights. It
// returns an empty string if storage refused them.
export const verdicts = async () => (await adding).join(" ");

// Appends text to the export file that is being built.
export function addToFile(text) {
  exportParts.push(new Blob([text, "\n"]));
}

// Discards the export file that is being built.
export async function dropFile() {
  exportParts = [];
}

// Downloads the export file that has been built, with `header` as its first line.
export function saveFile(name, header) {
  const type = "text/plain;charset=utf-8";
  download(name, new Blob([header, "\n", ...exportParts.splice(0)], { type }));
}
