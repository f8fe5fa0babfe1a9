// Finding a booking whose day is not known, as when its customer asks to be erased.
import { MAX_DAYS_AHEAD } from '../../lib/booked.js';
import { field } from '../../lib/dialog.js';
import { t } from '../../lib/language.js';
import { html, nothing, redraw, submitted } from '../../lib/screen.js';
import { empty, Fetched } from '../../lib/states.js';
import { addDays } from '../../lib/time.js';
import { BookingList } from './list.js';

export class Finder {
  /** @type {Fetched<Booking[]> | null} */
  found = null;

  /** @param {import('./list.js').Acting} acting */
  constructor(acting) {
    this.acting = acting;
    this.list = new BookingList(acting);
  }

  /** Those to come are listed first, and then the past, latest first. @param {string} q @param {string} today */
  start(q, today) {
    const { api, branchId } = this.acting;
    /** @param {number} first @param {number} last @returns {Promise<Booking[]>} */
    const between = (first, last) => api.all('/bookings', { branchId, q, from: addDays(today, first), to: addDays(today, last) });
    this.found = new Fetched(async () => {
      const [toCome, past] = await Promise.all([between(0, MAX_DAYS_AHEAD), between(-MAX_DAYS_AHEAD, -1)]);
      return [...toCome, ...past.reverse()];
    });
    redraw();
  }

  /** @param {Board} board */
  view(board) {
    const close = () => {
      this.found = null;
      redraw();
    };
    return html`<section class="card" role="search" aria-label=${t('office.bookings.find')}>
      <form class="row search" @submit=${submitted(({ text }) => text && this.start(text, board.day))} @reset=${close}>
        ${field(t('office.bookings.codeNameOrPhone'), html`<input name="text" type="search" maxlength="100" required autocomplete="off" />`)}
        ${this.found ? html`<button type="reset" class="button quiet">${t('page.close')}</button>` : nothing}
        <button class="button">${t('staff.find')}</button>
      </form>
      ${this.found?.view((bookings) => (bookings.length ? this.list.view(bookings, board) : empty(t('office.bookings.none'))))}
    </section>`;
  }
}
