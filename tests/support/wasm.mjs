// Runs the page's interpreter under Node. Each line on standard input is a call for
// `tests.support.probes.answer`; each line on standard output is its reply.
import { readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [runtime, library] = process.argv.slice(2);
const { loadMicroPython } = await import(pathToFileURL(runtime));
const python = await loadMicroPython({ stdout: console.error });

for (const path of readdirSync(library, { recursive: true })) {
  if (!path.endsWith(".mpy")) continue;
  const place = `/${path.replaceAll("\\", "/")}`;
  python.FS.mkdirTree(place.slice(0, place.lastIndexOf("/")));
  python.FS.writeFile(place, readFileSync(`${library}/${path}`));
}

const { answer } = python.pyimport("tests.support.probes");
for await (const line of createInterface({ input: process.stdin })) {
  console.log(answer(line));
}
