// How a ticket that came from a booking is marked, in the lists and at the window.
import { t } from '../lib/language.js';
import { Roll } from '../lib/roll.js';
import { html, nothing } from '../lib/screen.js';
import { whenText } from '../lib/time.js';

/** @param {Ticket | undefined} ticket */
export function bookedTag(ticket) {
  if (!ticket?.bookedTime) return nothing;
  const when = whenText(ticket.bookedTime);
  return ticket.late
    ? html`<span class="tag booked bad">${t('desk.booking.lateFor', { when })}</span>`
    : html`<span class="tag booked good">${t('desk.booking.bookedFor', { when })}</span>`;
}

export class MarkedRoll extends Roll {
  /** @override @type {Roll['rows']} */
  rows(tickets, buttons, board, tagged) {
    return super.rows(tickets, (ticket) => html`${bookedTag(ticket)}${buttons(ticket)}`, board, tagged);
  }
}
