// One person's turn at the kiosk: a take or a scan, its outcome, and back to the start. Nothing of it reaches the next person.
import { fromQuery } from '../lib/address.js';
import { asRefusal } from '../lib/api.js';
import { t, useHallLanguage } from '../lib/language.js';
import { redraw, turnPage } from '../lib/screen.js';
import { clearSlip, printSlip } from '../lib/slip.js';
import { ticketNow } from '../lib/take.js';
import { toast } from '../lib/toast.js';
import { checkingIn, scanning, taking } from './errands.js';

/** The second half of a double tap must not press what has just appeared under the finger. */
const SETTLE_MS = 600;
const IDLE_MS = 20_000;

/** auto prints at once, button offers to, and off is for a kiosk without a printer. */
export const printing = fromQuery('print') || 'auto';

/** @typedef {import('./errands.js').Errand} Errand */

export class Visit {
  /** Counts the visitors, so that each gets a page with nothing typed or scrolled. */
  turn = 0;
  busy = false;
  /** @type {Errand | null} */
  errand = null;
  /** @type {import('./errands.js').Result | null} */
  result = null;
  /** @type {import('../lib/api.js').Refusal | null} */
  failure = null;
  /** The ticket that this visitor took. Only its code is shown and printed. */
  takenId = 0;
  printed = false;
  settledMs = 0;
  timer = 0;

  /** @param {import('../lib/api.js').Api} api @param {import('../lib/hall.js').Hall} hall */
  constructor(api, hall) {
    this.api = api;
    this.hall = hall;
    this.branchId = Number(hall.branchId);
    for (const touch of ['pointerdown', 'keydown']) addEventListener(touch, () => this.touched());
  }

  get ready() {
    return !this.busy && performance.now() >= this.settledMs;
  }

  /** The ticket with its token, while its slip is of use. */
  get slip() {
    const { result } = this;
    return result?.ticket.live && result.ticket.ticketId === this.takenId
      ? { ...result.ticket, ticketToken: result.token }
      : null;
  }

  /** Someone who waits for the server is not idle. */
  touched() {
    clearTimeout(this.timer);
    if (!this.busy) this.timer = setTimeout(() => this.reset(), IDLE_MS);
  }

  settle() {
    this.settledMs = performance.now() + SETTLE_MS;
  }

  forget() {
    this.turn++;
    this.errand = this.result = this.failure = null;
    this.takenId = 0;
    this.printed = false;
    clearSlip();
  }

  reset() {
    useHallLanguage(this.hall.branch);
    this.forget();
    this.settle();
    turnPage();
  }

  /** @param {Errand} errand */
  async run(errand) {
    this.errand = errand;
    this.busy = true;
    this.touched();
    redraw();
    try {
      this.result = await errand.run();
      this.failure = null;
      if (errand.choice) this.takenId = this.result.ticket.ticketId;
    } catch (thrown) {
      this.failure = asRefusal(thrown);
      // The board that offered this line may be out of date.
      if (errand.choice && !this.failure.unsettled) this.hall.refresh();
    } finally {
      this.busy = false;
      this.touched();
      this.settle();
      turnPage();
    }
    if (errand.choice && printing === 'auto') this.print();
  }

  /** @param {import('../lib/services.js').Choice} choice */
  take(choice) {
    if (this.ready) this.run(taking(this.api, this.branchId, choice));
  }

  /** @param {string} scanned */
  scan(scanned) {
    if (this.busy) return toast(t('kiosk.busy'), 'bad');
    this.forget();
    this.run(scanning(this.api, this.branchId, scanned));
  }

  tryAgain() {
    if (this.errand) this.run(this.errand);
  }

  rejoin() {
    const { result } = this;
    if (result) this.run(checkingIn(this.api, this.branchId, { ticketId: result.ticket.ticketId, token: result.token }));
  }

  print() {
    if (!this.slip || !this.hall.scene) return;
    printSlip(this.hall.scene, this.slip, !this.result?.unsure);
    this.printed = true;
    this.settle();
    redraw();
  }

  /** In a quiet hall a ticket is called while it is still on the screen. @param {Board} board */
  async keepUpWith(board) {
    const { result } = this;
    if (!result) return;
    const { ticketId, ticketNo, status } = result.ticket;
    const atWindow = board.windows.flatMap(({ tickets = [] }) => tickets).find((held) => held.ticketNo === ticketNo);
    const agrees = atWindow ? atWindow.status === status : status !== 'CALLING' && status !== 'SERVING';
    if (agrees && !result.unsure) return;
    try {
      const ticket = await ticketNow({ ticketId, token: result.token });
      if (ticket.version >= result.ticket.version) Object.assign(result, { ticket, unsure: false });
    } catch (thrown) {
      asRefusal(thrown);
      result.unsure = true;
    }
    redraw();
  }
}
