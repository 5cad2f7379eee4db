// The device's features. Over plain http there is no clipboard API, share dialog or wake lock.
import { withoutControls } from "./direction.js";
import { send } from "./python.js";

const wide = matchMedia("(min-width: 64rem)");
wide.addEventListener("change", () => send("redraw"));

export const isWide = () => wide.matches;
export const address = () => location.origin + location.pathname;
export const canShare = () => "share" in navigator;
export const about = () => `Clinch ${document.documentElement.dataset.version}\n${navigator.userAgent}`;

// `standalone` exists only on Apple's browsers, and Macs have no touch points.
export const isUninstalledOnIos = () => navigator.standalone === false && navigator.maxTouchPoints > 0;

let hasAskedToPersist = false;

// Asks the browser, once, not to evict our storage. Firefox puts this question to the user, so it
// is called only when they have something to lose.
export function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

export const randomWord = () => crypto.getRandomValues(new Uint16Array(1))[0];

export function randomId(length) {
  const letters = "abcdefghijklmnopqrstuvwxyz234567";
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => letters[byte % 32]).join("");
}

export function share(title, url) {
  navigator.share({ title, url }).catch(() => {}); // Closing the share dialog is not an error.
}

// Copies text to the clipboard, and returns "yes", or an empty string if the browser refuses.
export async function copy(given) {
  const text = withoutControls(given);
  try {
    await navigator.clipboard.writeText(text);
    return "yes";
  } catch {
    const focused = document.activeElement;
    const field = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
    (document.querySelector("dialog[open]") ?? document.body).append(field);
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    focused?.focus();
    return isCopied ? "yes" : "";
  }
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// Vibrates the device, if it can vibrate and the user has interacted with the page.
export function buzz(milliseconds) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(milliseconds);
}

// Returns whether this page is permitted a wake lock. In another site's frame it needs that site's
// permission, and only Chromium can say whether it has been given.
function mayStayAwake() {
  const policy = document.permissionsPolicy ?? document.featurePolicy;
  return policy?.allowsFeature("screen-wake-lock") ?? (window === top || Boolean(frameElement));
}

// Before iOS 18.4, the wake lock did nothing in an installed app. An iPad does not report its
// version, but that same release added `Iterator`.
const isInstalledOnOldIos = () => navigator.standalone && navigator.maxTouchPoints > 0 && !window.Iterator;

export const canStayAwake = () => "wakeLock" in navigator && mayStayAwake() && !isInstalledOnOldIos();

let wantsAwake = false;
let wasRefused = false;
let lock = null;

// Keeps the screen awake, or lets it sleep again.
export function stayAwake(wanted) {
  wantsAwake = wanted;
  wasRefused = false;
  lock?.then((held) => held?.release());
  const refused = () => void (wasRefused = true);
  lock = wanted && !document.hidden && canStayAwake() ? navigator.wakeLock.request("screen").catch(refused) : null;
}

// The browser releases the lock whenever the page is hidden, and WebKit grants one only on a tap.
document.addEventListener("visibilitychange", () => stayAwake(wantsAwake));
addEventListener("click", () => wasRefused && stayAwake(wantsAwake));
