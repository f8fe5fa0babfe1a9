// Moving and cancelling. Each names the version that the clerk saw, so neither undoes what someone else has just done.
import { ask, field } from '../../lib/dialog.js';
import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { toast } from '../../lib/toast.js';
import { SlotChoice } from './slots.js';
import { bookingRefusal, endedText, spokenTime, summaryText, whose } from './words.js';

/** @typedef {import('./agenda.js').Agenda} Agenda */

class Change {
  /** @param {Agenda} agenda @param {Booking} booking as the dialog shows it */
  constructor(agenda, booking) {
    this.agenda = agenda;
    this.booking = booking;
  }

  /** @param {string} action @param {Fields} more @returns {Promise<Booking>} */
  async send(action, more) {
    const { bookingId, version } = this.booking;
    try {
      return await this.agenda.post(`/bookings/${action}`, { bookingId, ifVersion: version, ...more });
    } catch (thrown) {
      const refusal = bookingRefusal(thrown);
      if (refusal.error !== 'BOOKING_CHANGED') throw refusal;
      this.booking = await this.agenda.read(this.booking);
      const { status, startTime } = this.booking;
      refusal.message = endedText(status) || t('desk.booking.movedMeanwhile', { when: spokenTime(startTime) });
      throw refusal;
    }
  }

  summary() {
    return html`<p>${summaryText(this.agenda.scene.branch, this.booking)}</p>`;
  }
}

/** @param {Agenda} agenda @param {Booking} booking */
export function askToMove(agenda, booking) {
  const change = new Change(agenda, booking);
  const choice = new SlotChoice(agenda, booking.serviceType, booking.day, () => change.booking.startTime);
  const who = whose(booking);
  const dialog = ask({
    title: t('desk.booking.moveWhose', { who }),
    body: () => html`${change.summary()}${choice.view()}`,
    confirm: t('desk.booking.move'),
    submit: async (fields) => {
      const { startTime } = await choice.place(fields, (placing) => change.send('reschedule', placing));
      toast(t('desk.booking.moved', { who, when: spokenTime(startTime) }));
    },
  });
  choice.showIn(dialog);
}

/** @param {Agenda} agenda @param {Booking} booking */
export function askToCancel(agenda, booking) {
  const change = new Change(agenda, booking);
  const who = whose(booking);
  const input = html`<input name="reason" maxlength="200" autocomplete="off" />`;
  ask({
    title: t('desk.booking.cancelWhose', { who }),
    body: () => html`${change.summary()}${field(t('staff.reasonOptional'), input, t('desk.booking.reasonHelp'))}`,
    confirm: t('desk.booking.cancel'),
    danger: true,
    submit: async ({ reason }) => {
      const { cancelReason = '' } = await change.send('cancel', { reason });
      if (reason && reason !== cancelReason) toast(t('desk.booking.cancelledAlready', { who }), 'bad');
      else toast(t('desk.booking.cancelled', { who }));
    },
  });
}
