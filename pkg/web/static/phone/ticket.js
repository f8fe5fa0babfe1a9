// A ticket as its holder sees it.
import { icon } from '../lib/icons.js';
import { t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { aheadText, presentAhead } from '../lib/slip.js';
import { estimateText, lookUpIn, partyText, windowName } from '../lib/terms.js';
import { clockOf, minutesAndSeconds, secondsUntil } from '../lib/time.js';

const SOON_AHEAD = 3;
const MAX_DOTS = 9;

const headlineOf = lookUpIn({
  WAITING: ['You are in line', '正在排队'],
  CALLING: ['It’s your turn', '轮到您了'],
  SERVING: ['Being served', '正在办理'],
  FINISHED: ['All done', '办理完成'],
  MISSED: ['You missed your call', '您已过号'],
  PARKED: ['On hold', '暂时挂起'],
  CANCELLED: ['Ticket cancelled', '已取消排队'],
  EXPIRED: ['Ticket expired', '号码已失效'],
});

/** @param {Ticket} ticket */
export const headline = (ticket) => headlineOf(ticket.status);

/** @param {Ticket} ticket */
function waiting(ticket) {
  const ahead = presentAhead(ticket);
  const away = (ticket.ahead ?? 0) - ahead;
  const absent = ticket.rules.requireCheckIn && !ticket.checkedIn;
  return html`<p class="queue" aria-hidden="true">${Array.from({ length: Math.min(ahead, MAX_DOTS) }, () => html`<i></i>`)}<b></b></p>
    <p class="big">${aheadText(ticket)}</p>
    ${away ? html`<p class="soft away">${t(`Not counting ${away} yet to check in, who may still go before you.`, `另有 ${away} 位尚未签到，签到后可能排在您前面。`)}</p>` : nothing}
    <p class="row wait">${icon('clock')}${estimateText(ticket)}</p>
    ${absent ? html`<p class="banner">${t('Check in when you arrive. You keep your place, but will not be called until then.', '到场后请签到。您的位置会保留，签到后才会叫号。')}</p>` : nothing}
    ${!absent && ahead <= SOON_AHEAD && ticket.estimate ? html`<p class="banner">${t('Nearly your turn. Please stay close.', '快到您了，请在附近等候。')}</p>` : nothing}`;
}

/** @param {Ticket} ticket */
function calling({ windowNo = '', timeoutTime, onTheWay }) {
  const left = timeoutTime && minutesAndSeconds(secondsUntil(timeoutTime));
  return html`<p>${t('Please go to', '请前往')}</p>
    <p class="destination">${windowName(windowNo)}</p>
    ${left && html`<p role="timer" aria-live="off">${t(`Within ${left}`, `请在 ${left} 内到达`)}</p>`}
    ${onTheWay ? html`<p class="row wait">${icon('check')}${t('The window knows you are coming', '已通知窗口您正在前往')}</p>` : nothing}`;
}

/** @param {Ticket} ticket */
function wayBack({ live, miss, rules }) {
  if (!live) return t('This ticket cannot rejoin. Please take a new one.', '该号码无法重新排队，请重新取号。');
  if (miss?.heldUntil && secondsUntil(miss.heldUntil)) {
    return t(`Your place is held until ${clockOf(miss.heldUntil)}.`, `您的位置将保留至 ${clockOf(miss.heldUntil)}。`);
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

/** @type {Record<TicketStatus, (ticket: Ticket) => View>} */
const details = {
  WAITING: waiting,
  CALLING: calling,
  MISSED: missed,
  SERVING: ({ windowNo = '' }) => html`<p class="big">${windowName(windowNo)}</p>`,
  PARKED: () => html`<p>${t('You will be called again. Please stay nearby.', '稍后会再次呼叫您，请在附近等候。')}</p>`,
  FINISHED: () => html`<p>${t('Thank you for your visit.', '感谢您的光临。')}</p>`,
  CANCELLED: () => html`<p>${t('This number will not be called.', '该号码不会再被呼叫。')}</p>`,
  EXPIRED: () => html`<p>${t('It was left too long, and will not be called.', '该号码长时间未办理，不会再被呼叫。')}</p>`,
};

/** @param {Ticket} ticket @param {Branch | undefined} branch */
export function ticketStub(ticket, branch) {
  const service = branch?.services.find((service) => service.serviceType === ticket.serviceType)?.name ?? ticket.serviceType;
  return html`<div class="stack" aria-live=${ticket.status === 'CALLING' ? 'assertive' : 'polite'}>
    <h1>${headline(ticket)}</h1>
    <div class="stub">
      <div>
        <p class="soft">${service}${ticket.partySize ? ` · ${partyText(ticket.partySize)}` : ''}</p>
        <p class="number mine ${ticket.ticketNo.length > 5 ? 'long' : ''}">${ticket.ticketNo}</p>
        <small>${t(`Taken at ${clockOf(ticket.takeTime)}`, `${clockOf(ticket.takeTime)} 取号`)}</small>
      </div>
      <div class="details">${details[ticket.status](ticket)}</div>
    </div>
  </div>`;
}
