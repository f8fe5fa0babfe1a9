// What a visitor can ask of the kiosk. An errand has one Idempotency-Key, so running it again has no second effect.
import { ticketIn } from '../lib/address.js';
import { asRefusal, Refusal, randomText } from '../lib/api.js';
import { checkInRefusal } from '../lib/booked.js';
import { language, t } from '../lib/language.js';
import { takeTicket, ticketNow } from '../lib/take.js';

/** An answer that comes later than this after the visitor first asked may be a replay, or overtaken. */
const FRESH_MS = 500;

/** @typedef {import('../lib/api.js').Api} Api */
/** @typedef {import('../lib/take.js').Held} Held */
/** @typedef {{ticket: Ticket, token: string, checkedIn?: boolean, unsure?: boolean}} Result unsure: only the number is known to hold */
/** @typedef {{choice?: import('../lib/services.js').Choice, issues?: boolean, run: () => Promise<Result>}} Errand issues: it gives the visitor a slip */

/** @param {Result} result @param {number} askedMs @returns {Promise<Result>} */
async function upToDate(result, askedMs) {
  if (performance.now() - askedMs < FRESH_MS) return result;
  try {
    return { ...result, ticket: await ticketNow({ ticketId: result.ticket.ticketId, token: result.token }) };
  } catch (thrown) {
    asRefusal(thrown);
    return { ...result, unsure: true };
  }
}

/** @param {Api} api @param {number} branchId @param {import('../lib/services.js').Choice} choice @param {import('../lib/person.js').Person} person @returns {Errand} */
export function taking(api, branchId, choice, person) {
  const [idempotencyKey, askedMs] = [randomText(), performance.now()];
  const body = { branchId, ...choice, ...person, language: language() };
  const run = async () => {
    const ticket = await takeTicket(api, body, idempotencyKey);
    return upToDate({ ticket, token: ticket.ticketToken ?? '' }, askedMs);
  };
  return { choice, issues: true, run };
}

/** @param {string} message */
const refusal = (message) => new Refusal(400, { message });

/** A slip that cannot check in opens its ticket all the same, and the ticket tells why. @param {Held} slip @param {number} branchId */
async function refusedTicket(slip, branchId) {
  const ticket = await ticketNow(slip).catch((thrown) => {
    if (asRefusal(thrown).unsettled) throw thrown;
    throw refusal(t('kiosk.unknownTicket'));
  });
  if (ticket.branchId === branchId) return ticket;
  throw refusal(t('kiosk.otherBranch', { ticketNo: ticket.ticketNo }));
}

/** Checking in also brings a missed ticket back. @param {Api} api @param {number} branchId @param {Held} slip @returns {Errand} */
export function checkingIn(api, branchId, slip) {
  const [idempotencyKey, askedMs] = [randomText(), performance.now()];
  const { ticketId, token } = slip;
  const run = async () => {
    try {
      /** @type {Ticket} */
      const ticket = await api.call('POST', '/tickets/check-in', { body: { ticketId, ticketToken: token }, idempotencyKey });
      return await upToDate({ ticket, token, checkedIn: true }, askedMs);
    } catch (thrown) {
      if (![400, 403, 404, 409].includes(asRefusal(thrown).status)) throw thrown;
      return { ticket: await refusedTicket(slip, branchId), token };
    }
  };
  return { run };
}

/** The server reads a code in any case, and with spaces or dashes. @param {string} text */
export const mayBeCode = (text) => /^[0-9a-z]{8}$/i.test(text.normalize('NFKC').replace(/[\s-]/g, ''));

/** Checks a booking in by its code. @param {Api} api @param {number} branchId @param {string} code @param {string} unknown what to say if no booking has it @returns {Errand} */
export function arriving(api, branchId, code, unknown) {
  const [idempotencyKey, askedMs] = [randomText(), performance.now()];
  const run = async () => {
    try {
      /** @type {Ticket} */
      const ticket = await api.call('POST', '/bookings/check-in', { body: { branchId, code }, idempotencyKey });
      return await upToDate({ ticket, token: ticket.ticketToken ?? '', checkedIn: true }, askedMs);
    } catch (thrown) {
      const refused = asRefusal(thrown);
      throw refused.error === 'BOOKING_NOT_FOUND' ? Object.assign(refused, { message: unknown }) : checkInRefusal(refused);
    }
  };
  return { issues: true, run };
}

/** @param {Api} api @param {number} branchId @param {string} scanned @param {boolean} takesBookings @returns {Errand} */
export function scanning(api, branchId, scanned, takesBookings) {
  const slip = ticketIn(scanned);
  if (slip) return checkingIn(api, branchId, slip);
  // A booking is kept even if the branch has since stopped taking them.
  if (mayBeCode(scanned)) return arriving(api, branchId, scanned, takesBookings ? t('kiosk.unknownCode') : t('kiosk.notATicket'));
  const why = takesBookings ? t('kiosk.notATicketOrBooking') : t('kiosk.notATicket');
  return { run: () => Promise.reject(refusal(why)) };
}
