import { asRefusal } from '../../lib/api.js';
import { ask } from '../../lib/dialog.js';
import { t } from '../../lib/language.js';
import { html, nothing } from '../../lib/screen.js';
import { toast } from '../../lib/toast.js';
import { bookingLine } from './cancel.js';

/** @param {import('./list.js').Acting} acting @param {Booking} booking */
export function eraseBooking({ api, changed }, booking) {
  const submit = async () => {
    try {
      await api.post('/customers/erase', { bookingId: booking.bookingId });
    } catch (thrown) {
      // An earlier press whose answer was lost, or another manager, has erased it.
      if (asRefusal(thrown).error !== 'BOOKING_NOT_FOUND') throw thrown;
    } finally {
      changed();
    }
    toast(t('office.bookings.erased'));
  };
  ask({
    title: t('office.bookings.eraseThis'),
    body: html`${bookingLine(booking)}<p>${t('office.bookings.eraseHelp')}</p>
      ${booking.status === 'BOOKED' ? html`<p class="banner">${t('office.bookings.erasingFrees')}</p>` : nothing}
      ${booking.ticketId ? html`<p class="banner">${t('office.bookings.erasingEndsVisit')}</p>` : nothing}`,
    confirm: t('reports.erase'),
    danger: true,
    submit,
  });
}
