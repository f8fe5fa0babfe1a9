// Finding tickets, ended ones too, by number, customer, name, phone, status or day.
import { asRefusal } from '../lib/api.js';
import { field } from '../lib/dialog.js';
import { MAX_BEHIND_MS } from '../lib/hall.js';
import { t } from '../lib/language.js';
import { showMoreButton } from '../lib/roll.js';
import { html, nothing, redraw, repeat, submitted } from '../lib/screen.js';
import { empty, Fetched } from '../lib/states.js';
import { statusName } from '../lib/terms.js';
import { eraseButton, visitDetails } from './found.js';
import { asksWho } from './uses.js';

const PAGE = 50;
/** A customer's id may be longer. */
const MAX_NAME_LENGTH = 100;
const STATUSES = ['WAITING', 'CALLING', 'SERVING', 'PARKED', 'MISSED', 'FINISHED', 'CANCELLED', 'EXPIRED'];

/** @typedef {{tickets: Ticket[], more: boolean}} Found */

export class Search {
  /** @type {Fetched<Found> | null} */
  found = null;
  wanted = PAGE;
  askedMs = 0;

  /** @param {import('../lib/roll.js').Roll} roll */
  constructor(roll) {
    this.roll = roll;
  }

  /** @param {Fields} query @returns {Promise<Found>} */
  async list(query) {
    const tickets = [];
    let cursor = null;
    do {
      const limit = Math.min(this.wanted - tickets.length, 1000);
      /** @type {List<Ticket>} */
      const page = await this.roll.api.get('/tickets', { ...query, branchId: this.roll.branchId, limit, cursor });
      tickets.push(...page.items);
      cursor = page.cursor;
    } while (cursor && tickets.length < this.wanted);
    return { tickets, more: Boolean(cursor) };
  }

  /**
   * One customer's id can be part of another's name. Where a branch asks for no names, staff or an app may have given some.
   * @param {string} text @param {Fields} filters @param {Branch} branch @returns {Promise<Found>}
   */
  async byCustomer(text, filters, branch) {
    const byId = await this.list({ ...filters, userId: text });
    if ((byId.tickets.length && !asksWho(branch)) || text.length > MAX_NAME_LENGTH) return byId;
    const byName = await this.list({ ...filters, q: text });
    const tickets = new Map([...byId.tickets, ...byName.tickets].map((ticket) => [ticket.ticketId, ticket]));
    return { tickets: [...tickets.values()], more: byId.more || byName.more };
  }

  /** @param {Record<string, string>} fields @param {Branch} branch */
  start({ text, status, day }, branch) {
    this.wanted = PAGE;
    this.found = new Fetched(async () => {
      this.askedMs = Date.now();
      const byNumber = await this.list({ ticketNo: text, status, day }).catch((thrown) => {
        // What cannot be a number may still be a customer's id, a name or a phone number.
        if (asRefusal(thrown).field !== 'ticketNo') throw thrown;
      });
      return byNumber && (byNumber.tickets.length || !text) ? byNumber : this.byCustomer(text, { status, day }, branch);
    });
    redraw();
  }

  follow() {
    if (Date.now() - this.askedMs > MAX_BEHIND_MS) this.found?.reload();
  }

  showMore() {
    this.wanted += PAGE;
    this.found?.reload();
  }

  /** @param {import('../lib/hall.js').Scene} scene @param {(ticket: Ticket) => View} buttons */
  view({ board, branch }, buttons) {
    const { roll } = this;
    const close = () => {
      this.found = null;
      redraw();
    };
    /** @param {Ticket} ticket */
    const result = (ticket) =>
      html`<div class="found">${roll.rows([ticket], () => [buttons(ticket), eraseButton(roll, ticket)], board, true)}${visitDetails(branch, ticket)}</div>`;
    /** @param {Found} found */
    const results = ({ tickets, more }) =>
      tickets.length
        ? html`<div class="long-list">${repeat(tickets, ({ ticketId }) => ticketId, result)}${more ? showMoreButton(() => this.showMore()) : nothing}</div>`
        : empty(t('office.noSuchTicket'));
    const statuses = html`<select name="status">
      <option value="">${t('office.any')}</option>${STATUSES.map((status) => html`<option value=${status}>${statusName(status)}</option>`)}
    </select>`;
    return html`<section class="card" role="search" aria-label=${t('office.findTickets')}>
      <form class="row search" @submit=${submitted((fields) => this.start(fields, branch))} @reset=${close}>
        ${field(asksWho(branch) ? t('office.numberNameOrPhone') : t('office.numberOrCustomerId'), html`<input name="text" type="search" maxlength="256" autocomplete="off" />`)}
        ${field(t('office.status'), statuses)}
        ${field(t('office.dayIfNotToday'), html`<input name="day" type="date" max=${board.day} />`)}
        ${this.found ? html`<button type="reset" class="button quiet">${t('page.close')}</button>` : nothing}
        <button class="button">${t('staff.find')}</button>
      </form>
      ${this.found?.view(results)}
    </section>`;
  }
}
