// A ticket as its holder sees it.
import { bookingNote } from '../lib/booked.js';
import { icon } from '../lib/icons.js';
import { t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { aheadText, presentAhead } from '../lib/slip.js';
import { closingWords, headline, purposeText, whereTo, windowNameOf } from '../lib/standing.js';
import { holdText, stopTag, whereToWait } from '../lib/stops.js';
import { estimateText, ownName, windowName } from '../lib/terms.js';
import { clockOf, minutesAndSeconds, secondsUntil } from '../lib/time.js';

const SOON_AHEAD = 3;
const SOON_MINUTES = 10;
const MAX_DOTS = 9;

/** @param {Ticket} ticket @param {Board | null} board */
function waiting(ticket, board) {
  if (ticket.early)
    return html`${whereToWait(ticket, board)}<p class="big">${aheadText(ticket)}</p><p class="soft">${estimateText(ticket)}</p>`;
  const ahead = presentAhead(ticket);
  const away = Math.max((ticket.ahead ?? 0) - ahead, 0);
  const absent = ticket.rules.requireCheckIn && !ticket.checkedIn;
  const soon = ahead <= SOON_AHEAD && ticket.estimate && ticket.estimate.maxMinutes <= SOON_MINUTES;
  return html`${whereToWait(ticket, board)}
    <p class="queue" aria-hidden="true">${Array.from({ length: Math.min(ahead, MAX_DOTS) }, () => html`<i></i>`)}<b></b></p>
    <p class="big">${aheadText(ticket)}</p>
    ${away ? html`<p class="soft away">${t('phone.notCountingAbsent', { count: away })}</p>` : nothing}
    <p class="row wait">${icon('clock')}${estimateText(ticket)}</p>
    ${absent ? html`<p class="banner">${t('phone.checkInOnArrival')}</p>` : nothing}
    ${!absent && soon ? html`<p class="banner">${t('phone.nearlyYourTurn')}</p>` : nothing}`;
}

/** @param {Ticket} ticket @param {Board | null} board */
function calling(ticket, board) {
  const { windowNo = '', timeoutTime, onTheWay } = ticket;
  const name = ownName(windowNo, windowNameOf(ticket, board));
  const left = timeoutTime && minutesAndSeconds(secondsUntil(timeoutTime));
  return html`<p>${t('phone.goTo')}</p>
    <p class="destination">${windowName(windowNo)}${name ? html` <span>${name}</span>` : nothing}</p>
    ${left && html`<p role="timer" aria-live="off">${t('phone.within', { left })}</p>`}
    ${onTheWay ? html`<p class="row wait">${icon('check')}${t('phone.windowKnows')}</p>` : nothing}`;
}

/** @param {Ticket} ticket */
function wayBack({ live, miss, rules }) {
  if (!live) return closingWords('MISSED');
  if (miss?.heldUntil && secondsUntil(miss.heldUntil)) {
    const until = clockOf(miss.heldUntil);
    return t('phone.rejoinHeld', { until });
  }
  if (rules.requeue === 'after') return t('phone.rejoinAfter', { count: rules.requeueAfter });
  return t('phone.rejoinAtTail');
}

/** @param {Ticket} ticket */
function missed(ticket) {
  const when = clockOf(ticket.miss?.time ?? '');
  const why = ticket.miss?.reason === 'timeout' ? t('phone.timedOut', { when }) : t('phone.missedByStaff', { when });
  const left = ticket.miss?.requeuesLeft;
  return html`<p class="soft">${why}</p><p><strong>${wayBack(ticket)}</strong></p>
    ${left ? html`<small>${t('phone.rejoinsLeft', { left })}</small>` : nothing}`;
}

/** @type {Partial<Record<TicketStatus, (ticket: Ticket, board: Board | null) => View>>} */
const details = {
  WAITING: waiting,
  CALLING: calling,
  MISSED: missed,
  PARKED: (ticket, board) => html`<p>${holdText(ticket)}</p>${whereToWait(ticket, board)}`,
  SERVING: (ticket, board) => html`<p class="big">${whereTo(ticket, board)}</p>`,
};

/** @param {Ticket} ticket @param {Branch | null} branch @param {Board | null} board */
export function ticketStub(ticket, branch, board) {
  return html`<div class="stack" aria-live=${ticket.status === 'CALLING' ? 'assertive' : 'polite'}>
    <h1>${headline(ticket)}</h1>
    <div class="stub">
      <div>
        ${stopTag(ticket, branch)}
        <p class="soft">${purposeText(board, ticket)}</p>
        <p class="number mine ${ticket.ticketNo.length > 5 ? 'long' : ''}">${ticket.ticketNo}</p>
        <small>${t('hall.takenAt', { when: clockOf(ticket.takeTime) })}</small>
      </div>
      <div class="details">${ticket.status === 'WAITING' || (ticket.late && ticket.status === 'CALLING') ? bookingNote(ticket) : nothing}${details[ticket.status]?.(ticket, board) ?? html`<p>${closingWords(ticket.status)}</p>`}</div>
    </div>
  </div>`;
}
