// The one way into Python. News that comes before it is up waits for it.
let receive = null;
const waiting = [];

export function send(kind, key = 0, text = "") {
  if (receive) receive(kind, key, text);
  else waiting.push([kind, key, text]);
}

// For news that arises while Python is running, which must not be entered twice.
export function sendLater(kind, key, text) {
  queueMicrotask(() => send(kind, key, text));
}

export function listen(receiver) {
  receive = receiver;
  for (const news of waiting.splice(0)) sendLater(...news);
}
