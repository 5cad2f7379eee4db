// Detects double taps, whose second tap would land on whatever has replaced the first one's target.
const SOON_MS = 350;
const NEAR_PX = 32;
let last = null;

// Not all phones count taps in `detail`, so for touch the time and the distance decide.
let isTouch = false;
addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), true);

// Returns whether a click is the second half of a double tap, and so should be ignored. It never is
// if both taps were on controls marked `data-repeats`.
export function isSecondOfTwo({ target, detail, timeStamp, clientX, clientY }) {
  if (!detail) return false; // The click came from the keyboard, or was forwarded by a label.
  const first = last;
  const control = target.closest("[data-tap], [type=submit]") ?? (target.matches("dialog") ? target : null);
  const repeats = Boolean(control?.matches("[data-repeats]"));
  last = control && { repeats, timeStamp, clientX, clientY };
  if (!first || (first.repeats && repeats)) return false;
  const isSoon = timeStamp - first.timeStamp < SOON_MS;
  const isNear = Math.hypot(clientX - first.clientX, clientY - first.clientY) < NEAR_PX;
  return isTouch ? isSoon && isNear : detail > 1;
}
