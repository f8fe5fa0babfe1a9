// The person behind the desk's key, whom history and reports name. A typed name belongs to one tab and one key.
import { deviceMemory, tabMemory } from '../lib/memory.js';

export const MAX_NAME_LENGTH = 64;

const MEMORY = 'personal.operator';

let keyName = '';

/** A key that is named only for its role tells no two clerks apart. @param {Key} holder */
export function useKeyName({ name, role }) {
  keyName = name === role ? '' : [...name].slice(0, MAX_NAME_LENGTH).join('');
}

export const typedName = () => tabMemory.get(MEMORY, '');

/** @param {string} name */
export function setTypedName(name) {
  tabMemory.set(MEMORY, name);
  deviceMemory.set('names-given', Boolean(name.trim()));
}

/** Where the last clerk gave a name, the next is asked for theirs before working. */
export const mustAskName = () => deviceMemory.get('names-given', false) && tabMemory.get(MEMORY, null) === null;

export const operator = () => typedName().trim() || keyName;
