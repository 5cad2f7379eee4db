// Morphs Python's HTML into the page, keeping focus and speaking results.
import { Idiomorph } from "idiomorph";
import { send } from "./python.js";

const [app, sheet, sheetBody] = ["app", "sheet", "sheet-body"].map((id) => document.getElementById(id));
const shown = new Map();

const options = {
  morphStyle: "innerHTML",
  callbacks: {
    // Equal markup can still hide a control whose value the user has changed.
    beforeNodeMorphed: (old, fresh) =>
      !old.isEqualNode(fresh) || Boolean(old.closest?.("form") ?? old.querySelector?.("form")),
    beforeAttributeUpdated: (name, node, change) =>
      !(name === "open" && change === "remove" && node.tagName === "DETAILS"),
  },
};

export function morph(container, html) {
  if (shown.get(container) === html) return;
  shown.set(container, html);
  Idiomorph.morph(container, html, options);
}

export function paint(screenHtml, sheetHtml, title, announcement) {
  const hadFocus = document.activeElement !== document.body;
  morph(app, screenHtml);
  if (!sheetHtml && sheet.open) sheet.close();
  morph(sheetBody, sheetHtml);
  const opens = sheetHtml && !sheet.open;
  if (opens) sheet.showModal();
  if (document.title !== title) document.title = title;

  const top = sheetHtml ? sheetBody : app;
  const wanted = top.querySelector("[data-grab-focus]");
  if (wanted) {
    wanted.focus();
    wanted.setSelectionRange?.(wanted.value.length, wanted.value.length);
  } else if (opens || (hadFocus && !top.contains(document.activeElement))) {
    top.querySelector("[data-focus]")?.focus({ preventScroll: true });
  }
  keepActorInView();
  if (announcement) announce(document.getElementById(sheetHtml ? "sheet-live" : "live"), announcement);
}

let actorInView = null;

function keepActorInView() {
  const actor = app.querySelector(".acting");
  const key = actor && `${actor.firstChild.dataset.value} ${actor.parentNode.childElementCount}`;
  if (key === actorInView) return;
  actorInView = key;
  requestAnimationFrame(() => {
    for (const row of [app.querySelector(".fighter > [aria-pressed=true]"), actor]) {
      row?.scrollIntoView({ block: "nearest" });
    }
  });
}

function announce(region, text) {
  // A new node, so that the same words twice running are still spoken.
  region.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}

let isWaiting = false;
const nextTask = new MessageChannel();
nextTask.port1.onmessage = () => {
  isWaiting = false;
  send("idle");
};

// Calls Python back in a task of its own, after the next frame if something was painted.
export function soon(afterPaint) {
  if (isWaiting) return;
  isWaiting = true;
  const post = () => nextTask.port2.postMessage(0);
  if (afterPaint && !document.hidden) requestAnimationFrame(post);
  else post();
}
