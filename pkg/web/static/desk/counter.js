// The work surface: one ticket at a counter, or several parties at a host's stand.
import { linesAt, serviceName, tableServices } from '../lib/hall.js';
import { ticketNotes } from '../lib/history.js';
import { t } from '../lib/language.js';
import { html, nothing, repeat } from '../lib/screen.js';
import { statusName, statusTag, waitingText } from '../lib/terms.js';
import { minutesAndSeconds, secondsSince, secondsUntil } from '../lib/time.js';
import { personView } from '../lib/visit-words.js';
import { bookedTag } from './booked.js';
import { closeReasonView } from './closing.js';
import { commandButton, commands } from './commands.js';
import { finishLate } from './ending.js';
import { textButton, textLabel } from './texting.js';
import { onwardView } from './visit.js';

/** @typedef {import('./post.js').Post} Post */

const MAX_LATE_BANNERS = 3;

/** @param {Post} post */
const linesOf = (post) => linesAt(post.scene.board, post.window);

/** How many of these lines this window could be given. The board does not split its own line by service.
 * @param {Post} post @param {BoardService[]} lines */
function countFor({ window, roll }, lines) {
  const shared = lines.reduce((sum, line) => sum + line.waitingCount - (line.boundCount ?? 0), 0);
  const ownOfOtherLines = (roll.lists.value?.waiting.flat() ?? []).filter(
    (ticket) => ticket.toWindowId === window.windowId && !lines.some((line) => line.serviceType === ticket.serviceType),
  );
  return shared + Math.max((window.waitingCount ?? 0) - ownOfOtherLines.length, 0);
}

/** @param {Post} post @param {HeldTicket} held @param {Ticket} [ticket] */
const about = (post, held, ticket) =>
  [serviceName(post.scene.board, held.serviceType), ...(ticket ? ticketNotes(ticket) : [])].join(' · ');

/** @param {Ticket} [ticket] */
const who = (ticket) => (ticket?.name || ticket?.phone ? html`<p class="who">${personView(ticket)}</p>` : nothing);

/** @param {HeldTicket} held @param {Ticket} [ticket] */
function clock({ status, timeoutTime, onTheWay }, ticket) {
  if (status === 'SERVING') {
    const spent = ticket?.startTime && minutesAndSeconds(secondsSince(ticket.startTime));
    return spent && html`<p class="clock" role="timer">${t('desk.servingFor')} <b class="number">${spent}</b></p>`;
  }
  const left = timeoutTime && secondsUntil(timeoutTime);
  return html`${onTheWay ? html`<p><span class="tag good">${t('desk.onWay')}</span></p>` : nothing}
    ${typeof left === 'number' ? html`<p class="clock" role="timer">${t('desk.timesOutIn')} <b class="number">${minutesAndSeconds(left)}</b></p>` : nothing}
    ${typeof left === 'number' && ticket ? html`<progress aria-hidden="true" max=${ticket.rules.callTimeoutSeconds} .value=${left}></progress>` : nothing}`;
}

/** @param {Post} post */
function idle(post) {
  if (post.window.status === 'CLOSED') {
    return html`<p class="idle-word">${statusName('CLOSED')}</p><p class="soft">${t('desk.openWindowToCall')}</p>${closeReasonView(post)}`;
  }
  const count = post.window.waitingCount;
  return html`<p class="idle-word">${waitingText(countFor(post, linesOf(post)))}</p>
    ${count ? html`<p><span class="tag good">${t('desk.countForThisWindow', { count })}</span></p>` : nothing}
    <p class="soft">${t('desk.thisWindowIsFree')}</p>`;
}

/** Older ones are in the list of the missed. @param {Post} post */
function lateFinishes(post) {
  /** @param {Ticket} ticket */
  const banner = (ticket) => html`<div class="banner">
    <span>${post.isStand ? t('desk.timedOut', { ticketNo: ticket.ticketNo }) : t('desk.timedOutHere', { ticketNo: ticket.ticketNo })}</span>
    <button type="button" class="button small" aria-disabled=${post.busy} @click=${() => finishLate(post, ticket)}>${post.isStand ? t('desk.markAsSeated') : t('desk.markAsFinished')}</button>
  </div>`;
  return repeat(post.timedOut.slice(0, MAX_LATE_BANNERS), (ticket) => ticket.ticketId, banner);
}

