// The connection to a live table's relay. It is built apart from the glue, and fetched only when
// someone goes live or joins. `web/app/live/connection.py` is its other half.
import mqtt from "mqtt";
import { GmSeals, PhoneSeals, isPublicKey, publicKey, randomKey, tableId } from "./seals.js";

const [MESSAGE, CONNECTED, DISCONNECTED, GONE, ALARM, MOVED] = [0, 1, 2, 3, 4, 5];
const LINGER_MS = 1000; // A relay may confirm a message before it has passed it on.
const tabs = new BroadcastChannel("clinch:live");
let tell, table, alarm;
let hasMoved = false; // Another tab has taken the table over.

// Sets the function that hands an event and its text to Python.
export function listen(listener) {
  tell = listener;
}

export { isPublicKey, publicKey, randomKey };
export const minute = () => String(Math.floor(Date.now() / 60000));

function connect(relay, topics, will, receive) {
  const address = new URL(relay, document.baseURI).href.replace(/^http/, "ws");
  const client = mqtt.connect(address, {
    clientId: randomKey(10),
    connectTimeout: 8000,
    keepalive: 20,
    queueQoSZero: false,
    reconnectOnConnackError: true,
    reconnectPeriod: 2000,
    resubscribe: false,
    timerVariant: "native", // A worker's timers would need a looser Content-Security-Policy.
    will,
  });
  const report = (...event) => table?.client === client && tell(...event);
  client.on("connect", () => client.subscribe(topics, (error) => error || report(CONNECTED)));
  client.on("close", () => report(DISCONNECTED));
  client.on("error", () => {}); // It closes too, and then tries again.
  client.on("message", (topic, bytes) => table?.client === client && receive(topic, new Uint8Array(bytes)));
  hasMoved = false;
  tabs.postMessage("Only this tab is at the table now.");
  return client;
}

export function host(relay, privateKey) {
  leave();
  const seals = new GmSeals(privateKey);
  const root = `clinch/${tableId(seals.gmKey)}`;
  const client = connect(relay, [`${root}/gm`], { topic: `${root}/away`, payload: "away" }, (_, bytes) => {
    const [key, text] = seals.open(bytes) ?? [];
    if (key) tell(...(text === null ? [GONE, key] : [MESSAGE, `${key}\n${text}`]));
  });
  table = { client, root, seals };
}

export function admit(invitation, phoneKeys) {
  table.seals.admit(invitation, phoneKeys.split(" ").filter(Boolean));
}

export function join(relay, privateKey, gmKey, invitation) {
  leave();
  const seals = new PhoneSeals(privateKey, gmKey, invitation);
  const root = `clinch/${tableId(gmKey)}`;
  const will = { topic: `${root}/gm`, payload: seals.farewell };
  const client = connect(relay, [`${root}/${seals.id}`, `${root}/away`], will, (topic, bytes) => {
    const text = topic.endsWith("/away") ? undefined : seals.open(bytes);
    if (text !== null) tell(...(text === undefined ? [GONE] : [MESSAGE, text]));
  });
  table = { client, root, seals };
}

function publish(topic, bytes, retain) {
  table.client.publish(`${table.root}/${topic}`, bytes, { retain });
  table.client.stream.uncork(); // Otherwise it would wait until Python has drawn the page.
}

export function tellTheGm(text) {
  publish("gm", table.seals.seal(text), false);
}

// Sends a phone a message, which the relay keeps for it until the next.
export function tellPhone(key, text) {
  publish(...table.seals.seal(key, text), true);
}

// Sends a phone its last message, and has the relay forget what it kept for that phone.
export function dismiss(key, text) {
  const { client, root, seals } = table;
  const [id, bytes] = seals.seal(key, text);
  client.publish(`${root}/${id}`, bytes, { qos: 1 });
  const cleared = client.publishAsync(`${root}/${id}`, "", { qos: 1, retain: true });
  table.cleared = Promise.allSettled([table.cleared, cleared]);
}

export function leave() {
  const { client, cleared } = table ?? {};
  table = undefined;
  clearTimeout(alarm);
  if (cleared) cleared.then(() => setTimeout(() => client.end(), LINGER_MS));
  else client?.end(true);
}

// Sends ALARM after a time, in place of any earlier alarm.
export function setAlarm(milliseconds) {
  clearTimeout(alarm);
  alarm = setTimeout(() => tell(ALARM), milliseconds);
}

tabs.onmessage = () => {
  if (!table) return;
  leave();
  hasMoved = true;
  tell(MOVED);
};

// A phone that has slept, or lost or changed its network, may have missed anything, so it asks again. A tab that
// is shown again takes the table back.
const wake = () => !document.hidden && (hasMoved || table?.client.connected) && tell(CONNECTED);
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", wake);
