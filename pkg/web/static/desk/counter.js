// The work surface: one ticket at a counter, or several parties at a host's stand.
import { linesAt, serviceName, tableServices } from '../lib/hall.js';
import { ticketNotes } from '../lib/history.js';
import { t } from '../lib/language.js';
import { html, nothing, repeat } from '../lib/screen.js';
import { statusName, statusTag, waitingText } from '../lib/terms.js';
import { minutesAndSeconds, secondsSince, secondsUntil } from '../lib/time.js';
import { commandButton, commands } from './commands.js';

/** @typedef {import('./post.js').Post} Post */

const MAX_LATE_BANNERS = 3;

/** @param {Post} post */
const linesOf = (post) => linesAt(post.scene.board, post.window);

/** @param {Post} post @param {HeldTicket} held @param {Ticket} [ticket] */
const about = (post, held, ticket) =>
  [serviceName(post.scene.board, held.serviceType), ...(ticket ? ticketNotes(ticket) : [])].join(' · ');

/** @param {HeldTicket} held @param {Ticket} [ticket] */
function clock({ status, timeoutTime, onTheWay }, ticket) {
  if (status === 'SERVING') {
    const spent = ticket?.startTime && minutesAndSeconds(secondsSince(ticket.startTime));
    return spent && html`<p class="clock" role="timer">${t('Serving for', '已办理')} <b class="number">${spent}</b></p>`;
  }
  const left = timeoutTime && secondsUntil(timeoutTime);
  return html`${onTheWay ? html`<p><span class="tag good">${t('On the way', '客户正在前来')}</span></p>` : nothing}
    ${typeof left === 'number' ? html`<p class="clock" role="timer">${t('Times out in', '距超时还有')} <b class="number">${minutesAndSeconds(left)}</b></p>` : nothing}
    ${typeof left === 'number' && ticket ? html`<progress aria-hidden="true" max=${ticket.rules.callTimeoutSeconds} .value=${left}></progress>` : nothing}`;
}

/** @param {Post} post */
function idle(post) {
  if (post.window.status === 'CLOSED') {
    return html`<p class="idle-word">${statusName('CLOSED')}</p><p class="soft">${t('Open the window to call.', '开启窗口后即可叫号。')}</p>`;
  }
  const count = linesOf(post).reduce((sum, line) => sum + line.waitingCount, 0);
  return html`<p class="idle-word">${waitingText(count)}</p><p class="soft">${t('This window is free.', '本窗口空闲。')}</p>`;
}

/** Older ones are in the list of the missed. @param {Post} post */
function lateFinishes(post) {
  /** @param {Ticket} ticket */
  const banner = ({ ticketId, ticketNo }) => html`<div class="banner">
    <span>${post.isStand ? t(`${ticketNo} timed out. Have they been seated after all?`, `${ticketNo} 已超时。实际已入座？`) : t(`${ticketNo} timed out here. Did you serve them after all?`, `${ticketNo} 已在本窗口超时。实际已办理？`)}</span>
    <button type="button" class="button small" aria-disabled=${post.busy} @click=${() => post.act('finish', { ticketId })}>${post.isStand ? t('Mark as seated', '补记为入座') : t('Mark as finished', '补记为完成')}</button>
  </div>`;
  return repeat(post.timedOut.slice(0, MAX_LATE_BANNERS), (ticket) => ticket.ticketId, banner);
}

/** @param {Post} post */
function lineButtons(post) {
  const tables = tableServices(post.scene.branch);
  /** @param {BoardService} line */
  const button = ({ serviceType, name, waitingCount }) => {
    const seats = tables.find((table) => table.serviceType === serviceType)?.maxParty;
    // A table that comes free takes a smaller party when none of its own size waits.
    const pick = seats ? { tableSeats: seats } : { serviceType };
    const usable = post.canCall && !post.busy;
    return html`<button type="button" class="button pick-line" aria-disabled=${!usable} @click=${() => usable && post.act('call-next', pick)}>
      <span>${seats ? t(`Table for ${seats} is free`, `${seats} 人桌空出`) : t(`Call from ${name}`, `呼叫${name}`)}</span>
      <small>${seats ? `${name} · ` : ''}${waitingText(waitingCount)}</small>
    </button>`;
  };
  return linesOf(post).length > 1 ? html`<div class="pick-lines">${linesOf(post).map(button)}</div>` : nothing;
}

/** @param {Post} post */
export function counter(post) {
  const held = post.current;
  const ticket = post.open?.dossier.value?.ticket;
  const { next, recall, start, finish, miss, transfer, park } = commands;
  const lead = !held ? next : held.status === 'CALLING' ? start : finish;
  const face =
    held &&
    html`<p>${statusTag(held.status)} ${about(post, held, ticket)}</p>
      <p class="current number ${held.ticketNo.length > 5 ? 'long' : ''}">${held.ticketNo}</p>`;
  return html`<section class="card stack" aria-label=${t('Current ticket', '当前号码')}>
    <div class="face ${held?.status.toLowerCase()}"><div aria-live="polite">${face ?? idle(post)}</div>${held && clock(held, ticket)}</div>
    ${post.departures.view()}${held ? nothing : lateFinishes(post)}
    <div class="commands">${[next, start, finish].map((command) => commandButton(post, command, held, command === lead ? 'large primary' : 'large'))}</div>
    <div class="commands lesser">${[recall, miss, transfer, park].map((command) => commandButton(post, command, held))}</div>
    ${lineButtons(post)}
  </section>`;
}

/** @param {Post} post */
export function stand(post) {
  const { next, recall, finish, miss, transfer, park } = commands;
  /** @param {HeldTicket} held */
  const party = (held) => html`<li class="face ${held.status.toLowerCase()}">
    <button type="button" class="party-number number" aria-current=${held === post.current} @click=${() => post.pick(held.ticketId)}>${held.ticketNo}</button>
    <p>${about(post, held, post.detailsOf(held))}</p>
    ${clock(held)}
    ${commandButton(post, finish, held, 'large primary')}
    <div class="commands lesser">${[recall, miss, transfer, park].map((command) => commandButton(post, command, held))}</div>
  </li>`;
  return html`<section class="card stack stand" aria-label=${t('Called parties', '已叫号的客人')}>
    ${lineButtons(post)}
    ${commandButton(post, next, post.current, 'large')}
    <h2>${t('Called', '已叫号')} <span class="soft">${post.held.length} / ${post.window.slots}</span></h2>
    ${post.held.length ? html`<ul class="parties">${repeat(post.held, (held) => held.ticketId, party)}</ul>` : html`<div class="face">${idle(post)}</div>`}
    ${post.departures.view()}${lateFinishes(post)}
  </section>`;
}
