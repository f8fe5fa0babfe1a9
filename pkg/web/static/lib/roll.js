// Lists of tickets for staff, kept in step with the board, and what can be done to a ticket in one.
import { startAfresh } from './api.js';
import { ask, choiceField, reasonField } from './dialog.js';
import { MAX_BEHIND_MS, serviceName } from './hall.js';
import { showHistory, ticketNotes, ticketTag } from './history.js';
import { t } from './language.js';
import { html, nothing, repeat } from './screen.js';
import { empty, Fetched } from './states.js';
import { actorName, statusName } from './terms.js';
import { secondsSince, shortly, whenText } from './time.js';
import { attempt, toast } from './toast.js';
import { bindingText, holdText, personView } from './visit-words.js';

/** A line shows this many, and this many more at each request, up to the most that the server lists at once. */
const PAGE = 50;
const MAX_LISTED = 1000;

/** @typedef {{waiting: Ticket[][], missed: Ticket[], parked: Ticket[], allAside: Ticket[]}} Lists
 * waiting has one list for each line, parked includes the held, and allAside has the missed and the parked of every line */

export class Roll {
  reloadSoon = shortly(() => this.lists.reload());
  /** What the board said of these lines when the lists were last asked for. */
  loaded = { summary: '', seq: -1, atMs: 0 };

  /** How many are shown of the lines that someone has asked more of. @type {Map<string, number>} */
  lengths = new Map();
  /** Prints a slip again, where the screen has a printer. @type {((ticket: Ticket) => void) | undefined} */
  print;
  /** What else a screen can do to a ticket whose history is open. @type {import('./history.js').Extras['actions']} */
  actions;
  onChange = () => {};

  /** @param {import('./api.js').Api} api @param {number} branchId @param {() => string[]} lines @param {() => string} operator */
  constructor(api, branchId, lines, operator = () => '') {
    this.api = api;
    this.branchId = branchId;
    this.lines = lines;
    this.operator = operator;
    this.lists = new Fetched(() => this.fetch());
  }

  /** @returns {Promise<Lists>} */
  async fetch() {
    const { api, branchId } = this;
    const lines = this.lines();
    /** @param {string} status @returns {Promise<Ticket[]>} */
    const setAside = (status) => api.all('/tickets', { branchId, status });
    const [missed, parked, waiting] = await Promise.all([
      setAside('MISSED'),
      setAside('PARKED'),
      Promise.all(lines.map((serviceType) => this.waitingIn(serviceType))),
    ]);
    /** @param {Ticket} ticket */
    const ours = (ticket) => lines.includes(ticket.serviceType);
    missed.sort((a, b) => (b.miss?.time ?? '').localeCompare(a.miss?.time ?? ''));
    return {
      waiting,
      missed: missed.filter(ours),
      parked: parked.filter(ours),
      allAside: [...parked, ...missed],
    };
  }

  /** @param {string} list a line's service, or a status */
  lengthOf(list) {
    return this.lengths.get(list) ?? PAGE;
  }

  /** Those who can be called come first, however many stand ahead of them without having checked in.
   * @param {string} serviceType @returns {Promise<Ticket[]>} */
  async waitingIn(serviceType) {
    const query = { branchId: this.branchId, serviceType, status: 'WAITING', limit: this.lengthOf(serviceType) };
    /** @type {List<Ticket>} */
    const front = await this.api.get('/tickets', query);
    const absent = front.items.filter(isAbsent);
    /** @type {List<Ticket>} */
    const { items } = absent.length && front.cursor ? await this.api.get('/tickets', { ...query, callable: true }) : front;
    const callable = items.filter((ticket) => !isAbsent(ticket));
    // One who checked in between the two requests is in both.
    return [...callable, ...absent.filter(({ ticketId }) => !callable.some((ticket) => ticket.ticketId === ticketId))];
  }

