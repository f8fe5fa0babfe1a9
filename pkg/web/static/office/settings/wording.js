// Any setting of a description, and its value, in the words of the forms.
import { t } from '../../lib/language.js';
import { isObject } from './merge.js';
import { sectionOf, sections } from './sections.js';
import { Spot } from './spot.js';

export class Wording {
  /** @type {Map<string, import('./spot.js').Caption>} */
  captions = new Map();

  /** Each control gives its caption as it is drawn, so all are drawn once, for no screen. @param {Fields} description */
  constructor(description) {
    const { captions } = this;
    const idle = { fault: null, warnings: [], changed: () => {}, hasSent: () => true };
    this.root = new Spot({ ...idle, draft: description, stored: description, captions });
    for (const { draw } of sections) draw(this.root);
  }

  /** Such as "Services › Repairs › Prefix". @param {string} field as the server names it */
  name(field) {
    const ends = [...field.matchAll(/[.[]|$/g)].map(({ index }) => index);
    const labels = ends.map((end) => this.captions.get(field.slice(0, end))?.label);
    return [sectionOf(field).title(), ...labels].filter(Boolean).join(' › ');
  }

  /** @param {import('./editor.js').Remark} remark */
  sentence({ field, message }) {
    return field ? t('page.labelled', { label: this.name(field), text: message }) : message;
  }

  /** @param {Spot} spot @returns {string} */
  value(spot) {
    const said = this.captions.get(spot.path)?.value;
    if (said) return said;
    if (spot.list.length) return spot.items.map((item) => this.value(item)).join(t('page.semicolon'));
    return isObject(spot.value) ? this.settingsIn(spot).join(t('staff.comma')) : spot.text || t('settings.notSet');
  }

  /** Each setting of a group with its label, but for those that are as in `was`. @param {Spot} group @param {unknown} [was] @returns {string[]} */
  settingsIn(group, was) {
    return Object.keys(group.value ?? {}).flatMap((name) => {
      const spot = group.at(name);
      const label = this.captions.get(spot.path)?.label;
      if (JSON.stringify(spot.value) === JSON.stringify(Object(was)[name])) return [];
      if (isObject(spot.value)) return this.settingsIn(spot, Object(was)[name]);
      return label ? [t('page.labelled', { label, text: this.value(spot) })] : [];
    });
  }
}
