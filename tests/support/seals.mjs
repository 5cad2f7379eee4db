// Tries the live table's seals on each other, and prints what each attempt came to.
import { GmSeals, PhoneSeals, publicKey, randomKey } from "../../web/static/live/seals.js";

const gm = new GmSeals(randomKey(32));
const [invitation, anasKey, cadesKey] = [randomKey(16), randomKey(32), randomKey(32)];
const [ana, cade] = [anasKey, cadesKey].map((key) => new PhoneSeals(key, gm.gmKey, invitation));
const names = { [publicKey(anasKey)]: "Ana", [publicKey(cadesKey)]: "Cade" };
const heard = (bytes) => gm.open(bytes)?.map((part) => names[part] ?? part) ?? null;
const forAna = (text) => gm.seal(publicKey(anasKey), text)[1];
const flipped = (bytes) => bytes.map((byte, place) => byte ^ (place === bytes.length - 20));
const found = {};

gm.admit(invitation, []);
found["a new phone"] = heard(ana.seal("hello"));
found["a phone with a guessed invitation"] = heard(new PhoneSeals(anasKey, gm.gmKey, randomKey(16)).seal("hello"));
found["a phone of another table"] = heard(new PhoneSeals(anasKey, publicKey(randomKey(32)), invitation).seal("hello"));

gm.admit(invitation, Object.keys(names));
found["an update"] = ana.open(forAna("view"));
found["an update for another phone"] = cade.open(forAna("view"));
found["a phone that passes as another"] = heard(Object.assign(Object.create(cade), { farewell: ana.farewell, knock: ana.knock }).seal("move"));
found["a phone that passes as the GM"] = ana.open(new GmSeals(cadesKey).seal(publicKey(anasKey), "view")[1]);
found["a phone's own message, sent back"] = ana.open(ana.seal("move").subarray(82));
found["a damaged report"] = heard(flipped(ana.seal("a move of some length")));
found["a damaged update"] = ana.open(flipped(forAna("a view of some length")));
found["a huge report"] = heard(ana.seal("x".repeat(20_000)));
found["a huge update"] = ana.open(forAna("x".repeat(250_000)));
found["nothing at all"] = [heard(new Uint8Array()), ana.open(new Uint8Array())];
found["the same words twice look alike"] = String(forAna("view")) === String(forAna("view"));
found["a farewell"] = heard(ana.farewell);

gm.admit(randomKey(16), [publicKey(cadesKey)]);
found["a removed phone"] = heard(ana.seal("hello"));
found["a removed phone with a new key"] = heard(new PhoneSeals(randomKey(32), gm.gmKey, invitation).seal("hello"));
found["a phone that stayed"] = heard(cade.seal("move"));
console.log(JSON.stringify(found));