/** @param {Post} post */
function lineButtons(post) {
  const tables = tableServices(post.scene.branch);
  /** @param {BoardService} line */
  const button = (line) => {
    const { serviceType, name } = line;
    const seats = tables.find((table) => table.serviceType === serviceType)?.maxParty;
    // A table that comes free takes a smaller party when none of its own size waits.
    const pick = seats ? { tableSeats: seats } : { serviceType };
    const usable = post.canCall && !post.busy;
    return html`<button type="button" class="button pick-line" aria-disabled=${!usable} @click=${() => usable && post.act('call-next', pick)}>
      <span>${seats ? t('desk.tableForIsFree', { seats }) : t('desk.callFrom', { name })}</span>
      <small>${seats ? `${name} · ` : ''}${waitingText(countFor(post, [line]))}</small>
    </button>`;
  };
  return linesOf(post).length > 1 ? html`<div class="pick-lines">${linesOf(post).map(button)}</div>` : nothing;
}

/** @param {Post} post */
export function counter(post) {
  const held = post.current;
  const ticket = post.open?.dossier.value?.ticket;
  const { next, recall, start, finish, miss, handOff, transfer, park } = commands;
  const lead = !held ? next : held.status === 'CALLING' ? start : finish;
  const face =
    held &&
    html`<p>${statusTag(held.status)} ${bookedTag(ticket)} ${about(post, held, ticket)}</p>
      <p class="current number ${held.ticketNo.length > 5 ? 'long' : ''}">${held.ticketNo}</p>${who(ticket)}`;
  return html`<section class="card stack" aria-label=${t('desk.currentTicket')}>
    <div class="face ${held?.status.toLowerCase()}"><div aria-live="polite">${face ?? idle(post)}</div>${held && clock(held, ticket)}</div>
    <div class="commands">${[next, start, finish].map((command) => commandButton(post, command, held, command === lead ? 'large primary' : 'large'))}</div>
    <div class="commands lesser">${[recall, miss, handOff, transfer, park].map((command) => commandButton(post, command, held))}</div>
    ${held && post.outcomes.view(held)}${onwardView(post.scene.branch, ticket)}
    ${lineButtons(post)}
    ${post.departures.view()}${held ? nothing : lateFinishes(post)}
  </section>`;
}

/** @param {Post} post */
export function stand(post) {
  const { next, recall, finish, miss, handOff, transfer, park } = commands;
  /** @param {HeldTicket} held */
  const party = (held) => html`<li class="face ${held.status.toLowerCase()}">
    <button type="button" class="party-number number" aria-current=${held === post.current} @click=${() => post.pick(held.ticketId)}>${held.ticketNo}</button>
    ${who(post.detailsOf(held))}
    <p>${bookedTag(post.detailsOf(held))} ${about(post, held, post.detailsOf(held))}</p>
    ${clock(held)}${textButton(post, post.detailsOf(held), textLabel(post))}${post.outcomes.view(held)}
    ${commandButton(post, finish, held, 'large primary')}
    <div class="commands lesser">${[recall, miss, handOff, transfer, park].map((command) => commandButton(post, command, held))}</div>
  </li>`;
  return html`<section class="card stack stand" aria-label=${t('desk.calledParties')}>
    ${lineButtons(post)}
    ${commandButton(post, next, post.current, 'large')}
    <h2>${t('desk.called')} <span class="soft">${post.held.length} / ${post.window.slots}</span></h2>
    ${post.held.length ? html`<ul class="parties">${repeat(post.held, (held) => held.ticketId, party)}</ul>` : html`<div class="face">${idle(post)}</div>`}
    ${post.departures.view()}${lateFinishes(post)}
  </section>`;
}
