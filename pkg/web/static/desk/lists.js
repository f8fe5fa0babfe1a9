// Who waits for this window, who is to come back to it, and who was missed, parked or held.
import { linesAt } from '../lib/hall.js';
import { t } from '../lib/language.js';
import { isAbsent, rowButton } from '../lib/roll.js';
import { html, nothing } from '../lib/screen.js';
import { estimateText, waitingText } from '../lib/terms.js';
import { finishLate } from './ending.js';
import { releaseButton } from './holds.js';
import { textButton } from './texting.js';

/** @typedef {import('./post.js').Post} Post */

/** @param {Post} post @param {Ticket} ticket */
const isForAnother = ({ window }, { toWindowId }) => Boolean(toWindowId) && toWindowId !== window.windowId;

/** @param {Post} post @param {Ticket} ticket */
const isOfOurLines = ({ window }, { serviceType }) => window.serviceTypes.includes(serviceType);

/** @param {Post} post @param {Ticket} ticket */
function callButton(post, ticket) {
  const outOfTurn = ticket.status === 'WAITING' || (ticket.hold && !ticket.toWindowId);
  const allowed = ticket.live && !isAbsent(ticket) && (!outOfTurn || post.may('callOutOfTurn'));
  return allowed && post.canCall && isOfOurLines(post, ticket) && !isForAnother(post, ticket)
    ? rowButton(t('desk.call'), ticket, () => post.act('call-next', { ticketId: ticket.ticketId, ifStatus: ticket.status }))
    : nothing;
}

/** A host texts all evening; a clerk finds the same under the ticket's number. @param {Post} post @param {Ticket} ticket */
const hostsTextButton = (post, ticket) => (post.isStand ? textButton(post, ticket) : nothing);

/** @param {Post} post @param {Ticket[]} line @returns {(ticket: Ticket) => View} */
function waitingButtons(post, line) {
  const { roll } = post;
  return (ticket) =>
    html`${roll.checkInButton(ticket)}${hostsTextButton(post, ticket)}${callButton(post, ticket)}${post.may('move') ? roll.moveButton(ticket, line) : nothing}${roll.cancelButton(ticket)}`;
}

/** @param {Post} post @param {string} serviceType @param {Ticket[][]} waiting */
function lineView(post, serviceType, waiting) {
  const { roll } = post;
  const line = post.scene.board.services.find((line) => line.serviceType === serviceType);
  const tickets = waiting.find((tickets) => tickets[0]?.serviceType === serviceType) ?? [];
  if (!line) return nothing;
  const shared = tickets.filter((ticket) => !ticket.toWindowId && !ticket.early);
  const early = tickets.filter((ticket) => !ticket.toWindowId && ticket.early);
  const others = tickets.filter((ticket) => isForAnother(post, ticket));
  return html`<section class="card">
    <div class="row spread"><h2>${line.name}</h2><span class="soft">${waitingText(line.waitingCount - (line.boundCount ?? 0))} · ${estimateText(line)}</span></div>
    <div class="long-list">
      ${shared.length || !(others.length + early.length) ? roll.rows(shared, waitingButtons(post, shared)) : nothing}
      ${early.length ? html`<h3>${t('desk.booking.hereEarly')}</h3>${roll.rows(early, waitingButtons(post, []))}` : nothing}
      ${others.length ? html`<h3>${t('desk.forOtherWindows')}</h3>${roll.rows(others, (ticket) => roll.cancelButton(ticket))}` : nothing}
      ${roll.more(serviceType, line.waitingCount, tickets)}
    </div>
  </section>`;
}

/** @param {Post} post @param {Ticket[][]} waiting @param {Board} [board] */
function ownLineView(post, waiting, board) {
  const { roll, window } = post;
  const own = waiting.flat().filter((ticket) => ticket.toWindowId === window.windowId);
  const away = post.away.tickets.filter(({ ticketId }) => !own.some((ticket) => ticket.ticketId === ticketId));
  if (!own.length && !away.length && !window.waitingCount) return nothing;
  return html`<section class="card own-line">
    <div class="row spread"><h2>${t('desk.forThisWindow')}</h2><span class="soft">${waitingText(window.waitingCount ?? 0)}</span></div>
    <div class="long-list">
      ${own.length ? roll.rows(own, waitingButtons(post, own), board) : nothing}
      ${away.length ? html`<h3>${t('desk.comingBackLater')}</h3>${roll.rows(away, () => nothing, post.scene.board, true)}` : nothing}
    </div>
  </section>`;
}

/** Those held for this window's lines, and those that its lines sent on: it is the lab that knows when a result is in.
 * @param {Post} post @param {Ticket[]} aside */
function heldView(post, aside) {
  const { roll, window } = post;
  /** @param {Ticket} ticket */
  const cameFromHere = ({ route, stage = 1 }) =>
    route?.some((stop) => stop.stage === stage - 1 && window.serviceTypes.includes(stop.serviceType));
  const held = aside.filter((ticket) => ticket.hold && (isOfOurLines(post, ticket) || cameFromHere(ticket)));
  /** @param {Ticket} ticket */
  const buttons = (ticket) => html`${releaseButton(post, ticket)}${callButton(post, ticket)}${roll.cancelButton(ticket)}`;
  return held.length ? roll.setAside('HELD', held, buttons, post.scene.board) : nothing;
}

/** @param {Post} post @param {Ticket} ticket */
const seatedButton = (post, ticket) =>
  post.isStand && post.timedOut.includes(ticket) ? rowButton(t('desk.seated'), ticket, () => finishLate(post, ticket)) : nothing;

/** @param {Post} post */
export function listsView(post) {
  const { roll } = post;
  const severalLines = linesAt(post.scene.board, post.window).length > 1;
  const board = severalLines ? post.scene.board : undefined;
  /** @param {Ticket} ticket */
  const missedButtons = (ticket) =>
    html`${seatedButton(post, ticket)}${hostsTextButton(post, ticket)}${callButton(post, ticket)}${roll.requeueButton(ticket)}`;
  /** One parked for a window that has closed reaches the shared line by being released. @param {Ticket} ticket */
  const parkedButtons = (ticket) =>
    html`${isForAnother(post, ticket) ? releaseButton(post, ticket) : callButton(post, ticket)}${roll.cancelButton(ticket)}`;
  return roll.lists.view(({ waiting, missed, parked: parkedOrHeld, allAside }) => {
    const parked = parkedOrHeld.filter((ticket) => !ticket.hold);
    const lines = post.window.serviceTypes.map((type) => lineView(post, type, waiting));
    const setAside = html`${heldView(post, allAside)}${parked.length ? roll.setAside('PARKED', parked, parkedButtons, board) : nothing}${roll.setAside('MISSED', missed, missedButtons, board)}`;
    // Below several lines, they would be off the screen when someone comes back to ask.
    return html`${ownLineView(post, waiting, board)}${severalLines ? html`${setAside}${lines}` : html`${lines}${setAside}`}`;
  });
}
