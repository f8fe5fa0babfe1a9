import { t } from '../lib/language.js';
import { html } from '../lib/screen.js';

/** A value to take elsewhere. Pages without TLS have no clipboard, so there the button selects it. @param {string} label @param {string} value */
export function copyable(label, value) {
  /** @param {{currentTarget: HTMLElement}} event */
  const copy = async ({ currentTarget: button }) => {
    button.parentElement?.querySelector('input')?.select();
    await navigator.clipboard?.writeText(value).then(
      () => button.classList.add('primary'),
      () => {},
    );
  };
  return html`<div class="row copy">
    <label class="field grow"><span>${label}</span><input readonly .value=${value} /></label>
    <button type="button" class="button" aria-label="${t('office.copy')} ${label}" @click=${copy}>${t('office.copy')}</button>
  </div>`;
}
