import { fromQuery } from './address.js';
import { logo } from './icons.js';
import { languageSwitch, t } from './language.js';
import { translatedName } from './names.js';
import { html, typed } from './screen.js';

/** The key's own branch; for an admin, the one in the address, or the first. @param {import('./gate.js').Entry} entry */
export const branchOf = ({ holder, branches }) => holder.branchId ?? (Number(fromQuery('branchId')) || branches[0]?.branchId);

/** @param {import('./gate.js').Entry} entry @param {Branch | null} branch @param {View} middle */
export function staffBar(entry, branch, middle) {
  /** @param {Event} event */
  const change = (event) => location.assign(`?branchId=${typed(event)}${location.hash}`);
  const name =
    entry.branches.length > 1
      ? html`<select aria-label=${t('staff.branch')} @change=${change}>
          ${entry.branches.map(({ branchId, name }) => html`<option value=${branchId} ?selected=${branchId === branchOf(entry)}>${name} · ${branchId}</option>`)}
        </select>`
      : html`<strong>${branch ? (translatedName(branch) ?? branch.name) : 'Usher'}</strong>`;
  return html`<header class="bar">
    ${logo()}${name}${middle}<span class="grow"></span>
    <span class="soft">${entry.holder.name}</span>
    ${languageSwitch()}
    <button type="button" class="button quiet" @click=${entry.signOut}>${t('staff.signOut')}</button>
  </header>`;
}
