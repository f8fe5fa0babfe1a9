// The parts of the display.
import { publicAddress } from '../lib/address.js';
import { icon } from '../lib/icons.js';
import { t } from '../lib/language.js';
import { qrCode } from '../lib/qr.js';
import { html, keyed, nothing } from '../lib/screen.js';
import { lineName } from '../lib/standing.js';
import { lineOutlook, statusName, transferOnly, waitingText, windowName } from '../lib/terms.js';
import { oneWindow } from './scope.js';

const PAGE_MS = 8000;
const WINDOWS_A_PAGE = 12;
const WINDOWS_A_COLUMN = 6;
const LINES_A_PAGE = 4;
const MAX_NEXT = 3;
const MAX_ALSO_CALLED = 6;

/** @typedef {{ticketNo: string, serviceType: string, windowNo: string, windowName?: string, maskedName?: string, status: string}} AtWindow */

/** What does not fit takes turns. @template T @param {T[]} items @param {number} most */
function pageOf(items, most) {
  const pages = Math.ceil(items.length / most) || 1;
  const size = Math.ceil(items.length / pages);
  const page = Math.floor(Date.now() / PAGE_MS) % pages;
  return items.slice(page * size, (page + 1) * size);
}

/** Type shrinks with the length of a number, so that none is ever cut. @param {string} text */
const fit = (text) =>
  `--length: ${Math.max(
    [...text].reduce((width, sign) => width + (/[ -LN-VX-~]/.test(sign) ? 1 : 1.5), 0),
    4,
  )}`;

/** The tickets at windows: those being called first, and the newest first among them. @param {Board} board @returns {AtWindow[]} */
function atWindows(board) {
  /** @param {AtWindow} ticket */
  const age = (ticket) => {
    const index = board.recentCalls.findIndex((call) => call.ticketNo === ticket.ticketNo);
    return (ticket.status === 'CALLING' ? 0 : 1000) + (index < 0 ? 999 : index);
  };
  return board.windows
    .flatMap(({ tickets = [], windowNo, name }) => tickets.map((ticket) => ({ ...ticket, windowNo, windowName: name })))
    .sort((a, b) => age(a) - age(b));
}

/** @param {string | undefined} name a window's */
const nameLine = (name) => (name ? html`<p class="call-name" .style=${fit(name)}>${name}</p>` : nothing);

/** @param {string | undefined} maskedName */
const personLine = (maskedName) => (maskedName ? html`<p class="call-person"><bdi>${maskedName}</bdi></p>` : nothing);

/** @param {AtWindow} call */
const alsoCalled = ({ ticketNo, maskedName, windowNo }) =>
  html`<li class="number">${ticketNo}${maskedName ? html`<bdi>${maskedName}</bdi>` : nothing}${icon('arrow')}${windowNo}</li>`;

/** @param {Board} board @param {Call | null} announced */
export function callPanel(board, announced) {
  const held = atWindows(board);
  const call = announced ? { ...announced, status: 'CALLING' } : held[0];
  if (!call) {
    const closed = board.windows.every((window) => window.status === 'CLOSED');
    return html`<section class="call idle">
      <p class="welcome">${oneWindow && board.windows[0] ? windowName(board.windows[0].windowNo) : t('display.welcome')}</p>
      ${oneWindow ? nameLine(board.windows[0]?.name) : nothing}
      <p>${closed ? t('display.closedForNow') : t('display.idle')}</p>
    </section>`;
  }
  const others = held.filter((ticket) => ticket.status === 'CALLING' && ticket.ticketNo !== call.ticketNo);
  const doing = call.status === 'CALLING' ? t('display.nowCalling') : t('display.nowServing');
  return keyed(
    `${call.ticketNo} ${announced?.callId} ${announced?.announceCount}`,
    html`<section class="call ${call.status.toLowerCase()} ${announced ? 'announced' : ''} ${others.length ? 'shared' : ''}">
      <p class="call-what">${[doing, lineName(board, call.serviceType)].filter(Boolean).join(' · ')}</p>
      <p class="call-number number" .style=${fit(call.ticketNo)}>${call.ticketNo}</p>
      ${personLine(call.maskedName)}
      <p class="call-window" .style=${fit(windowName(call.windowNo))}>${icon('arrow')}${windowName(call.windowNo)}</p>
      ${nameLine(call.windowName)}
      <ul class="also">
        ${pageOf(others, MAX_ALSO_CALLED).map(alsoCalled)}
      </ul>
    </section>`,
  );
}

