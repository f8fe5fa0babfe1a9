// One person's turn at the kiosk: a take, a scan or a typed code, its outcome, and back to the start. Nothing of it reaches the next person.
import { fromQuery } from '../lib/address.js';
import { asRefusal } from '../lib/api.js';
import { takesBookings } from '../lib/booked.js';
import { t, useHallLanguage } from '../lib/language.js';
import { askedFor, givenDetails, lackingDetails, refusedDetail } from '../lib/person.js';
import { redraw, turnPage } from '../lib/screen.js';
import { serviceFor } from '../lib/services.js';
import { clearSlip, printSlip } from '../lib/slip.js';
import { ticketNow } from '../lib/take.js';
import { toast } from '../lib/toast.js';
import { arriving, checkingIn, mayBeCode, scanning, taking } from './errands.js';

/** The second half of a double tap must not press what has just appeared under the finger. */
const SETTLE_MS = 600;
const IDLE_MS = 20_000;

/** auto prints at once, button offers to, and off is for a kiosk without a printer. */
export const printing = fromQuery('print') || 'auto';

/** @typedef {import('./errands.js').Errand} Errand */
/** @typedef {import('../lib/services.js').Choice} Choice */
/** @typedef {import('../lib/person.js').Person} Person */
/** @typedef {{choice: Choice, person: Person, faults: Person}} Asking person is what was last sent */

export class Visit {
  /** Counts the visitors, so that each gets a page with nothing typed or scrolled. */
  turn = 0;
  busy = false;
  /** Set from a choice that needs a name or a phone number until its take is settled. @type {Asking | null} */
  asking = null;
  /** Set while a booking's code is asked for. @type {{code: string, fault: string} | null} */
  typing = null;
  /** @type {Errand | null} */
  errand = null;
  /** @type {import('./errands.js').Result | null} */
  result = null;
  /** @type {import('../lib/api.js').Refusal | null} */
  failure = null;
  /** The ticket that this visitor took, or got for a booking. Only its code is shown and printed. */
  takenId = 0;
  printed = false;
  settledMs = 0;
  timer = 0;

  /** @param {import('../lib/api.js').Api} api @param {import('../lib/hall.js').Hall} hall */
  constructor(api, hall) {
    this.api = api;
    this.hall = hall;
    this.branchId = Number(hall.branchId);
    // A touch keyboard may send no keys, only their effect.
    for (const touch of ['pointerdown', 'keydown', 'input']) addEventListener(touch, () => this.touched());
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
    this.asking = this.typing = this.errand = this.result = this.failure = null;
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
      this.asking = this.typing = this.errand = this.failure = null;
      if (errand.issues) this.takenId = this.result.ticket.ticketId;
    } catch (thrown) {
      const refusal = asRefusal(thrown);
      if (errand.choice && !refusal.unsettled) await this.takeRefused(errand.choice, refusal);
      else if (this.typing && refusal.error === 'BOOKING_NOT_FOUND') this.codeRefused(this.typing.code, refusal.message);
      else this.failure = refusal;
    } finally {
      this.busy = false;
      this.touched();
      this.settle();
      this.turnStep();
    }
    if (errand.issues && printing === 'auto') this.print();
  }

  /** A refused name or phone number can be put right. Any other refusal ends the take. @param {Choice} choice @param {import('../lib/api.js').Refusal} refusal */
  async takeRefused(choice, refusal) {
    const person = this.asking?.person ?? {};
    const faults = refusedDetail(refusal, person);
    // The board that offered this line may be out of date, and so may the rules that say what to ask.
    const refreshed = this.hall.refresh();
    if (faults && !this.asked(choice).some(({ detail }) => faults[detail])) await refreshed;
    this.errand = null;
    this.asking = faults && { choice, person, faults };
    this.failure = faults ? null : refusal;
  }

  /** The focus in a field is what brings up a touch keyboard. */
  turnStep() {
    turnPage();
    const field = () => document.querySelector('.details [aria-invalid="true"]') ?? document.querySelector('.details input');
    queueMicrotask(() => /** @type {HTMLElement | null} */ (field())?.focus());
  }

  /** @param {Choice} choice */
  asked(choice) {
    const { branch } = this.hall;
    return branch ? askedFor(branch, serviceFor(branch, choice)) : [];
  }

  /** @param {Choice} choice */
  choose(choice) {
    if (!this.ready) return;
    if (!this.asked(choice).length) return this.run(taking(this.api, this.branchId, choice, {}));
    this.asking = { choice, person: {}, faults: {} };
    this.touched();
    this.settle();
    this.turnStep();
  }

  /** @param {Person} typed */
  answer(typed) {
    const { asking } = this;
    if (!asking) return;
    const asked = this.asked(asking.choice);
    asking.person = givenDetails(asked, typed);
    asking.faults = lackingDetails(asked, asking.person);
    if (Object.keys(asking.faults).length) this.turnStep();
    else this.run(taking(this.api, this.branchId, asking.choice, asking.person));
  }

  /** @param {import('../lib/person.js').Detail} detail */
  mended(detail) {
    delete this.asking?.faults[detail];
    redraw();
  }

  askForCode() {
    if (!this.ready) return;
    this.typing = { code: '', fault: '' };
    this.touched();
    this.settle();
    this.turnStep();
  }

  /** @param {string} code */
  enterCode(code) {
    this.typing = { code, fault: '' };
    if (mayBeCode(code)) return this.run(arriving(this.api, this.branchId, code, t('kiosk.unknownCode')));
    this.codeRefused(code, t('kiosk.codeHasEight'));
    this.turnStep();
  }

  /** A mistyped code can be put right. @param {string} code @param {string} fault */
  codeRefused(code, fault) {
    this.typing = { code, fault };
    this.errand = this.failure = null;
  }

  mendedCode() {
    if (this.typing) this.typing.fault = '';
    redraw();
  }

  /** @param {string} scanned */
  scan(scanned) {
    if (this.busy) return toast(t('kiosk.busy'), 'bad');
    this.forget();
    this.run(scanning(this.api, this.branchId, scanned, takesBookings(this.hall.branch)));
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
    const { ticketId, ticketNo, status, serviceType } = result.ticket;
    const atWindow = board.windows.flatMap(({ tickets = [] }) => tickets).find((held) => held.ticketNo === ticketNo);
    const agrees = atWindow
      ? atWindow.status === status && atWindow.serviceType === serviceType
      : status !== 'CALLING' && status !== 'SERVING';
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
