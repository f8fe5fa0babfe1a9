// Which language a page is in, and how people change it.
import { fromQuery, putInQuery } from './address.js';
import { baseOf, catalogueFor, isLoaded, load, shipped, textIn } from './catalogue.js';
import { deviceMemory } from './memory.js';
import { html, live, redraw, typed } from './screen.js';
import { pause } from './time.js';

/** A page goes on in the language that it has if another takes longer than this to come. */
const PATIENCE_MS = 2000;
/** A branch that names no other language offers both of these. */
const USUAL_PAIR = ['en', 'zh-CN'];

let current = '';
let wanted = '';
const changes = new EventTarget();

export const language = () => current || shipped().language;

export const direction = () => textIn(language(), 'language.direction');

/** Keeps a number or a Latin name from reordering the right-to-left words around it. @param {string} value */
const isolated = (value) => `\u2068${value}\u2069`;

/** @param {import('./catalogue.js').TextId} id @param {Fields} [values] */
export const t = (id, values) => textIn(language(), id, values, values && direction() === 'rtl' ? isolated : String);

/** Words something for someone else, such as a customer's slip at a desk. @template T @param {string} other a catalogue @param {() => T} word */
export function inLanguage(other, word) {
  const own = current;
  if (isLoaded(other)) current = other;
  try {
    return word();
  } finally {
    current = own;
  }
}

/** Readies a catalogue for inLanguage, but does not wait long for it. @param {string} other */
export const fetchLanguage = (other) => Promise.race([load(other), pause(PATIENCE_MS)]);

/** @param {() => void} callback */
export const onLanguageChange = (callback) => changes.addEventListener('change', callback);

/** @param {string} tag one that the page is not offered in gives English */
export async function useLanguage(tag) {
  const chosen = catalogueFor(tag, shipped().offered) ?? 'en';
  wanted = chosen;
  if (!isLoaded(chosen)) await load(chosen);
  if (wanted !== chosen || language() === chosen) return;
  current = chosen;
  Object.assign(document.documentElement, { lang: current, dir: direction() });
  changes.dispatchEvent(new Event('change'));
  redraw();
}

/** For a person's own device: the address decides, then their last choice, then the browser. @param {string} [tag] comes before all three */
export function useOwnLanguage(tag) {
  const chosen = catalogueFor(tag || fromQuery('lang') || deviceMemory.get('language', ''), shipped().offered);
  return Promise.race([useLanguage(chosen ?? shipped().language), pause(PATIENCE_MS)]);
}

/** For a screen in the hall: the address decides, then the branch. @param {Branch | null} branch */
export const useHallLanguage = (branch) => branch && useLanguage(fromQuery('lang') || branch.locale || 'en');

/** @param {string} tag */
function chooseLanguage(tag) {
  deviceMemory.set('language', tag);
  putInQuery('lang', '');
  useLanguage(tag);
}

/** @param {Branch} branch */
export function languagesOf({ locale = 'en', languages = [] }) {
  const own = [locale, ...languages].map((tag) => catalogueFor(tag) ?? 'en');
  return [...new Set(own.every((tag) => USUAL_PAIR.includes(tag)) ? [...own, ...USUAL_PAIR] : own)];
}

/** What a language calls itself. Its region is named only where that tells two catalogues apart. @param {string} tag */
export function languageName(tag) {
  const kin = shipped().all.filter((other) => baseOf(other) === baseOf(tag));
  if (!kin.length) return tag;
  const name = new Intl.DisplayNames(kin[0], { type: 'language' }).of(kin.length > 1 ? tag : baseOf(tag)) ?? tag;
  return name.charAt(0).toLocaleUpperCase(kin[0]) + name.slice(1);
}

/** A button for each other language, where there is room. @param {string[]} offered @param {(tag: string) => void} choose */
export const languageButtons = (offered, choose) =>
  offered
    .filter((tag) => tag !== language())
    .map(
      (tag) =>
        html`<button type="button" class="button quiet" lang=${tag} @click=${() => choose(tag)}>${languageName(tag)}</button>`,
    );

/** @param {string[]} offered */
export function languageSwitch(offered = shipped().offered) {
  // Someone who tries another language must find the way back to their browser's.
  const all = [...new Set([...offered, shipped().language, language()])];
  if (all.length <= 2) return languageButtons(all, chooseLanguage);
  return html`<select class="languages" aria-label=${t('language.label')} @change=${(/** @type {Event} */ event) => chooseLanguage(typed(event))}>
    ${all.map((tag) => html`<option value=${tag} lang=${tag} .selected=${live(tag === language())}>${languageName(tag)}</option>`)}
  </select>`;
}
