// One delegated listener for each kind of event. Elements name their handler by its number.
import { listen, send } from "./python.js";

const sheet = document.getElementById("sheet");

let hasTypedInSheet = false;
let wasPrimary = false;
sheet.addEventListener("close", () => (hasTypedInSheet = false));

function onClick(event) {
  // A tap outside a form is as likely to be meant for putting the keyboard away.
  if (event.target === sheet) return hasTypedInSheet || send("back");
  const button = event.target.closest("[data-tap]");
  // The second half of a double tap on Roll would land on whatever has taken its place.
  if (wasPrimary && event.detail > 1) return event.preventDefault();
  wasPrimary = event.target.matches(".primary");
  if (!button) return;
  event.preventDefault(); // or a button that is morphed into a submit button would then submit
  send("tap", Number(button.dataset.tap), button.dataset.value ?? "");
}

function onInput({ target }) {
  if (!target.dataset.input) return;
  hasTypedInSheet ||= sheet.contains(target);
  const value = target.type === "checkbox" ? (target.checked ? "yes" : "no") : target.value;
  send("input", Number(target.dataset.input), value);
}

function onChange({ target }) {
  const file = target.dataset.file && target.files[0];
  if (!file) return;
  // One byte over the limit is enough for Python to refuse the file.
  const reader = new FileReader();
  reader.onloadend = () => {
    const base64 = reader.error ? "" : (reader.result.split(",")[1] ?? "");
    target.value = "";
    if (target.isConnected) send("input", Number(target.dataset.file), base64);
  };
  reader.readAsDataURL(file.slice(0, Number(target.dataset.most) + 1));
}

function onSubmit(event) {
  event.preventDefault();
  send("tap", Number(event.target.dataset.submit));
}

// Typing over a number is commoner than editing it, and a phone makes selecting it fiddly.
function onFocus({ target }) {
  if (target.inputMode === "numeric") target.select();
}

function onKey(event) {
  if (event.key !== "Escape" || !document.querySelector("dialog[open], [data-escapes]")) return;
  event.preventDefault();
  send("back");
}

export function connect(receive) {
  addEventListener("click", onClick);
  addEventListener("input", onInput);
  addEventListener("change", onChange);
  addEventListener("submit", onSubmit);
  addEventListener("focusin", onFocus);
  addEventListener("keydown", onKey);
  // Android's Back closes a modal dialog by itself, without touching the history.
  sheet.addEventListener("cancel", (event) => {
    if (event.target !== sheet) return;
    event.preventDefault();
    setTimeout(() => send("back"));
  });
  listen(receive);
}
