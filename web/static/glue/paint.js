// Morphs Python's HTML into the page, manages the focus, and announces results to screen readers.
import { Idiomorph } from "idiomorph";
import { containedHtml, containedText } from "./direction.js";
import { send } from "./python.js";

const [app, dialog, dialogBody] = ["app", "dialog", "dialog-body"].map((id) => document.getElementById(id));
const shown = new Map();
const places = new WeakMap();
let toFocus = "";

const options = {
  morphStyle: "innerHTML",
  callbacks: {
    // Unchanged nodes are skipped, except in or around a form, where the user may have changed a
    // control's value without changing its markup.
    beforeNodeMorphed: (old, fresh) =>
      !old.isEqualNode(fresh) || Boolean(old.closest?.("form") ?? old.querySelector?.("form")),
    beforeAttributeUpdated: (name, node, change) =>
      !(name === "open" && change === "remove" && node.tagName === "DETAILS"),
  },
};

// Updates a container's contents in place to match `html`, unless it already shows that.
export function morph(container, html) {
  if (shown.get(container) === html) return;
  shown.set(container, html);
  Idiomorph.morph(container, containedHtml(html), options);
}

// Has the next `paint` give the focus to the element with this id.
export function focusNext(id) {
  toFocus = id;
}

// Updates the screen, the dialog and the tab's title. An empty `dialogHtml` closes the dialog.
export function paint(screenHtml, dialogHtml, title, announcement) {
  const hadFocus = document.activeElement !== document.body;
  morph(app, screenHtml);
  if (!dialogHtml && dialog.open) dialog.close();
  morph(dialogBody, dialogHtml);
  const opens = dialogHtml && !dialog.open;
  if (opens) dialog.showModal();
  const tabTitle = containedText(title);
  if (document.title !== tabTitle) document.title = tabTitle;

  const top = dialogHtml ? dialogBody : app;
  const wanted = toFocus && document.getElementById(toFocus);
  toFocus = "";
  if (wanted) {
    wanted.focus();
    wanted.setSelectionRange?.(wanted.value.length, wanted.value.length);
  } else if (opens || (hadFocus && !top.contains(document.activeElement))) {
    top.querySelector("[data-focus]")?.focus({ preventScroll: true });
  }
  showNewContentFromTheTop();
  if (announcement) announce(document.getElementById(dialogHtml ? "dialog-live" : "live"), announcement);
}

// Updates only the `#figures` element, which holds the odds.
export function paintFigures(html) {
  shown.delete(app);
  Idiomorph.morph(document.getElementById("figures"), containedHtml(html), options);
}

// Scrolls to the top of each element whose `data-place` has changed. Morphing would otherwise keep
// its scroll position, even though it now holds something else.
function showNewContentFromTheTop() {
  for (const scroller of document.querySelectorAll("[data-place]")) {
    const { place } = scroller.dataset;
    if (places.has(scroller) && places.get(scroller) !== place) scroller.scrollTop = 0;
    places.set(scroller, place);
  }
}

function announce(region, text) {
  // The node is replaced, so that a screen reader speaks the same words again if they repeat.
  region.replaceChildren(Object.assign(document.createElement("p"), { textContent: containedText(text) }));
}

let isWaiting = false;
const nextTask = new MessageChannel();
nextTask.port1.onmessage = () => {
  isWaiting = false;
  send("idle");
};

// Sends Python an "idle" event in a task of its own, after the next frame if `afterPaint` is set.
export function soon(afterPaint) {
  if (isWaiting) return;
  isWaiting = true;
  const post = () => nextTask.port2.postMessage(0);
  if (afterPaint && !document.hidden) requestAnimationFrame(post);
  else post();
}
