// The bookings that no longer fit the settings or the blocks. They head the Bookings page, and any page after a save that left some.
import { MAX_BEHIND_MS } from '../../lib/hall.js';
import { t } from '../../lib/language.js';
import { html, nothing } from '../../lib/screen.js';
import { Fetched, problem } from '../../lib/states.js';
import { cancelBookings } from './cancel.js';
import { BookingList } from './list.js';

export class Misfits {
  /** Null while the list is not on the page, and so is not fetched. @type {Fetched<Booking[]> | null} */
  found = null;
  /** As last heard, which keeps Bookings in the menu of a branch that has stopped taking them. */
  count = 0;
  askedMs = 0;
  revision = 0;
  /** Says whether the list may take the focus when it next arrives. @type {(() => boolean) | null} */
  mayInterrupt = null;
  /** @type {(() => void) | null} */
  onChange = null;

  /** @param {import('../../lib/api.js').Api} api @param {number} branchId */
  constructor(api, branchId) {
    /** @type {import('./list.js').Acting} */
    this.acting = { api, branchId, changed: () => this.changed() };
    this.list = new BookingList(this.acting, { misfits: true });
  }

  async fetch() {
    const { api, branchId } = this.acting;
    const { mayInterrupt } = this;
    this.mayInterrupt = null;
    this.askedMs = Date.now();
    try {
      /** @type {Booking[]} */
      const bookings = await api.all('/bookings', { branchId, misfit: true });
      this.count = bookings.length;
      return bookings;
    } finally {
      // The list, or why there is none, is drawn before a timer fires.
      if (mayInterrupt) setTimeout(() => mayInterrupt() && document.getElementById('misfits')?.focus());
    }
  }

  open() {
    if (this.found) this.found.reload();
    else this.found = new Fetched(() => this.fetch());
  }

  /** Brings the list into sight. @param {() => boolean} mayInterrupt */
  announce(mayInterrupt = () => true) {
    this.mayInterrupt = mayInterrupt;
    this.open();
  }

  close() {
    this.found = null;
    this.onChange = null;
    this.mayInterrupt = null;
  }

  /** After a save that every booking fits. */
  forget() {
    this.count = 0;
    this.found?.reload();
  }

  changed() {
    this.found?.reload();
    this.onChange?.();
  }

  /** Blocks send no frame, so any board is a cue once the list is old. @param {number} revision */
  follow(revision) {
    if (revision !== this.revision || Date.now() - this.askedMs > MAX_BEHIND_MS) this.found?.reload();
    this.revision = revision;
  }

  /** @param {import('../../lib/hall.js').Scene} scene */
  view({ board }) {
    const { found } = this;
    const bookings = found?.value ?? [];
    if (!found || !(bookings.length || found.failure)) return nothing;
    const cancelAll = () => cancelBookings(this.acting, bookings, { misfits: true });
    return html`<section class="card stack misfits" aria-labelledby="misfits">
      <div class="row">
        <div class="grow">
          <h2 id="misfits" tabindex="-1">${t('office.bookings.misfits')} ${bookings.length ? html`<span class="tag bad">${bookings.length}</span>` : nothing}</h2>
          <p class="soft">${t('office.bookings.misfitsHelp')}</p>
        </div>
        ${bookings.length > 1 ? html`<button type="button" class="button warn" @click=${cancelAll}>${t('office.bookings.cancelAll')}</button>` : nothing}
      </div>
      ${problem(found.failure, () => found.reload())}${this.list.view(bookings, board)}
    </section>`;
  }
}
