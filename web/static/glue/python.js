// The one way into Python. News that comes before it is up waits for it.
let receive = null;
let longText = "";
const waiting = [];
const LONG = 100000;

export function send(kind, key = 0, text = "") {
  if (!receive) waiting.push([kind, key, text]);
  else if (text.length < LONG) receive(kind, key, text, 0);
  else receive(kind, key, "", (longText = text).length);
}

// Python has to make room for a long text before it takes it.
export function takeLongText() {
  const text = longText;
  longText = "";
  return text;
}

// For news that arises while Python is running, which must not be entered twice.
export function sendLater(kind, key, text) {
  queueMicrotask(() => send(kind, key, text));
}

export function listen(receiver) {
  receive = receiver;
  for (const news of waiting.splice(0)) sendLater(...news);
}
