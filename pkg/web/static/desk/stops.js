// The part of a dialog that edits the stops which remain of a visit.
import { icon } from '../lib/icons.js';
import { t } from '../lib/language.js';
import { html, live, nothing, typed } from '../lib/screen.js';
import { stopName } from '../lib/visit-words.js';

/** The server's limit. */
const MAX_STOPS = 20;

/** @param {Branch} branch @param {string[]} stops @param {(stops: string[]) => void} set */
export function stopsField(branch, stops, set) {
  const offered = branch.services.map((service) => service.serviceType);
  /** A dialog is drawn again at each input, and a button that goes must not take the focus with it.
   * @param {string[]} changed @param {string} focused @returns {(click: Event) => void} */
  const press = (changed, focused) => (click) => {
    const fieldset = /** @type {HTMLElement} */ (click.currentTarget).closest('fieldset');
    set(changed);
    fieldset?.dispatchEvent(new Event('input', { bubbles: true }));
    /** @type {HTMLElement | null | undefined} */ (fieldset?.querySelector(focused))?.focus();
  };
  /** @param {string} stop @param {number} i */
  const row = (stop, i) => {
    const label = t('desk.stopToCome', { position: i + 1 });
    /** @param {Event} event */
    const change = (event) => set(stops.map((other, k) => (k === i ? typed(event) : other)));
    const others = stops.filter((_, k) => k !== i);
    return html`<li class="row">
      <select class="grow" aria-label=${label} @input=${change}>
        ${[...new Set([...offered, stop])].map((type) => html`<option value=${type} .selected=${live(type === stop)}>${stopName(branch, type)}</option>`)}
      </select>
      <button type="button" class="button small quiet warn" aria-label="${t('staff.remove')} ${stopName(branch, stop)}" @click=${press(others, '.add')}>${t('staff.remove')}</button>
    </li>`;
  };
  const add = html`<button type="button" class="button small add" @click=${press([...stops, likelyStop(branch, stops)], 'li:last-child select')}>${icon('plus')}${t('desk.addStop')}</button>`;
  return html`<fieldset class="field stops">
    <legend>${t('staff.field.then')}</legend>
    <ol>${stops.map(row)}</ol>
    ${stops.length < MAX_STOPS ? add : nothing}
  </fieldset>`;
}

/** A service that is reached only by referral, and that the visit does not have yet. @param {Branch} branch @param {string[]} had */
export function likelyStop({ services }, had) {
  const fresh = services.filter((service) => !had.includes(service.serviceType));
  return (fresh.find((service) => service.transferOnly) ?? fresh[0] ?? services[0]).serviceType;
}
