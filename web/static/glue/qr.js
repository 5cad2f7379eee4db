// Built apart from the rest of the glue, and fetched with the "sharing" bundle.
import { encode } from "uqr";

// The code's size in modules, a space, and an SVG path of its dark ones.
export function qrCode(text) {
  const { size, data } = encode(text, { ecc: "L", border: 4 });
  const runs = data.flatMap((row, y) => {
    const dark = [...row.map(Number).join("").matchAll(/1+/g)];
    return dark.map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`);
  });
  return `${size} ${runs.join("")}`;
}
