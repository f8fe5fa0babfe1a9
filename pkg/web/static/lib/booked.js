// A booking, and the ticket that comes of it, as every screen and the slip tell of it.
import { Refusal } from './api.js';
import { language, t } from './language.js';
import { html, nothing } from './screen.js';
import { clockOf, dayOf } from './time.js';

/** What stops a walk-in stops a latecomer too. */
const SHUT_TO_WALK_INS = ['LINE_PAUSED', 'OUTSIDE_HOURS', 'DAILY_CAP_REACHED'];

/** The furthest that anything is booked ahead, and the longest stretch that the server lists. */
export const MAX_DAYS_AHEAD = 365;

/** @param {Branch | null} branch */
export const bookableServices = (branch) => branch?.services.filter((service) => service.booking) ?? [];

/** @param {Branch | null} branch */
export const takesBookings = (branch) => bookableServices(branch).length > 0;

/** @param {import('./api.js').Api} api @param {Fields} query @returns {AsyncGenerator<Slots>} */
export const slotPages = (api, query) => api.pages('/slots', query);

/** The class of the tag that names the status. @param {BookingStatus} status */
export const bookingLook = (status) => ({ BOOKED: '', ARRIVED: 'good', CANCELLED: '', NO_SHOW: 'bad' })[status];

/** Two halves are easier to read out and to type, and the server ignores the space. @param {Booking} booking */
export const codeText = ({ code }) => `${code.slice(0, 4)} ${code.slice(4)}`;

/**
 * The day is the branch's, so the device's own time zone must not move it. Its digits and calendar are those of the clock beside it.
 * @param {string} day @param {Intl.DateTimeFormatOptions} parts
 */
export const dayText = (day, parts = { weekday: 'long', day: 'numeric', month: 'long' }) =>
  new Date(day).toLocaleDateString(language(), { ...parts, timeZone: 'UTC', numberingSystem: 'latn', calendar: 'gregory' });

/** @param {string} time */
export const dayAndTimeText = (time) => t('hall.dayAtTime', { day: dayText(dayOf(time)), time: clockOf(time) });

/** @param {Ticket} ticket */
export const bookedForText = ({ bookedTime = '' }) => t('hall.bookedFor', { when: clockOf(bookedTime) });

/**
 * What became of the booked time, which counts for the first stop only. An early ticket has it in place of its place in line.
 * @param {Ticket} ticket
 */
export function bookingNote(ticket) {
  if (!ticket.bookedTime || ticket.early || !ticket.live || (ticket.stage ?? 1) > 1) return nothing;
  if (!ticket.late) return html`<p class="booked-note">${bookedForText(ticket)}</p>`;
  return html`<p class="booked-note banner caution">${t('hall.joinedAsWalkIn', { when: clockOf(ticket.bookedTime) })}</p>`;
}

/** @param {Refusal} refusal */
function whyNotCheckedIn({ error, details, message }) {
  if (error === 'TOO_EARLY') {
    const [start, opens] = [String(details.startTime), String(details.opensAt)];
    const from = dayOf(opens) === dayOf(start) ? clockOf(opens) : dayAndTimeText(opens);
    return t('hall.tooEarly', { when: dayAndTimeText(start), from });
  }
  if (error === 'INVALID_STATE')
    return details.status === 'CANCELLED' ? t('hall.bookingWasCancelled') : t('hall.bookingHasPassed');
  if (error === 'TICKET_NOT_FOUND') return t('hall.bookingHasPassed');
  return SHUT_TO_WALK_INS.includes(error) ? `${t('hall.lateAndShut')} ${message}` : '';
}

/** A refusal to check a booking in, whose usual words would speak of a ticket. @param {Refusal} refusal */
export function checkInRefusal(refusal) {
  const message = whyNotCheckedIn(refusal);
  return message ? new Refusal(refusal.status, { message }) : refusal;
}
