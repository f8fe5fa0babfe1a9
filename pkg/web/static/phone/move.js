// Moving a booking to another slot. It keeps its own until the new one is had.
import { asRefusal } from '../lib/api.js';
import { dayAndTimeText } from '../lib/booked.js';
import { icon } from '../lib/icons.js';
import { t } from '../lib/language.js';
import { html, turnPage } from '../lib/screen.js';
import { problem } from '../lib/states.js';
import { askHolder } from './question.js';
import { FreeSlots, slotChoice, slotIsGone } from './slots.js';

export class Moving {
  day = '';
  slotGone = false;

  /** @param {import('./follow-booking.js').FollowedBooking} followed @param {Board} board @param {Service} service @param {() => void} leave */
  constructor(followed, board, service, leave) {
    this.followed = followed;
    this.slots = new FreeSlots(board, service);
    this.leave = leave;
  }

  /** @param {string} day */
  showDay(day) {
    this.day = day;
    this.slotGone = false;
    turnPage();
  }

  /** @param {Booking} seen @param {string} startTime */
  confirm(seen, startTime) {
    askHolder({
      title: t('phone.moveAsk'),
      body: html`<p><strong>${dayAndTimeText(startTime)}</strong></p><p>${t('phone.moveHelp', { when: dayAndTimeText(seen.startTime) })}</p>`,
      confirm: t('phone.moveIt'),
      submit: () => this.send(seen, startTime),
    });
  }

  /** @param {Booking} seen @param {string} startTime */
  async send(seen, startTime) {
    try {
      await this.followed.move(seen, startTime);
      this.leave();
    } catch (thrown) {
      if (!slotIsGone(asRefusal(thrown))) throw thrown;
      this.slotGone = true;
      await this.slots.times.reload();
      scrollTo(0, 0);
    }
  }

  /** @param {Booking} booking */
  view(booking) {
    const back = () => (this.day ? this.showDay('') : this.leave());
    return html`<button type="button" class="button quiet back" @click=${back}>${icon('back')}${t('page.back')}</button>
      <div><h1>${t('phone.moveAppointment')}</h1><p class="soft">${t('phone.bookedNow', { when: dayAndTimeText(booking.startTime) })}</p></div>
      ${problem(this.slotGone ? t('phone.slotGone') : '')}
      ${slotChoice(this.slots, this.day, (day, startTime) => (startTime ? this.confirm(booking, startTime) : this.showDay(day)), booking.startTime)}`;
  }
}
