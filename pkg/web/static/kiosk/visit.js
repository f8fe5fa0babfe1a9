// One person's turn at the kiosk: a take or a scan, its outcome, and back to the start.
import { fromQuery, ticketIn } from '../lib/address.js';
import { asRefusal, Refusal } from '../lib/api.js';
import { t, useHallLanguage } from '../lib/language.js';
import { redraw, turnPage } from '../lib/screen.js';
import { printSlip } from '../lib/slip.js';
import { takeTicket } from '../lib/take.js';

/** The second half of a double tap must not press what has just appeared under the finger. */
const SETTLE_MS = 600;
const IDLE_MS = 20_000;

/** auto prints at once, button offers to, and off is for a kiosk without a printer. */
export const printing = fromQuery('print') || 'auto';

export class Visit {
  busy = false;
  /** @type {{ticket?: Ticket, said?: () => string, failure?: string} | null} */
  outcome = null;
  settledMs = 0;
  timer = 0;

  /** @param {import('../lib/api.js').Api} api @param {import('../lib/hall.js').Hall} hall */
  constructor(api, hall) {
    this.api = api;
    this.hall = hall;
    for (const touch of ['pointerdown', 'keydown']) addEventListener(touch, () => this.touched());
  }

  get ready() {
    return !this.busy && performance.now() >= this.settledMs;
  }

  touched() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.reset(), IDLE_MS);
  }

  reset() {
    useHallLanguage(this.hall.branch);
    this.turnTo(null);
  }

  /** @param {Visit['outcome']} outcome */
  turnTo(outcome) {
    this.outcome = outcome;
    this.settledMs = performance.now() + SETTLE_MS;
    turnPage();
  }

  /** @param {() => Promise<Visit['outcome']>} work */
  async run(work) {
    this.busy = true;
    redraw();
    try {
      this.turnTo(await work());
    } catch (thrown) {
      this.turnTo({ failure: asRefusal(thrown).message });
    } finally {
      this.busy = false;
      this.touched();
    }
  }

  /** @param {import('../lib/services.js').Choice} choice */
  async take(choice) {
    if (!this.ready) return;
    await this.run(async () => ({ ticket: await takeTicket(this.api, { branchId: this.hall.branchId, ...choice }) }));
    if (printing === 'auto') this.print();
  }

  print() {
    const ticket = this.outcome?.ticket;
    if (ticket?.ticketToken && this.hall.scene) printSlip(this.hall.scene, ticket);
  }

  /** Checking in also brings a missed ticket back. @param {string} scanned */
  scan(scanned) {
    if (this.busy) return;
    this.run(async () => {
      const slip = ticketIn(scanned);
      if (!slip) throw new Refusal(400, { message: t('That code is not a ticket.', '无法识别，请扫描号票上的二维码。') });
      /** @type {Ticket} */
      const ticket = await this.api.post('/tickets/check-in', { ticketId: slip.ticketId, ticketToken: slip.token });
      const back = ticket.status === 'WAITING' && ticket.missedCount > 0;
      return { ticket, said: () => (back ? t('You are back in line', '您已重新排队') : t('You are checked in', '签到成功')) };
    });
  }
}