  /** Every desk hears every board, so most must cost no request. A change that no board shows waits for the hall's refresh. @param {Board} board */
  follow(board) {
    /** @param {{serviceType: string}} item */
    const ours = (item) => this.lines().includes(item.serviceType);
    const lines = board.services.filter(ours).map((line) => [line.serviceType, line.waitingCount, line.boundCount, line.next]);
    const bound = board.windows.filter((window) => window.serviceTypes.some((serviceType) => ours({ serviceType })));
    const summary = JSON.stringify([lines, bound.map((window) => window.next), board.recentMissed.filter(ours)]);
    const behind = (board.seq !== this.loaded.seq || this.lists.failure) && Date.now() - this.loaded.atMs > MAX_BEHIND_MS;
    const called = new Set(board.windows.flatMap((window) => window.tickets ?? []).map((ticket) => ticket.ticketId));
    const calledBack = this.lists.value?.parked.some((ticket) => called.has(ticket.ticketId));
    if (summary === this.loaded.summary && !behind && !calledBack) return;
    this.loaded = { summary, seq: board.seq, atMs: Date.now() };
    this.reloadSoon();
  }

  /** @param {string} action @param {Ticket} ticket @param {Fields} [more] */
  async act(action, { ticketId, status }, more) {
    // A row may be out of date. Naming its status keeps it from touching someone who has been called meanwhile.
    const ifStatus = action === 'move' ? undefined : status;
    try {
      await this.api.post(`/tickets/${action}`, { ticketId, ifStatus, operatorId: this.operator() || undefined, ...more });
    } finally {
      this.onChange();
      await this.lists.reload();
    }
  }

  /** @param {{ticketId: number}} ticket */
  showHistory(ticket) {
    return showHistory(this.api, ticket, { print: this.print, actions: this.actions });
  }

  /** @param {Ticket} ticket */
  requeueButton(ticket) {
    if (!ticket.live || ticket.status !== 'MISSED') return nothing;
    const requeue = async () => {
      // An old answer might be about an earlier miss. The row's status keeps a repeat from doing harm.
      startAfresh();
      await this.act('requeue', ticket);
      toast(t('staff.isBackInLine', { ticketNo: ticket.ticketNo }));
    };
    return rowButton(t('staff.requeue'), ticket, () => attempt(requeue));
  }

  /** @param {Ticket} ticket */
  checkInButton(ticket) {
    return isAbsent(ticket) ? rowButton(t('staff.checkIn'), ticket, () => attempt(() => this.act('check-in', ticket))) : nothing;
  }

  /** @param {Ticket} ticket */
  cancelButton(ticket) {
    const question = {
      title: t('staff.cancelTicketNo', { ticketNo: ticket.ticketNo }),
      body: reasonField(false),
      confirm: t('staff.cancelTicket'),
      danger: true,
      submit: (/** @type {Fields} */ fields) => this.act('cancel', ticket, fields),
    };
    return ticket.live ? rowButton(t('staff.cancel'), ticket, () => ask(question), 'quiet warn') : nothing;
  }

  /** @param {Ticket} ticket @param {Ticket[]} line */
  moveButton(ticket, line) {
    const others = line.filter((other) => other.ticketId !== ticket.ticketId && inOneLine(other, ticket));
    const move = () =>
      ask({
        title: t('staff.moveTicketNo', { ticketNo: ticket.ticketNo }),
        body: html`${choiceField(
          t('staff.inFrontOf'),
          'beforeTicketId',
          others.map((other) => [other.ticketId, other.ticketNo]),
        )}${reasonField(true)}`,
        confirm: t('staff.move'),
        submit: (fields) => this.act('move', ticket, fields),
      });
    return others.length ? rowButton(t('staff.move'), ticket, move, 'quiet') : nothing;
  }

  /** @param {Ticket[]} tickets @param {(ticket: Ticket) => View} buttons @param {Board} [board] given where lines are mixed
   * @param {boolean} [tagged] where statuses are mixed */
  rows(tickets, buttons, board, tagged) {
    if (!tickets.length) return empty(t('staff.nobody'));
    /** @param {Ticket} ticket */
    const row = (ticket) => html`<li>
      <button type="button" class="ticket-link number" title=${t('staff.history')} @click=${() => this.showHistory(ticket)}>${ticket.ticketNo}</button>
      ${tagged ? ticketTag(ticket) : nothing}
      ${aboutTicket(ticket, [board && serviceName(board, ticket.serviceType), standing(ticket), bindingText(ticket), ...ticketNotes(ticket)])}
      <span class="row">${buttons(ticket)}</span>
    </li>`;
    return html`<ul class="rows">${repeat(tickets, (ticket) => ticket.ticketId, row)}</ul>`;
  }

