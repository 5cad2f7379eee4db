// QR codes. This file is built apart from the rest of the glue, and fetched with the "later"
// bundle.
import { encode } from "uqr";

// Returns a text's QR code as its width in squares, a space, and an SVG path of the dark squares.
export function qrCode(text) {
  const { size, data } = encode(text, { ecc: "L", border: 4 });
  const runs = data.flatMap((row, y) => {
    const dark = [...row.map(Number).join("").matchAll(/1+/g)];
    return dark.map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`);
  });
  return `${size} ${runs.join("")}`;
}
