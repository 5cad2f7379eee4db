// Stops users' right-to-left text from reordering the app's own words. The app's text is all left
// to right, so anything else must be a user's: its direction controls are dropped, and its
// right-to-left letters are wrapped in Unicode isolates.
const CONTROL = "[\\u061c\\u200e\\u200f\\u202a-\\u202e\\u2066-\\u2069]";
const LETTER = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}]";
// The separators that may occur within one name. The app never puts just one of these between two
// names.
const JOINER = "(?:[ '’\"./\\u200c\\u200d-]|&quot;| - )";

const HAS_RTL_OR_CONTROL = new RegExp(`${CONTROL}|${LETTER}`, "u");
const CONTROLS = new RegExp(CONTROL, "gu");
const NAMES = new RegExp(`${LETTER}+(?:${JOINER}${LETTER}+)*`, "gu");
// Text that is wholly a user's starts with a right-to-left letter, and has none of the app's
// letters or signs. It also must not match OPEN_END, an ending that the app could have added.
const ALL_THEIRS = new RegExp(`^\\s*${LETTER}(?:&quot;|[^A-Za-z·×→−+])*$`, "u");
const OPEN_END = /[\d:,]\s*$/;
// `html()` escapes every < and " in a value, so this splits the markup exactly into tags and text.
// A textarea's text is skipped: it must stay as typed, and the control isolates it anyway.
const PIECES = /<textarea[^<]*|(<(?:[^">]|"[^"]*")*>)|([^<]+)/g;
const SHOWN_ATTRIBUTES = /( (?:aria-label|placeholder|title)=")([^"]*)/g;

const isolated = (text) => `\u2067${text}\u2069`;

export const withoutControls = (text) => text.replace(CONTROLS, "");

// Returns plain text with its direction controls dropped and its right-to-left parts isolated.
export function containedText(text) {
  if (!HAS_RTL_OR_CONTROL.test(text)) return text;
  const plain = withoutControls(text).replace(/[\x85\u2029]/g, " ");
  // A name or a note that stands alone is isolated whole, so that its punctuation stays in order.
  const isAllTheirs = ALL_THEIRS.test(plain) && !OPEN_END.test(plain);
  return plain.replace(isAllTheirs ? plain.trim() : NAMES, isolated);
}

// Applies `containedText` to the text and the user-facing attributes of some HTML.
export function containedHtml(html) {
  if (!HAS_RTL_OR_CONTROL.test(html)) return html;
  return html.replace(PIECES, (whole, tag, text) => {
    if (tag) return tag.replace(SHOWN_ATTRIBUTES, (_, name, value) => name + containedText(value));
    return text ? containedText(text) : whole;
  });
}
