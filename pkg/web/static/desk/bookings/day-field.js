import { field } from '../../lib/dialog.js';
import { icon } from '../../lib/icons.js';
import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { addDays } from '../../lib/time.js';

/** A date, with a step to either side. A year that is half typed is out of range, and so chooses nothing.
 * @param {string} day @param {{min: string, max: string}} range @param {(day: string) => void} choose */
export function dayField(day, { min, max }, choose) {
  /** @param {Event} event */
  const changed = (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (input.validity.valid && input.value !== day) choose(input.value);
  };
  /** @param {string} to @param {string} label @param {'back' | 'arrow'} picture */
  const step = (to, label, picture) => {
    const usable = to >= min && to <= max;
    return html`<button type="button" class="button" aria-label=${label} aria-disabled=${!usable} @click=${() => usable && choose(to)}>${icon(picture)}</button>`;
  };
  return html`${field(t('desk.booking.day'), html`<input type="date" required min=${min} max=${max} .value=${day} @input=${changed} />`)}
    ${step(addDays(day, -1), t('desk.booking.earlier'), 'back')}${step(addDays(day, 1), t('desk.booking.later'), 'arrow')}`;
}
