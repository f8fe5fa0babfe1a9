// The controls for a branch's languages, and for its names in each.
import { catalogueFor, shipped } from '../../lib/catalogue.js';
import { languageName, t } from '../../lib/language.js';
import { text } from './controls.js';

/** @typedef {import('./spot.js').Spot} Spot */

/** @returns {[string, string][]} */
export const languageChoices = () => shipped().all.map((tag) => [tag, languageName(tag)]);

/** The tags under which a group can have an entry: those that it has, and the languages that it lacks.
 * @param {Spot} group @param {unknown[]} languages */
export function tagsFor(group, languages) {
  const stored = Object.keys({ ...Object(group.valueIn(group.editor.stored)), ...Object(group.value) });
  const wanted = languages.map(String).map((tag) => stored.find((other) => catalogueFor(other) === catalogueFor(tag)) ?? tag);
  return [...new Set([...wanted, ...stored])];
}

/** A box for each of the branch's other languages. @param {Spot} root @param {Spot} named a branch, service or window */
export function nameControls(root, named) {
  const first = catalogueFor(root.at('locale').text || 'en');
  const others = root.at('languages').list.filter((tag) => catalogueFor(String(tag)) !== first);
  const names = named.at('names');
  return tagsFor(names, others).map((tag) =>
    text(names.at(tag), t('settings.nameIn', { language: languageName(tag) }), '', { hint: named.at('name').text }),
  );
}
