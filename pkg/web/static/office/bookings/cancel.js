// Cancelling bookings, one or many, with a reason for their customers.
import { asRefusal } from '../../lib/api.js';
import { ask, field } from '../../lib/dialog.js';
import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { toast } from '../../lib/toast.js';
import { stretchText } from './times.js';

/** The booking is no longer the one that the manager saw. */
const OVERTAKEN = ['BOOKING_CHANGED', 'BOOKING_NOT_FOUND', 'INVALID_STATE'];

/** Tells a booking from others in a dialog. @param {Booking} booking */
export const bookingLine = (booking) =>
  html`<p>${booking.name && html`<bdi>${booking.name}</bdi> · `}${booking.code} · ${stretchText(booking)}</p>`;

/** Lasts over every press of one dialog, so that a press after a failure goes on where the last one stopped. */
class Cancelling {
  cancelled = 0;
  /** The reasons that have been sent for the first of those left. One that got no answer may have cancelled it. @type {Set<string | undefined>} */
  sent = new Set();

  /** @param {import('./list.js').Acting} acting @param {Booking[]} bookings @param {boolean} onlyMisfits */
  constructor({ api }, bookings, onlyMisfits) {
    this.api = api;
    this.left = [...bookings];
    this.onlyMisfits = onlyMisfits;
  }

  /** Gives the booking as it stands afterwards. @param {Booking} seen @param {string} reason @returns {Promise<Booking>} */
  async send({ bookingId, version }, reason) {
    // A booking keeps its version when a lifted block, other settings or another's cancelling make it fit again.
    if (this.onlyMisfits) {
      /** @type {Booking} */
      const latest = await this.api.get(`/bookings/${bookingId}`);
      if (!latest.misfit) return latest;
    }
    this.sent.add(reason);
    return this.api.post('/bookings/cancel', { bookingId, ifVersion: version, reason });
  }

  /** @param {string} reason */
  async cancelNext(reason) {
    try {
      // Cancelling what someone else has cancelled succeeds, and keeps their reason.
      const { status, cancelReason } = await this.send(this.left[0], reason);
      if (status === 'CANCELLED' && this.sent.has(cancelReason)) this.cancelled++;
    } catch (thrown) {
      if (!OVERTAKEN.includes(asRefusal(thrown).error)) throw thrown;
    }
    this.left.shift();
    this.sent.clear();
  }
}

/** @param {Cancelling} cancelling @param {number} asked */
function report({ cancelled, left }, asked) {
  const overtaken = asked - cancelled - left.length;
  if (left.length) toast(t('office.bookings.stopped', { cancelled, left: left.length }), 'bad');
  else if (!overtaken) toast(t('office.bookings.cancelled', { count: cancelled }));
  else if (asked === 1) toast(t('office.bookings.changedMeanwhile'), 'bad');
  else toast(t('office.bookings.someChangedMeanwhile', { cancelled, overtaken }), 'bad');
}

/**
 * Only these are cancelled, and each only as it was shown. Closing the dialog stops after the one that is on its way.
 * @param {import('./list.js').Acting} acting @param {Booking[]} bookings @param {{misfits?: boolean}} kind misfits spares any that fits again
 */
export function cancelBookings(acting, bookings, { misfits = false }) {
  const cancelling = new Cancelling(acting, bookings, misfits);
  const count = bookings.length;
  const dialog = ask({
    title: t('office.bookings.cancelThese', { count }),
    body: html`${count === 1 ? bookingLine(bookings[0]) : html`<p>${t('office.bookings.cancelAllHelp')}</p>`}
      ${field(t('office.bookings.reasonForCustomer'), html`<input name="reason" maxlength="200" pattern=".*\\S.*" required autocomplete="off" />`, t('office.bookings.reasonForCustomerHelp'))}`,
    confirm: t('office.bookings.confirmCancel', { count }),
    danger: true,
    submit: async ({ reason }) => {
      try {
        while (cancelling.left.length && dialog.open) {
          if (count > 1) toast(t('office.bookings.cancelling', { number: count - cancelling.left.length + 1, count }));
          await cancelling.cancelNext(reason);
        }
        report(cancelling, count);
      } finally {
        acting.changed();
      }
    },
  });
}
