// The pages of booking that a take does not have: the services that can be booked, and the choice of a slot.
import { tableServices } from '../lib/hall.js';
import { icon } from '../lib/icons.js';
import { t } from '../lib/language.js';
import { html, nothing, repeat, submitted } from '../lib/screen.js';
import { serviceFor } from '../lib/services.js';
import { purposeText } from '../lib/standing.js';
import { problem } from '../lib/states.js';
import { toast } from '../lib/toast.js';
import { slotChoice, slotIsGone } from './slots.js';

/** @typedef {import('../lib/hall.js').Scene} Scene */
/** @typedef {import('./join.js').Joining} Joining */

/** @param {Joining} joining @param {Service} service */
const serviceButton = (joining, { serviceType, name, booking }) =>
  html`<li>
    <button type="button" class="service" @click=${() => joining.choose({ serviceType }, { day: '' })}>
      <span class="prefix" aria-hidden="true">${icon('calendar')}</span>
      <span class="grow"><strong>${name || serviceType}</strong><span class="soft">${booking?.only ? t('hall.notTaking.BOOKING_ONLY') : t('phone.chooseDayAndTime')}</span></span>
      ${icon('arrow')}
    </button>
  </li>`;

/** @param {Joining} joining @param {Branch} branch @param {Service[]} tables those that can be booked */
function partyForm(joining, branch, tables) {
  /** @param {number} partySize */
  const pick = (partySize) => {
    const table = serviceFor(branch, { partySize });
    if (table && tables.includes(table)) joining.choose({ partySize }, { day: '' });
    else toast(t('phone.noTableToBook', { size: partySize }), 'bad');
  };
  return html`<form class="card stack" @submit=${submitted(({ size }) => pick(Number(size)))}>
    <label class="field"><span>${t('hall.howManyOfYou')}</span><input name="size" type="number" min="1" max="1000" required /></label>
    <button class="button">${t('phone.chooseDayAndTime')}</button>
  </form>`;
}

/** @param {Joining} joining @param {Branch} branch @param {Service[]} bookable */
export function bookableChoice(joining, branch, bookable) {
  const tables = tableServices(branch).filter((table) => bookable.includes(table));
  const others = bookable.filter((service) => !tables.includes(service));
  const buttons = repeat(
    others,
    (service) => service.serviceType,
    (service) => serviceButton(joining, service),
  );
  return html`${tables.length ? partyForm(joining, branch, tables) : nothing}
    ${others.length ? html`<ul class="services bookable">${buttons}</ul>` : nothing}`;
}

/** @param {Joining} joining @param {Scene} scene @param {Service} service */
export function choosingSlot(joining, { board }, service) {
  const { choice, when } = joining.kept;
  const day = when?.day ?? '';
  const { failure } = joining;
  return html`<button type="button" class="button quiet back" @click=${() => joining.back()}>${icon('back')}${t('page.back')}</button>
    <div>
      <h1>${t('phone.bookAppointment')}</h1>
      <p class="soft">${purposeText(board, { ...choice, serviceType: service.serviceType })}</p>
    </div>
    ${problem(failure && slotIsGone(failure) ? t('phone.slotGone') : '')}
    ${slotChoice(joining.slotsOf(board, service), day, (day, startTime) => joining.chooseWhen({ day, startTime }))}`;
}
