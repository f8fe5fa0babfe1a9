// One booking: what to read out to its customer, and its history.

import { codeText } from '../../lib/booked.js';
import { ask } from '../../lib/dialog.js';
import { stepName } from '../../lib/history.js';
import { t } from '../../lib/language.js';
import { html, nothing } from '../../lib/screen.js';
import { problem } from '../../lib/states.js';
import { actorName, partyText } from '../../lib/terms.js';
import { clockOf, dayAndClockOf, whenText } from '../../lib/time.js';
import { personView, serviceIn } from '../../lib/visit-words.js';
import { bookingButtons } from './buttons.js';
import { DialogPart } from './dialog-part.js';
import { bookingTags, summaryText } from './words.js';

/** What staff should know of a booking at a glance. @param {Booking} booking */
export const bookingNotes = ({ partySize, remark, staffNote, cancelReason }) =>
  [
    partySize && partyText(partySize),
    remark,
    staffNote && t('staff.staffNoteIs', { note: staffNote }),
    cancelReason && t('page.labelled', { label: t('staff.reason'), text: cancelReason }),
  ].filter(Boolean);

/** @param {BookingRecord} record */
function historyLine(record) {
  const { type, time, startTime, overbooked, reason } = record;
  const placed = type === 'BOOKING_MADE' || type === 'BOOKING_MOVED';
  const facts = [
    placed && dayAndClockOf(startTime),
    placed && overbooked && t('desk.booking.overbooked'),
    actorName(record),
    reason,
  ];
  return html`<li>
    <time>${whenText(time)}</time>
    <span><strong>${stepName(type === 'QUEUE_TAKEN' ? 'QUEUE_CHECKED_IN' : type)}</strong>
      <span class="soft">· ${facts.filter(Boolean).join(' · ')}</span></span>
  </li>`;
}

/** @param {Branch} branch @param {Booking} booking */
function directions(branch, { status, serviceType, checkInFromTime, checkInByTime }) {
  if (status !== 'BOOKED') return nothing;
  const items = serviceIn(branch, serviceType)?.checklist?.items ?? [];
  const list = html`<div><h3>${t('desk.booking.toBring')}</h3>
    <ul class="bullets">${items.map(({ text, hint }) => html`<li>${text} ${hint && html`<small>${hint}</small>`}</li>`)}</ul>
  </div>`;
  return html`<p>${t('desk.booking.checkInBetween', { from: clockOf(checkInFromTime), until: clockOf(checkInByTime) })}</p>
    ${items.length ? list : nothing}`;
}

/** @param {import('./agenda.js').Agenda} agenda @param {Booking} known shown until it has been read again
 * @param {{made?: boolean, mishaps?: string[]}} news of a booking that the clerk has just made */
export function showBooking(agenda, known, { made, mishaps = [] } = {}) {
  const current = new DialogPart(() => agenda.read(known));
  function body() {
    const { branch } = agenda.scene;
    const booking = current.value ?? known;
    const person = /** @type {Ticket} */ ({ name: booking.name, phone: booking.phone });
    return html`${mishaps.map((mishap) => problem(mishap))}${problem(current.failure, () => current.reload())}
      <div class="booking-face" tabindex="-1" autofocus>
        ${booking.name || booking.phone ? html`<p class="who">${personView(person)}</p>` : nothing}
        <p><strong>${summaryText(branch, booking)}</strong></p>
        <p><small>${t('desk.booking.code')}</small> <b class="code number">${codeText(booking)}</b></p>
      </div>
      <p>${bookingTags(booking)} ${bookingNotes(booking).join(' · ')}</p>
      ${directions(branch, booking)}
      <div class="row">${bookingButtons(agenda, booking, () => dialog.close())}</div>
      <div><h3>${t('staff.history')}</h3><ol class="timeline">${booking.history?.map(historyLine)}</ol></div>`;
  }
  /** @type {HTMLDialogElement} */
  const dialog = ask({ title: made ? t('desk.booking.made') : t('desk.booking.one'), body });
  current.dialog = dialog;
  agenda.keepCurrent(dialog, () => current.reload());
}
