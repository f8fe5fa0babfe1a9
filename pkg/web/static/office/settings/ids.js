// The ids of what a manager adds. Nobody has to make one up.

const MARK_LENGTH = 6;
/** With its mark, an id stays within the 40 characters that the server allows. */
const MAX_NAME_LENGTH = 30;

/** What sets an id apart from all others, those of removed services too: reports and apps still hold them. */
export function newMark() {
  const [first, ...rest] = crypto.getRandomValues(new Uint8Array(MARK_LENGTH));
  // The digit in front tells a mark from a word.
  return (first % 10) + rest.map((byte) => (byte % 36).toString(36).toUpperCase()).join('');
}

/** @param {string} id */
export const markOf = (id) => id.slice(-MARK_LENGTH);

/** The name is there for people who read a CSV or an address. @param {string} name in any script @param {string} mark @param {string} nameless */
function idFrom(name, mark, nameless) {
  const words = name
    .normalize('NFKC')
    .toUpperCase()
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [nameless];
  return `${[...words.join('_')].slice(0, MAX_NAME_LENGTH).join('')}-${mark}`;
}

/** @param {string} name @param {string} mark */
export const serviceId = (name, mark) => idFrom(name, mark, 'SERVICE');

/** @param {string} name @param {string} mark */
export const outcomeId = (name, mark) => idFrom(name, mark, 'OUTCOME');

/** The nearest thing to a name, for a service or an outcome of which only the id is left. @param {string} id */
export const nameIn = (id) => id.replace(/-\d[\dA-Z]{5}$/, '').replaceAll('_', ' ');

/** A window without a number shows its id, so the id must not be another's number. @param {{windowId: number, windowNo?: string}[]} windows */
export function freeWindowId(windows) {
  let id = Math.max(0, ...windows.map(({ windowId }) => windowId)) + 1;
  while (windows.some(({ windowNo }) => windowNo === String(id))) id++;
  return id;
}
