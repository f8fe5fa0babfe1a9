// The texts, which live in pkg/words/catalogues. A page comes with one language in it, and fetches another when it needs one.
import { jitter, pause } from './time.js';

const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 15_000;

/** @typedef {keyof typeof import('../../../words/catalogues/en.json')} TextId */
/** @typedef {Record<string, string | Record<string, string>>} Texts a text with plural forms has a string for each */
/** @typedef {{language: string, texts: Texts, all: string[], offered: string[], folder: string, version: string}} Shipped */

/** @type {Shipped | undefined} */
let parsed;

/** What the server put into the page: the language that the browser asked for, and which others there are. */
export function shipped() {
  parsed ??= /** @type {Shipped} */ (JSON.parse(document.getElementById('words')?.textContent ?? ''));
  return parsed;
}

/** @type {Map<string, Texts>} */
const loaded = new Map();
/** @type {Map<string, Promise<void>>} */
const loading = new Map();

/** @param {string} language */
const textsOf = (language) => (language === shipped().language ? shipped().texts : loaded.get(language));

/** @param {string} language */
export const isLoaded = (language) => Boolean(textsOf(language));

/** @param {string} language */
async function fetchUntilItComes(language) {
  const { version, folder } = shipped();
  for (let tries = 0; !isLoaded(language); tries++) {
    try {
      const answer = await fetch(`/assets/${version}/words/${folder}/${language}.json`);
      if (!answer.ok) throw new Error(answer.statusText);
      loaded.set(language, await answer.json());
    } catch {
      await pause(jitter(Math.min(FIRST_RETRY_MS * 2 ** tries, MAX_RETRY_MS)));
    }
  }
}

/** @param {string} language */
export function load(language) {
  if (!loading.has(language)) loading.set(language, fetchUntilItComes(language));
  return loading.get(language);
}

/** @param {string} tag */
export const baseOf = (tag) => tag.toLowerCase().split(/[-_]/)[0];

/** The catalogue for a tag: its own, or else one of the same language. @param {string} tag @param {string[]} among */
export const catalogueFor = (tag, among = shipped().all) =>
  among.find((known) => known.toLowerCase() === tag.toLowerCase()) ?? among.find((known) => baseOf(known) === baseOf(tag));

/** @param {string} id */
export const hasText = (id) => id in shipped().texts;

/**
 * @param {string} language @param {string} id @param {Fields} values `count` picks the plural form
 * @param {(value: string) => string} wrap
 */
export function textIn(language, id, values = {}, wrap = String) {
  // A page that has run since before an upgrade may fetch a catalogue that lacks one of its ids.
  const text = textsOf(language)?.[id] ?? shipped().texts[id];
  const form =
    typeof text === 'string' ? text : (text[new Intl.PluralRules(language).select(Number(values.count))] ?? text.other);
  return form.replace(/\{(\w+)\}/g, (_, name) => wrap(String(values[name] ?? '')));
}
