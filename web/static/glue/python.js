// The only way to call into Python. Events that come before Python has started are queued.
let receive = null;
let longText = "";
const queued = [];
const LONG = 100000;

// Delivers an event to Python. A long text is sent only as its length: see `takeLongText`.
export function send(kind, key = 0, text = "") {
  if (!receive) queued.push([kind, key, text]);
  else if (text.length < LONG) receive(kind, key, text, 0);
  else receive(kind, key, "", (longText = text).length);
}

// Returns the long text of the current event, which Python asks for once it has made room.
export function takeLongText() {
  const text = longText;
  longText = "";
  return text;
}

// Sends an event after the running code has returned. Use it for events that arise during a call
// from Python, which must not be re-entered.
export function sendLater(kind, key, text) {
  queueMicrotask(() => send(kind, key, text));
}

// Registers Python's receiver, and sends it the queued events.
export function listen(receiver) {
  receive = receiver;
  for (const event of queued.splice(0)) sendLater(...event);
}