  /** The missed, the parked, or the HELD among those. @param {string} status @param {Ticket[]} tickets @param {(ticket: Ticket) => View} buttons @param {Board} [board] */
  setAside(status, tickets, buttons, board) {
    const shown = tickets.slice(0, this.lengthOf(status));
    return html`<section class="card"><h2>${status === 'HELD' ? t('staff.held') : statusName(status)}</h2>
      <div class="long-list">${this.rows(shown, buttons, board)}${this.more(status, tickets.length, shown)}</div>
    </section>`;
  }

  /** @param {string} list a line's service, or a status @param {number} count of all in it @param {Ticket[]} shown */
  more(list, count, shown) {
    const [length, rest] = [this.lengthOf(list), count - shown.length];
    if (shown.length < length || rest <= 0) return nothing;
    const lengthen = () => {
      this.lengths.set(list, length + PAGE);
      this.lists.reload();
    };
    return html`<p class="row"><small class="grow">${t('staff.andMore', { rest })}</small>${length < MAX_LISTED ? showMoreButton(lengthen) : nothing}</p>`;
  }
}

/** @param {Ticket} ticket */
export const isAbsent = (ticket) => ticket.status === 'WAITING' && ticket.rules.requireCheckIn && !ticket.checkedIn;

/** A window has a line of those who come back to it, and one of those sent to it. @param {Ticket} a @param {Ticket} b */
const inOneLine = (a, b) => a.toWindowId === b.toWindowId && a.returning === b.returning;

/** @param {Ticket} ticket @param {unknown[]} facts */
function aboutTicket(ticket, facts) {
  const text = facts.filter(Boolean).join(' · ');
  if (!ticket.name && !ticket.phone) return html`<small class="grow">${text}</small>`;
  return html`<div class="grow about-person"><p>${personView(ticket)}</p><small>${text}</small></div>`;
}

/** What a party or a named guest was told at the take, which says nothing of later stages. @param {Ticket} ticket */
function quoteText({ quotedWait, stageTime, partySize, name, phone }) {
  if (!quotedWait || stageTime || !(partySize || name || phone)) return '';
  const { minMinutes: min, maxMinutes: max } = quotedWait;
  return ` · ${min ? t('staff.quoted', { min, max }) : t('staff.quotedUnder', { max: Math.max(max, 1) })}`;
}

/** @param {Ticket} ticket */
function standing(ticket) {
  const { miss, hold } = ticket;
  if (hold) return holdText(hold);
  if (miss)
    return `${whenText(miss.time)} ${miss.reason === 'timeout' ? t('staff.timedOut') : t('staff.byWho', { who: actorName(miss) })}`;
  if (ticket.status !== 'WAITING' && ticket.status !== 'PARKED') return t('hall.takenAt', { when: whenText(ticket.takeTime) });
  const minutes = Math.floor(secondsSince(ticket.stageTime ?? ticket.takeTime) / 60);
  const justNow = ticket.stageTime ? t('staff.justJoined') : t('staff.justNow');
  const waited = minutes ? t('staff.waitedMin', { minutes }) : justNow;
  return waited + quoteText(ticket) + (isAbsent(ticket) ? t('staff.notCheckedIn') : '');
}

/** The second half of a double click is dropped: by then another row may be under it.
 * @param {string} text @param {Ticket} ticket @param {() => unknown} press @param {string} look */
export const rowButton = (text, ticket, press, look = '') =>
  html`<button type="button" class="button small ${look}" aria-label="${text} ${ticket.ticketNo}" @click=${(/** @type {MouseEvent} */ click) => click.detail < 2 && press()}>${text}</button>`;

/** @param {() => void} press */
export const showMoreButton = (press) =>
  html`<button type="button" class="button small" @click=${press}>${t('staff.showMore')}</button>`;
