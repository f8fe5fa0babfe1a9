// Who waits for this window, and who was missed or parked.
import { linesAt } from '../lib/hall.js';
import { t } from '../lib/language.js';
import { isAbsent, rowButton } from '../lib/roll.js';
import { html, nothing } from '../lib/screen.js';
import { estimateText, waitingText } from '../lib/terms.js';

/** @typedef {import('./post.js').Post} Post */

/** @param {Post} post @param {Ticket} ticket */
function callButton(post, ticket) {
  const allowed = ticket.live && !isAbsent(ticket) && (ticket.status !== 'WAITING' || post.may('callOutOfTurn'));
  return allowed && post.canCall
    ? rowButton(t('desk.call'), ticket, () => post.act('call-next', { ticketId: ticket.ticketId, ifStatus: ticket.status }))
    : nothing;
}

/** @param {Post} post @param {string} serviceType @param {Ticket[][]} waiting */
function lineView(post, serviceType, waiting) {
  const { roll } = post;
  const line = post.scene.board.services.find((line) => line.serviceType === serviceType);
  const tickets = waiting.find((tickets) => tickets[0]?.serviceType === serviceType) ?? [];
  if (!line) return nothing;
  /** @param {Ticket} ticket */
  const buttons = (ticket) =>
    html`${roll.checkInButton(ticket)}${callButton(post, ticket)}${post.may('move') ? roll.moveButton(ticket, tickets) : nothing}${roll.cancelButton(ticket)}`;
  return html`<section class="card">
    <div class="row spread"><h2>${line.name}</h2><span class="soft">${waitingText(line.waitingCount)} · ${estimateText(line)}</span></div>
    <div class="long-list">${roll.rows(tickets, buttons)}${roll.more(serviceType, line.waitingCount, tickets)}</div>
  </section>`;
}

/** @param {Post} post @param {Ticket} ticket */
const seatedButton = (post, ticket) =>
  post.isStand && post.timedOut.includes(ticket)
    ? rowButton(t('desk.seated'), ticket, () => post.act('finish', { ticketId: ticket.ticketId }))
    : nothing;

/** @param {Post} post */
export function listsView(post) {
  const { roll } = post;
  const severalLines = linesAt(post.scene.board, post.window).length > 1;
  const board = severalLines ? post.scene.board : undefined;
  /** @param {Ticket} ticket */
  const missedButtons = (ticket) => html`${seatedButton(post, ticket)}${callButton(post, ticket)}${roll.requeueButton(ticket)}`;
  /** @param {Ticket} ticket */
  const parkedButtons = (ticket) => html`${callButton(post, ticket)}${roll.cancelButton(ticket)}`;
  return roll.lists.view(({ waiting, missed, parked }) => {
    const lines = post.window.serviceTypes.map((type) => lineView(post, type, waiting));
    const setAside = html`${parked.length ? roll.setAside('PARKED', parked, parkedButtons, board) : nothing}${roll.setAside('MISSED', missed, missedButtons, board)}`;
    // Below several lines, they would be off the screen when someone comes back to ask.
    return severalLines ? html`${setAside}${lines}` : html`${lines}${setAside}`;
  });
}
