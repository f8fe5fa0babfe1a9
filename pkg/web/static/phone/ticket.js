// A ticket as its holder sees it.
import { icon } from '../lib/icons.js';
import { t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { aheadText, presentAhead } from '../lib/slip.js';
import { closingWords, headline, purposeText, whereTo } from '../lib/standing.js';
import { estimateText, ownName, windowName } from '../lib/terms.js';
import { clockOf, minutesAndSeconds, secondsUntil } from '../lib/time.js';

const SOON_AHEAD = 3;
const SOON_MINUTES = 10;
const MAX_DOTS = 9;

/** @param {Ticket} ticket */
function waiting(ticket) {
  const ahead = presentAhead(ticket);
  const away = (ticket.ahead ?? 0) - ahead;
  const absent = ticket.rules.requireCheckIn && !ticket.checkedIn;
  const soon = ahead <= SOON_AHEAD && ticket.estimate && ticket.estimate.maxMinutes <= SOON_MINUTES;
  return html`<p class="queue" aria-hidden="true">${Array.from({ length: Math.min(ahead, MAX_DOTS) }, () => html`<i></i>`)}<b></b></p>
    <p class="big">${aheadText(ticket)}</p>
    ${away ? html`<p class="soft away">${t(`Not counting ${away} yet to check in, who may still go before you.`, `另有 ${away} 位尚未签到，签到后可能排在您前面。`)}</p>` : nothing}
    <p class="row wait">${icon('clock')}${estimateText(ticket)}</p>
    ${absent ? html`<p class="banner">${t('Check in when you arrive. You keep your place, but will not be called until then.', '到场后请签到。您的位置会保留，签到后才会叫号。')}</p>` : nothing}
    ${!absent && soon ? html`<p class="banner">${t('Nearly your turn. Please stay close.', '快到您了，请在附近等候。')}</p>` : nothing}`;
}

/** @param {Ticket} ticket */
function calling({ windowNo = '', windowName: given, timeoutTime, onTheWay }) {
  const name = ownName(windowNo, given);
  const left = timeoutTime && minutesAndSeconds(secondsUntil(timeoutTime));
  return html`<p>${t('Please go to', '请前往')}</p>
    <p class="destination">${windowName(windowNo)}${name ? html` <span>${name}</span>` : nothing}</p>
    ${left && html`<p role="timer" aria-live="off">${t(`Within ${left}`, `请在 ${left} 内到达`)}</p>`}
    ${onTheWay ? html`<p class="row wait">${icon('check')}${t('The window knows you are coming', '已通知窗口您正在前往')}</p>` : nothing}`;
}

/** @param {Ticket} ticket */
function wayBack({ live, miss, rules }) {
  if (!live) return closingWords('MISSED');
  if (miss?.heldUntil && secondsUntil(miss.heldUntil)) {
    const until = clockOf(miss.heldUntil);
    return t(
      `Rejoin by ${until} to go ahead of those who came after your miss. Everyone who was already waiting goes first.`,
      `在 ${until} 前重新排队，可排在过号后才取号的人之前；过号时已在等候的人仍排在您前面。`,
    );
  }
  if (rules.requeue === 'after')
    return t(`You can rejoin behind the next ${rules.requeueAfter}.`, `重新排队后将顺延 ${rules.requeueAfter} 位。`);
  return t('You can rejoin at the end of the line.', '您可以重新排到队尾。');
}

/** @param {Ticket} ticket */
function missed(ticket) {
  const when = clockOf(ticket.miss?.time ?? '');
  const why =
    ticket.miss?.reason === 'timeout'
      ? t(`The call went unanswered and ended at ${when}.`, `叫号无人应答，已于 ${when} 超时。`)
      : t(`Staff marked it as missed at ${when}.`, `工作人员于 ${when} 标记为过号。`);
  const left = ticket.miss?.requeuesLeft;
  return html`<p class="soft">${why}</p><p><strong>${wayBack(ticket)}</strong></p>
    ${left ? html`<small>${t(`Times you can still rejoin: ${left}`, `还可重新排队 ${left} 次`)}</small>` : nothing}`;
}

/** @type {Partial<Record<TicketStatus, (ticket: Ticket) => View>>} */
const details = {
  WAITING: waiting,
  CALLING: calling,
  MISSED: missed,
  SERVING: (ticket) => html`<p class="big">${whereTo(ticket)}</p>`,
};

/** @param {Ticket} ticket @param {Board | null} board */
export function ticketStub(ticket, board) {
  return html`<div class="stack" aria-live=${ticket.status === 'CALLING' ? 'assertive' : 'polite'}>
    <h1>${headline(ticket)}</h1>
    <div class="stub">
      <div>
        <p class="soft">${purposeText(board, ticket)}</p>
        <p class="number mine ${ticket.ticketNo.length > 5 ? 'long' : ''}">${ticket.ticketNo}</p>
        <small>${t(`Taken at ${clockOf(ticket.takeTime)}`, `${clockOf(ticket.takeTime)} 取号`)}</small>
      </div>
      <div class="details">${details[ticket.status]?.(ticket) ?? html`<p>${closingWords(ticket.status)}</p>`}</div>
    </div>
  </div>`;
}
