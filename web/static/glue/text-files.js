// Decodes a chosen file as text. `web/text_files.py` does the same for the command line.
const NOT_TEXT =
  "This is not a plain text file. From a workbook (.xlsx, .xls, .ods) or a document, " +
  "save a CSV or text file, or copy and paste";
const BINARY = /^(%PDF-|\{\\rtf|ÐÏ\x11à)|[\0-\x07]/;

// Returns a file's text, or throws an error that tells the user why it cannot be used.
export async function textOf(file, mostBytes) {
  if (file.size > mostBytes) throw Error(`A file can be at most ${mostBytes / 1e6} MB`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw Error("This file could not be read. If it has been moved or changed, choose it again");
  });
  const bytes = new Uint8Array(buffer);
  const utf16 = utf16Of(bytes);
  const text = utf16 ? decode(bytes, utf16) : (decode(bytes, "utf-8") ?? decode(bytes, "cp1252"));
  if (text === null || BINARY.test(text)) throw Error(NOT_TEXT);
  if (text.startsWith("ï»¿")) {
    throw Error("This file is marked as UTF-8 but is not. Save it again as UTF-8");
  }
  return text;
}

// Returns the bytes as text, or null if they are not valid in this encoding.
function decode(bytes, encoding) {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

// Returns "utf-16le" or "utf-16be" if the bytes look like UTF-16, or else false.
function utf16Of(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // With no byte order mark, the zero bytes in digits and separators show UTF-16 and its order.
  const [even, odd] = [0, 1].map(
    (half) => bytes.subarray(0, 200).filter((byte, place) => !byte && place % 2 === half).length,
  );
  return even + odd > 2 && (even > odd ? "utf-16be" : "utf-16le");
}
