// What can be done to a booking, from its row or from its dialog.
import { t } from '../../lib/language.js';
import { html, nothing } from '../../lib/screen.js';
import { serviceIn } from '../../lib/visit-words.js';
import { askToCancel, askToMove } from './change.js';
import { checkIn } from './check-in.js';
import { whose } from './words.js';

/** @typedef {import('./agenda.js').Agenda} Agenda */

/** @param {Agenda} agenda @param {Booking} booking @param {() => void} close closes the dialog that they are in */
export function bookingButtons(agenda, booking, close = () => {}) {
  const { holderMay, status, serviceType } = booking;
  /** @param {string} text @param {(agenda: Agenda, booking: Booking) => unknown} run @param {string} look */
  const button = (text, run, look = '') => {
    /** The second half of a double click is dropped: by then another row may be under it. @param {MouseEvent} click */
    const press = (click) => {
      if (click.detail > 1 || agenda.checkingIn) return;
      close();
      run(agenda, booking);
    };
    return html`<button type="button" class="button small ${look}" aria-label="${text} ${whose(booking)}" aria-disabled=${agenda.checkingIn} @click=${press}>${text}</button>`;
  };
  const arrived = status === 'ARRIVED';
  const movable = holderMay.includes('reschedule') && serviceIn(agenda.scene.branch, serviceType)?.booking;
  return html`${arrived || holderMay.includes('check-in') ? button(arrived ? t('desk.booking.showNumber') : t('staff.checkIn'), checkIn) : nothing}
    ${movable ? button(t('desk.booking.move'), askToMove, 'quiet') : nothing}
    ${holderMay.includes('cancel') ? button(t('staff.cancel'), askToCancel, 'quiet warn') : nothing}`;
}
