// Checking a booking in, and telling its customer their number.
import { ask } from '../../lib/dialog.js';
import { ticketTag } from '../../lib/history.js';
import { t } from '../../lib/language.js';
import { html, nothing, redraw } from '../../lib/screen.js';
import { aheadText, ticketCode } from '../../lib/slip.js';
import { purposeText, whereTo } from '../../lib/standing.js';
import { whenText } from '../../lib/time.js';
import { toast } from '../../lib/toast.js';
import { bookedTag } from '../booked.js';
import { keepToken, printFor } from '../printing.js';
import { bookingRefusal, whose } from './words.js';

/** @typedef {import('./agenda.js').Agenda} Agenda */

/** Someone who checked in elsewhere may have been called, or have left, since. @param {Ticket} ticket @param {Board} board */
function standing(ticket, board) {
  if (ticket.status !== 'WAITING') return html`<p>${ticketTag(ticket)} ${whereTo(ticket, board)}</p>`;
  const when = whenText(ticket.bookedTime ?? ticket.takeTime);
  if (ticket.early) return html`<p class="banner">${t('desk.booking.cameEarly', { when })}</p>`;
  return html`${ticket.late ? html`<p class="banner caution">${t('desk.booking.cameLate', { when })}</p>` : nothing}
    <p>${aheadText(ticket)}</p>`;
}

/** @param {Agenda} agenda @param {Ticket} ticket */
function handOver(agenda, ticket) {
  const { branch, board } = agenda.scene;
  keepToken(ticket);
  ask({
    title: t('desk.numberTicketNo', { ticketNo: ticket.ticketNo }),
    body: html`<p>${[ticket.name, purposeText(board, ticket)].filter(Boolean).join(' · ')} ${bookedTag(ticket)}</p>
      ${standing(ticket, board)}${ticket.live ? ticketCode(branch, ticket) : nothing}`,
    confirm: ticket.status === 'WAITING' ? t('desk.print') : undefined,
    dismiss: t('page.close'),
    submit: () => printFor(agenda, ticket),
  });
}

/** Checking in again gives the same ticket, so this also shows the number of someone who has arrived.
 * It is done for one at a time, or a number could be read out to the wrong person. @param {Agenda} agenda @param {Booking} booking */
export async function checkIn(agenda, booking) {
  if (agenda.checkingIn) return;
  agenda.checkingIn = true;
  redraw();
  try {
    handOver(agenda, await agenda.post('/bookings/check-in', { bookingId: booking.bookingId }));
  } catch (thrown) {
    const refusal = bookingRefusal(thrown);
    toast(refusal.unsettled ? t('desk.booking.checkInUnsure', { who: whose(booking) }) : refusal.message, 'bad');
  } finally {
    agenda.checkingIn = false;
    redraw();
  }
}
