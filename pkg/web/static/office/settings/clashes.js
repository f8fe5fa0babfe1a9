// Asks, for each setting that two managers changed differently, whose change stands.
import { ask } from '../../lib/dialog.js';
import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { idOf } from './merge.js';
import { Wording } from './wording.js';

/** @typedef {import('./merge.js').Clash} Clash */
/** @typedef {import('./spot.js').Spot} Spot */

/** @param {Clash} clash */
export const clashName = ({ kind, path }) => JSON.stringify([kind, path]);

/** Where one description has the setting; an item's place in its list can differ in each. @param {Wording} words @param {Clash} clash */
const spotOf = (words, { path }) =>
  path.reduce(
    (/** @type {Spot} */ spot, step) =>
      spot.at(Array.isArray(spot.value) ? spot.list.findIndex((item) => idOf(item) === step) : String(step)),
    words.root,
  );

/** What one manager made of the setting. @param {Wording} words @param {Wording} base @param {Clash} clash */
function outcome(words, base, clash) {
  const spot = spotOf(words, clash);
  if (clash.kind === 'value') return words.value(spot);
  if (clash.kind === 'order') {
    const captioned = spot.items.map((item) => words.captions.get(item.path)?.label);
    return captioned.every(Boolean) ? captioned.join(t('staff.comma')) : words.value(spot);
  }
  if (spot.value === undefined) return t('settings.removed');
  const changes = words.settingsIn(spot, spotOf(base, clash).value).join(t('staff.comma'));
  return changes ? t('settings.keptAndChanged', { changes }) : t('settings.kept');
}

/**
 * @param {Clash[]} clashes
 * @param {Record<'base' | 'mine' | 'theirs', Fields>} descriptions
 * @param {(choices: [string, 'mine' | 'theirs'][]) => void} settle gets the choice for each clash, by its name
 */
export function askAboutClashes(clashes, descriptions, settle) {
  const [base, mine, theirs] = [descriptions.base, descriptions.mine, descriptions.theirs].map((each) => new Wording(each));
  /** @param {Clash} clash @param {number} index */
  const question = (clash, index) => {
    const holder = spotOf(mine, clash).value === undefined ? theirs : mine;
    const name = holder.name(spotOf(holder, clash).path);
    /** @param {string} side @param {string} label @param {Wording} words */
    const option = (side, label, words) =>
      html`<label class="tick"><input type="radio" name=${index} value=${side} required />
        <span>${label}<small>${outcome(words, base, clash)}</small></span></label>`;
    return html`<fieldset class="field clash">
      <legend>${clash.kind === 'order' ? t('settings.orderName', { name }) : name}</legend>
      ${option('theirs', t('settings.keepTheirs'), theirs)}${option('mine', t('settings.keepMine'), mine)}
    </fieldset>`;
  };
  ask({
    title: t('settings.someoneElseChangedSameSettings'),
    body: html`${clashes.map(question)}<small>${t('settings.allOtherChanges')}</small>`,
    confirm: t('page.continue'),
    submit: (kept) => settle(clashes.map((clash, index) => [clashName(clash), kept[index] === 'mine' ? 'mine' : 'theirs'])),
  });
}
