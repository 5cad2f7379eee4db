// The keys of a live table, and the sealing of its messages. docs/live-table.md gives the design.
//
// The GM's device and each phone agree on keys of their own by X25519, so no phone can read or forge
// another's messages. Keys pass in and out as hexadecimal text.
import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bytesToHex, concatBytes, hexToBytes, managedNonce, randomBytes } from "@noble/ciphers/utils.js";
import { x25519 } from "@noble/curves/ed25519.js";
import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";

const ID_BYTES = 10;
const KNOCK_BYTES = 72; // A knock is a sealed public key: a nonce, the key and a tag.
const MOST_FROM_A_PHONE = 20_000;
const MOST_FROM_THE_GM = 250_000;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const randomKey = (bytes) => bytesToHex(randomBytes(bytes));
export const publicKey = (privateKey) => bytesToHex(x25519.getPublicKey(hexToBytes(privateKey)));

// Returns "yes" if keys can be agreed with this one, or else an empty string.
export function isPublicKey(key) {
  try {
    x25519.getSharedSecret(randomBytes(32), hexToBytes(key));
    return "yes";
  } catch {
    return "";
  }
}

const cipher = (key) => managedNonce(xchacha20poly1305)(key);

function derived(secret, gmKey, purpose, bytes = 32) {
  return hkdf(sha256, secret, hexToBytes(gmKey), encoder.encode(`clinch live table: ${purpose}`), bytes);
}

// Returns what is sealed in `bytes`, or null if they are damaged or sealed with another key.
function opened(key, bytes) {
  try {
    return cipher(key).decrypt(bytes);
  } catch {
    return null;
  }
}

// Returns the name of a table on the relay. It tells nothing of the key that it comes from.
export const tableId = (gmKey) => bytesToHex(derived(hexToBytes(gmKey), gmKey, "table", ID_BYTES));

const doorKey = (gmKey, invitation) => derived(hexToBytes(invitation), gmKey, "door");

// Returns the id and the two keys that the GM's device shares with one phone.
function pairing(privateKey, otherKey, gmKey) {
  const secret = x25519.getSharedSecret(hexToBytes(privateKey), hexToBytes(otherKey));
  const id = bytesToHex(derived(secret, gmKey, "phone", ID_BYTES));
  return { id, up: derived(secret, gmKey, "to the GM"), down: derived(secret, gmKey, "from the GM") };
}

// A phone's end. Each message begins with its id and its knock, so that any one can be its first.
export class PhoneSeals {
  constructor(privateKey, gmKey, invitation) {
    Object.assign(this, pairing(privateKey, gmKey, gmKey));
    this.knock = cipher(doorKey(gmKey, invitation)).encrypt(hexToBytes(publicKey(privateKey)));
    this.farewell = hexToBytes(this.id); // The relay sends this to the GM when the phone drops out.
  }

  seal(text) {
    return concatBytes(this.farewell, this.knock, cipher(this.up).encrypt(encoder.encode(text)));
  }

  // Returns the text of a message from the GM's device, or null if it is no such thing.
  open(bytes) {
    const plain = bytes.length <= MOST_FROM_THE_GM && opened(this.down, bytes);
    return plain ? decoder.decode(plain) : null;
  }
}

// The GM's end. A phone is known by its public key.
export class GmSeals {
  constructor(privateKey) {
    this.privateKey = privateKey;
    this.gmKey = publicKey(privateKey);
    this.phones = new Map();
  }

  // Hears only these phones from now on, and any new one that has this invitation.
  admit(invitation, phoneKeys) {
    this.door = doorKey(this.gmKey, invitation);
    const phones = phoneKeys.map((key) => this.phone(key));
    this.phones = new Map(phones.map((phone) => [phone.id, phone]));
  }

  phone(key) {
    const known = [...this.phones.values()].find((phone) => phone.key === key);
    return known ?? { key, ...pairing(this.privateKey, key, this.gmKey) };
  }

  // Returns a phone's id, and a message sealed for it.
  seal(key, text) {
    const { id, down } = this.phone(key);
    return [id, cipher(down).encrypt(encoder.encode(text))];
  }

  // Returns the sender's key and the text, which is null for a farewell. Anything else gives null.
  open(bytes) {
    if (bytes.length > MOST_FROM_A_PHONE) return null;
    const known = this.phones.get(bytesToHex(bytes.subarray(0, ID_BYTES)));
    if (known && bytes.length === ID_BYTES) return [known.key, null];
    const phone = known ?? this.knocking(bytes.subarray(ID_BYTES, ID_BYTES + KNOCK_BYTES));
    const plain = phone && opened(phone.up, bytes.subarray(ID_BYTES + KNOCK_BYTES));
    return plain ? [phone.key, decoder.decode(plain)] : null;
  }

  // Returns the phone whose knock this is, or null if it lacks the invitation or has no sound key.
  knocking(knock) {
    const key = opened(this.door, knock);
    try {
      return key && this.phone(bytesToHex(key));
    } catch {
      return null;
    }
  }
}
