import { putInQuery } from './address.js';
import { t } from './language.js';
import { html, submitted } from './screen.js';

/** Opens the same page for another branch. */
export function branchForm() {
  const open = submitted(({ branchId }) => {
    putInQuery('branchId', branchId);
    location.reload();
  });
  return html`<form class="stack" @submit=${open}>
    <label class="field"><span>${t('page.branchNumber')}</span><input name="branchId" inputmode="numeric" pattern="[0-9]+" required /></label>
    <button class="button primary">${t('page.open')}</button>
    <a class="button" href="/">${t('page.toStartPage')}</a>
  </form>`;
}
