// Choosing what to queue for, at the kiosk and on a phone.
import { tableServices } from './hall.js';
import { icon } from './icons.js';
import { t } from './language.js';
import { html, nothing, repeat, submitted } from './screen.js';
import { lineSummary, notTakingText } from './terms.js';
import { toast } from './toast.js';

const MAX_PARTY_BUTTONS = 12;

/** @typedef {{serviceType?: string, partySize?: number}} Choice */
/** @typedef {(choice: Choice) => void} Choose */

/** @param {Service} service @param {Board} board @param {Choose} choose */
function serviceButton(service, board, choose) {
  const line = board.services.find((line) => line.serviceType === service.serviceType);
  if (!line) return nothing;
  return html`<li>
    <button type="button" class="service" aria-disabled=${!line.taking} @click=${() => line.taking && choose({ serviceType: line.serviceType })}>
      <span class="prefix number" aria-hidden="true">${service.prefix}</span>
      <span class="grow"><strong>${line.name}</strong><span class="soft">${lineSummary(line, board)}</span></span>
      ${line.taking ? icon('arrow') : nothing}
    </button>
  </li>`;
}

/** People reach a transfer-only service from another one. @param {Service} service */
const takable = (service) => !service.transferOnly;

/** @param {Service[]} tables @param {number} size */
const tableFor = (tables, size) => tables.find((table) => size >= (table.minParty ?? 1) && size <= (table.maxParty || Infinity));

/** @param {Branch} branch @param {Choice} choice */
export const serviceFor = (branch, { serviceType, partySize }) =>
  partySize
    ? tableFor(tableServices(branch).filter(takable), partySize)
    : branch.services.find((service) => service.serviceType === serviceType);

/** Why a party of this size gets no number; '' if it gets one. @param {Service[]} tables @param {Board} board @param {number} size */
function partyRefusal(tables, board, size) {
  const line = board.services.find((line) => line.serviceType === tableFor(tables, size)?.serviceType);
  if (!line) return t('hall.noTable', { size });
  return line.taking ? '' : `${line.name} · ${notTakingText(line, board)}`;
}

/** @param {Service[]} tables @param {Board} board @param {Choose} choose */
function partyChoice(tables, board, choose) {
  const largest = Math.max(...tables.map((table) => table.maxParty || 1000));
  const sizes = Array.from({ length: Math.min(largest, MAX_PARTY_BUTTONS) }, (_, i) => i + 1).filter((size) =>
    tableFor(tables, size),
  );
  const lines = board.services.filter((line) => tables.some((table) => table.serviceType === line.serviceType));
  /** @param {number} partySize */
  const pick = (partySize) => {
    const refusal = partyRefusal(tables, board, partySize);
    if (refusal) toast(refusal, 'bad');
    else choose({ partySize });
  };
  const largerOpen = tables.some(
    ({ serviceType, maxParty }) =>
      (maxParty || Infinity) > MAX_PARTY_BUTTONS && lines.some((line) => line.serviceType === serviceType && line.taking),
  );
  const larger = html`<form class="row" @submit=${submitted(({ size }) => pick(Number(size)))}>
    <label for="party-size">${t('hall.largerParty')}</label>
    <input id="party-size" class="grow" name="size" type="number" min="1" max=${largest} required />
    <button class="button" aria-disabled=${!largerOpen}>${t('page.continue')}</button>
  </form>`;
  return html`<section class="card stack party" aria-labelledby="party">
    <h2 id="party">${t('hall.howManyOfYou')}</h2>
    <div class="party-sizes">
      ${sizes.map((partySize) => html`<button type="button" class="button number" aria-disabled=${Boolean(partyRefusal(tables, board, partySize))} @click=${() => pick(partySize)}>${partySize}</button>`)}
    </div>
    ${largest > MAX_PARTY_BUTTONS ? larger : nothing}
    <ul class="rows">
      ${lines.map((line) => html`<li><strong class="grow">${line.name}</strong><span class="soft">${lineSummary(line, board)}</span></li>`)}
    </ul>
  </section>`;
}

/** @param {import('./hall.js').Scene} scene @param {(service: Service) => boolean} offered @param {Choose} choose */
export function serviceChoice({ branch, board }, offered, choose) {
  const tables = tableServices(branch).filter(takable).filter(offered);
  const others = branch.services.filter(takable).filter((service) => offered(service) && !tables.includes(service));
  if (!tables.length && !others.length) return html`<p class="state">${t('hall.nothingOffered')}</p>`;
  const buttons = repeat(
    others,
    (service) => service.serviceType,
    (service) => serviceButton(service, board, choose),
  );
  return html`${tables.length ? partyChoice(tables, board, choose) : nothing}${others.length ? html`<ul class="services">${buttons}</ul>` : nothing}`;
}
