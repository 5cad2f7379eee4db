// A backup may be far larger than Python's heap, so it stays here and crosses a piece at a time.
import * as database from "./database.js";
import { askToPersist, download } from "./device.js";
import { flush, numbered, writer } from "./store.js";

const PIECE = 300_000;
const LONGEST_PIECE = 1_400_000; // by then its last line is longer than Python accepts
let file = { text: "", read: 0, time: 0 };
let staged = [];
let adding;
let parts = [];

export function openFile(text) {
  file = { text, read: 0, time: Date.now() };
  staged = [];
}

export async function nextPiece() {
  const { text, read } = file;
  const rest = text.slice(read + PIECE, read + LONGEST_PIECE);
  const end = rest.search(/[\r\n]/);
  file.read = Math.min(text.length, read + PIECE + (end < 0 ? rest.length : end));
  return text.slice(read, file.read);
}

export const percentRead = () => (file.text ? Math.floor((100 * file.read) / file.text.length) : 100);

export function stage(id, title, status, text, cursor, length, entries) {
  const head = { id, title, status, text, cursor, length, writer, revision: 1 };
  staged.push({ head, lines: numbered(entries, 0) });
}

// Only begins, so that the database writes one piece while Python reads the next.
export async function addStaged() {
  const fights = staged.splice(0);
  if (fights.length) askToPersist();
  await flush();
  adding = database.add(fights, file).catch(() => []);
}

// A word for each of those fights, or none if storage would not take them.
export const verdicts = async () => (await adding).join(" ");

export function addToFile(text) {
  parts.push(new Blob([text, "\n"]));
}

export async function dropFile() {
  parts = [];
}

export function saveFile(name, header) {
  download(name, new Blob([header, "\n", ...parts.splice(0)], { type: "text/plain;charset=utf-8" }));
}