/** Those who wait for one window alone. @param {string[] | undefined} next */
const ownLine = (next) =>
  next?.length
    ? html`<span class="window-next"><span>${t('display.next')}</span>${next.slice(0, MAX_NEXT).map((ticketNo) => html`<b class="number">${ticketNo}</b>`)}</span>`
    : nothing;

/** @param {Board} board */
export function windowsPanel(board) {
  const crowded = board.windows.length > WINDOWS_A_PAGE;
  const rows = board.windows
    .filter((window) => !crowded || window.status !== 'CLOSED')
    .flatMap(({ windowNo, name, status, tickets, next }) =>
      tickets?.length
        ? tickets.map((ticket, index) => ({ windowNo, name, next: index ? [] : next, ...ticket }))
        : [{ windowNo, name, next, status: String(status), ticketNo: '' }],
    );
  const twoColumns = rows.length > WINDOWS_A_COLUMN;
  const head = html`<p><span>${t('display.windowHeading')}</span><span>${t('display.numberHeading')}</span></p>`;
  return html`<section class="windows" aria-label=${t('display.windows')}>
    <div class="heads" aria-hidden="true">${head}${twoColumns ? head : nothing}</div>
    <ul class=${twoColumns ? 'two' : 'one'}>
      ${pageOf(rows, WINDOWS_A_PAGE).map(
        (row) => html`<li class=${row.status.toLowerCase()}>
          <span class="window-no number ${row.windowNo.length > 3 ? 'long' : ''}">${row.windowNo}</span>
          <span class="window-words">
            ${row.name ? html`<span class="window-name">${row.name}</span>` : nothing}
            <span class="window-status ${row.ticketNo ? 'beside' : ''}">${statusName(row.status)}</span>
            ${ownLine(row.next)}
          </span>
          ${row.ticketNo && html`<span class="window-ticket number" .style=${fit(row.ticketNo)}>${row.ticketNo}</span>`}
        </li>`,
      )}
    </ul>
  </section>`;
}

/** A display of one window has no list of windows, so that window's own line comes first here. @param {Board} board */
function linesOf(board) {
  const lines = board.services.map((line) => ({ ...line, outlook: transferOnly(line) ? '' : lineOutlook(line, board) }));
  const { next = [], waitingCount = 0 } = (oneWindow && board.windows[0]) || {};
  return waitingCount ? [{ name: t('display.forThisWindow'), next, waitingCount, outlook: '' }, ...lines] : lines;
}

/** @param {Board} board */
export function linesPanel(board) {
  const lines = pageOf(linesOf(board), LINES_A_PAGE);
  return html`<ul class="lines" .style=${`--lines: ${lines.length}`} aria-label=${t('display.lines')}>
    ${lines.map(
      (line) => html`<li>
        <h2>${line.name}</h2>
        <p class="next">
          ${line.next.length ? html`<span class="next-label">${t('display.next')}</span>` : html`<span class="next-label">${waitingText(line.waitingCount)}</span>`}
          ${line.next.slice(0, MAX_NEXT).map((ticketNo) => html`<span class="number" .style=${fit(ticketNo)}>${ticketNo}</span>`)}
        </p>
        <p class="outlook">${[line.next.length && waitingText(line.waitingCount), line.outlook].filter(Boolean).join(' · ')}</p>
      </li>`,
    )}
  </ul>`;
}

/** @param {import('../lib/hall.js').Scene} scene */
export function joinPanel({ branch, board }) {
  if (branch.remoteJoin !== 'open' || !board.services.some((line) => line.taking)) return nothing;
  const label = t('display.scanToJoin');
  return html`<figure class="join">${qrCode(publicAddress(branch, 'phone'), label)}<figcaption>${label}</figcaption></figure>`;
}

/** @param {Board} board */
export function missedPanel({ recentMissed }) {
  if (!recentMissed.length) return nothing;
  return html`<p class="missed-numbers"><span>${t('display.missed')}</span>${recentMissed.map((miss) => html`<b class="number">${miss.ticketNo}</b>`)}</p>`;
}
