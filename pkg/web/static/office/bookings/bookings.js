// The Bookings page: it keeps the calendar and the search current.

import { bookableServices } from '../../lib/booked.js';
import { MAX_BEHIND_MS } from '../../lib/hall.js';
import { t } from '../../lib/language.js';
import { html } from '../../lib/screen.js';
import { empty } from '../../lib/states.js';
import { Calendar } from './calendar.js';
import { Finder } from './finder.js';

export class Bookings {
  /** Null while no service takes bookings. @type {Calendar | null} */
  calendar = null;
  askedMs = Date.now();

  /** @param {import('../main.js').Office} office @param {import('../../lib/hall.js').Scene} scene */
  constructor({ misfits }, { board, branch }) {
    this.misfits = misfits;
    this.revision = branch.revision;
    this.finder = new Finder(misfits.acting);
    misfits.onChange = () => {
      this.calendar?.reload();
      this.finder.found?.reload();
    };
    misfits.open();
    this.followSettings(branch, board.day);
  }

  /** @param {Branch} branch @param {string} today */
  followSettings(branch, today) {
    const { calendar } = this;
    const services = bookableServices(branch);
    if (!services.length) this.calendar = null;
    else if (!calendar) this.calendar = new Calendar(this.misfits, services[0], today);
    else if (services.some(({ serviceType }) => serviceType === calendar.service.serviceType)) calendar.reload();
    else calendar.turnTo(services[0]);
  }

  /** Blocks send no frame, so any board is a cue once the week is old. @param {Board} board @param {Branch} branch */
  onBoard(board, branch) {
    if (branch.revision === this.revision && Date.now() - this.askedMs <= MAX_BEHIND_MS) return;
    this.revision = branch.revision;
    this.askedMs = Date.now();
    this.followSettings(branch, board.day);
  }

  /** @param {import('../../lib/hall.js').Scene} scene */
  view({ board, branch }) {
    return html`${this.finder.view(board)}
      ${this.calendar?.view(bookableServices(branch), board) ?? empty(t('office.bookings.noServiceTakes'))}`;
  }
}
