// Lists of tickets for staff, kept in step with the board, and what can be done to a ticket in one.
import { ask, choiceField, reasonField } from './dialog.js';
import { serviceName } from './hall.js';
import { showHistory, ticketNotes } from './history.js';
import { t } from './language.js';
import { html, nothing, repeat } from './screen.js';
import { empty, Fetched } from './states.js';
import { actorName } from './terms.js';
import { clockOf, secondsSince } from './time.js';
import { attempt, toast } from './toast.js';

const MAX_LISTED = 50;
/** Boards can come many times a second in a rush. */
const MIN_RELOAD_MS = 700;
/** With the hall's refresh, this keeps the lists within 30 seconds of the server. */
const MAX_BEHIND_MS = 8000;

/** @typedef {{waiting: Ticket[][], missed: Ticket[], parked: Ticket[]}} Lists waiting has one list for each line */

export class Roll {
  reloadPlanned = false;
  /** What the board said of these lines when the lists were last asked for. */
  loaded = { summary: '', seq: -1, atMs: 0 };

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
      missed: missed.filter(ours).slice(0, MAX_LISTED),
      parked: parked.filter(ours),
    };
  }

  /** Those who can be called come first, however many stand ahead of them without having checked in.
   * @param {string} serviceType @returns {Promise<Ticket[]>} */
  async waitingIn(serviceType) {
    const query = { branchId: this.branchId, serviceType, status: 'WAITING', limit: MAX_LISTED };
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
    const lines = board.services.filter(ours).map((line) => [line.serviceType, line.waitingCount, line.next]);
    const summary = JSON.stringify([lines, board.recentMissed.filter(ours)]);
    const behind = (board.seq !== this.loaded.seq || this.lists.failure) && Date.now() - this.loaded.atMs > MAX_BEHIND_MS;
    if (summary === this.loaded.summary && !behind) return;
    this.loaded = { summary, seq: board.seq, atMs: Date.now() };
    this.reloadSoon();
  }

  reloadSoon() {
    if (this.reloadPlanned) return;
    this.reloadPlanned = true;
    setTimeout(() => {
      this.reloadPlanned = false;
      this.lists.reload();
    }, MIN_RELOAD_MS);
  }

  /** @param {string} action @param {Ticket} ticket @param {Fields} [more] */
  async act(action, { ticketId }, more) {
    await this.api.post(`/tickets/${action}`, { ticketId, operatorId: this.operator() || undefined, ...more });
    await this.lists.reload();
  }

  /** @param {Ticket} ticket */
  requeueButton(ticket) {
    if (!ticket.live) return nothing;
    const requeue = async () => {
      await this.act('requeue', ticket);
      toast(t(`${ticket.ticketNo} is back in line`, `${ticket.ticketNo} 已重新排队`));
    };
    return rowButton(t('Requeue', '重新排队'), ticket, () => attempt(requeue));
  }

  /** @param {Ticket} ticket */
  checkInButton(ticket) {
    return isAbsent(ticket)
      ? rowButton(t('Check in', '签到'), ticket, () => attempt(() => this.act('check-in', ticket)))
      : nothing;
  }

  /** @param {Ticket} ticket */
  cancelButton(ticket) {
    const question = {
      title: t(`Cancel ${ticket.ticketNo}?`, `取消 ${ticket.ticketNo}？`),
      body: reasonField(false),
      confirm: t('Cancel ticket', '确认取消'),
      danger: true,
      submit: (/** @type {Fields} */ fields) => this.act('cancel', ticket, fields),
    };
    return ticket.live ? rowButton(t('Cancel', '取消'), ticket, () => ask(question), 'quiet warn') : nothing;
  }

  /** @param {Ticket} ticket @param {Ticket[]} line */
  moveButton(ticket, line) {
    const others = line.filter((other) => other.ticketId !== ticket.ticketId);
    const move = () =>
      ask({
        title: t(`Move ${ticket.ticketNo}`, `调整 ${ticket.ticketNo} 的顺序`),
        body: html`${choiceField(
          t('In front of', '排到此号之前'),
          'beforeTicketId',
          others.map((other) => [other.ticketId, other.ticketNo]),
        )}${reasonField(true)}`,
        confirm: t('Move', '调整'),
        submit: (fields) => this.act('move', ticket, fields),
      });
    return others.length ? rowButton(t('Move', '调整'), ticket, move, 'quiet') : nothing;
  }

  /** @param {Ticket[]} tickets @param {(ticket: Ticket) => View} buttons @param {Board} [board] given where lines are mixed */
  rows(tickets, buttons, board) {
    if (!tickets.length) return empty(t('Nobody', '暂无'));
    /** @param {Ticket} ticket */
    const row = (ticket) => html`<li>
      <button type="button" class="ticket-link number" title=${t('History', '历史记录')} @click=${() => showHistory(this.api, ticket)}>${ticket.ticketNo}</button>
      <small class="grow">${[board && serviceName(board, ticket.serviceType), standing(ticket), ...ticketNotes(ticket)].filter(Boolean).join(' · ')}</small>
      <span class="row">${buttons(ticket)}</span>
    </li>`;
    return html`<ul class="rows">${repeat(tickets, (ticket) => ticket.ticketId, row)}</ul>`;
  }
}

/** @param {Ticket} ticket */
export const isAbsent = (ticket) => ticket.status === 'WAITING' && ticket.rules.requireCheckIn && !ticket.checkedIn;

/** @param {Ticket} ticket */
function standing(ticket) {
  const { miss } = ticket;
  if (miss)
    return `${clockOf(miss.time)} ${miss.reason === 'timeout' ? t('timed out', '超时') : t(`by ${actorName(miss)}`, `由 ${actorName(miss)} 操作`)}`;
  const minutes = Math.floor(secondsSince(ticket.takeTime) / 60);
  const waited = minutes ? t(`Waited ${minutes} min`, `已等 ${minutes} 分钟`) : t('Just now', '刚刚取号');
  return waited + (isAbsent(ticket) ? t(' · not checked in', ' · 未签到') : '');
}

/** The second half of a double click is dropped: by then another row may be under it.
 * @param {string} text @param {Ticket} ticket @param {() => unknown} press @param {string} look */
export const rowButton = (text, ticket, press, look = '') =>
  html`<button type="button" class="button small ${look}" aria-label="${text} ${ticket.ticketNo}" @click=${(/** @type {MouseEvent} */ click) => click.detail < 2 && press()}>${text}</button>`;

/** @param {number} count of a line @param {Ticket[]} listed */
export function moreInLine(count, listed) {
  const more = count - listed.length;
  return listed.length >= MAX_LISTED && more > 0 ? html`<small>${t(`and ${more} more`, `另有 ${more} 位`)}</small>` : nothing;
}
