// Booking for someone who rings, or who cannot use a phone.

import { bookableServices } from '../../lib/booked.js';
import { ask, choiceField, field } from '../../lib/dialog.js';
import { languageName, languagesOf, t } from '../../lib/language.js';
import { html, nothing, typed } from '../../lib/screen.js';
import { toast } from '../../lib/toast.js';
import { stopName } from '../../lib/visit-words.js';
import { OnePerson } from '../one-person.js';
import { textRefusal } from '../refusals.js';
import { showBooking } from './details.js';
import { SlotChoice } from './slots.js';
import { bookingRefusal } from './words.js';

/** @typedef {import('./agenda.js').Agenda} Agenda */

/** The booking stands whatever comes of this, so it gives what went wrong, or ''.
 * @param {Agenda} agenda @param {Booking} booking @param {string} address */
async function subscribe({ api }, { bookingId }, address) {
  try {
    await api.post('/bookings/subscribe', { bookingId, channel: 'sms', address });
    return '';
  } catch (thrown) {
    const refusal = textRefusal(thrown);
    return refusal.unsettled ? t('desk.booking.textsUnsure') : t('desk.booking.noTexts', { why: refusal.message });
  }
}

/** @param {Branch} branch @param {Record<string, string>} fields */
function personFields(branch, { phone }) {
  /** @type {[string, string][]} */
  const languages = languagesOf(branch).map((tag) => [tag, languageName(tag)]);
  const offer = html`<label class="tick"><input type="checkbox" name="updates" />${t('desk.booking.textThem')}</label>`;
  return html`<div class="pair">
      ${field(t('desk.nameOptional'), html`<input name="name" maxlength="100" autocomplete="off" />`)}
      ${field(t('desk.phoneOptional'), html`<input name="phone" type="tel" maxlength="40" autocomplete="off" />`)}
    </div>
    ${branch.notices?.sms && phone ? offer : nothing}
    <div class="pair">
      ${field(t('desk.booking.partyOptional'), html`<input name="partySize" type="number" min="1" max="1000" />`)}
      ${field(t('desk.staffNoteOptional'), html`<input name="staffNote" maxlength="500" autocomplete="off" />`, t('desk.onlyStaffSeeIt'))}
    </div>
    <details><summary>${t('desk.booking.moreOptions')}</summary><div class="stack">
      ${languages.length > 1 ? choiceField(t('desk.customersLanguage'), 'language', languages) : nothing}
      ${field(t('desk.customerIdOptional'), html`<input name="userId" maxlength="256" autocomplete="off" />`, t('desk.customerIdOptionalHelp'))}
      ${field(t('desk.remarkOptional'), html`<input name="remark" maxlength="500" autocomplete="off" />`, t('desk.remarkOptionalHelp'))}
    </div></details>`;
}

/** @param {Agenda} agenda */
export function askToBook(agenda) {
  const { branch } = agenda.scene;
  const types = bookableServices(branch).map((service) => service.serviceType);
  const first = types.includes(agenda.serviceType) ? agenda.serviceType : types[0];
  const choice = new SlotChoice(agenda, first, agenda.day);
  /** @type {OnePerson<Booking>} */
  const person = new OnePerson((body, idempotencyKey) => agenda.post('/bookings', body, idempotencyKey));
  const services = html`<select name="serviceType" @input=${(/** @type {Event} */ event) => choice.show(choice.day, typed(event))}>
    ${types.map((type) => html`<option value=${type} ?selected=${type === first}>${stopName(branch, type)}</option>`)}
  </select>`;
  /** @param {Record<string, string>} fields */
  async function submit(fields) {
    const { serviceType, name, phone, partySize, staffNote, language, userId, remark, updates } = fields;
    const visit = {
      branchId: branch.branchId,
      serviceType,
      name: name || undefined,
      phone: phone || undefined,
      partySize: Number(partySize) || undefined,
      staffNote: staffNote || undefined,
      language,
      userId: userId || undefined,
      remark,
    };
    const { answer, firstStands } = await choice
      .place(fields, (placing) => person.send({ ...visit, ...placing }))
      .catch((thrown) => Promise.reject(bookingRefusal(thrown)));
    const mishaps = [firstStands ? t('desk.booking.firstStands') : '', updates ? await subscribe(agenda, answer, phone) : ''];
    showBooking(agenda, answer, { made: true, mishaps });
  }
  /** @param {Record<string, string>} fields */
  const body = (fields) => html`${field(t('staff.service'), services)}${choice.view()}${personFields(branch, fields)}`;
  const dialog = ask({
    title: t('desk.booking.new'),
    body,
    confirm: t('desk.booking.book'),
    submit,
  });
  choice.showIn(dialog);
  dialog.addEventListener('close', () => person.unheard.length && toast(t('desk.booking.mayStand'), 'bad'));
}
