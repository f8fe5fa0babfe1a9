// The paper ticket. slip.css fits it to the roll.
import { ticketAddress } from './address.js';
import { serviceName } from './hall.js';
import { t } from './language.js';
import { qrCode } from './qr.js';
import { html, nothing, render, shellPart } from './screen.js';
import { estimateText, partyText } from './terms.js';
import { dayAndClockOf } from './time.js';

/** Those who have not checked in are left out, since they will be passed. @param {Ticket} ticket */
export const presentAhead = (ticket) => ticket.callableAhead ?? ticket.ahead ?? 0;

/** @param {Ticket} ticket */
export function aheadText(ticket) {
  const ahead = presentAhead(ticket);
  if (ahead) return t(`${ahead} ahead of you`, `前面还有 ${ahead} 位`);
  return ticket.rules.requireCheckIn && !ticket.checkedIn
    ? t('Next once you check in', '签到后即轮到您')
    : t('You are next', '下一位就是您');
}

/** @param {Branch} branch @param {Ticket} ticket */
export const ticketCode = (branch, ticket) =>
  qrCode(ticketAddress(branch, ticket), t('QR code to follow this ticket', '查看排队进度的二维码'));

/** @param {import('./hall.js').Scene} scene @param {Ticket} ticket */
export function printSlip({ branch, board }, ticket) {
  render(
    html`<p class="slip-branch">${branch.name}</p>
      <p>${serviceName(board, ticket.serviceType)}${ticket.partySize ? ` · ${partyText(ticket.partySize)}` : ''}</p>
      <p class="slip-number ${ticket.ticketNo.length > 5 ? 'long' : ''}">${ticket.ticketNo}</p>
      <p>${aheadText(ticket)}${ticket.estimate ? html`<br />${estimateText(ticket)}` : nothing}</p>
      ${ticketCode(branch, ticket)}
      <p>${t('Scan to follow your place', '扫码查看排队进度')}</p>
      <p class="slip-time">${dayAndClockOf(ticket.takeTime)}</p>`,
    shellPart('slip'),
  );
  // The slip opens the ticket, so it must not be left for the next person to print.
  addEventListener('afterprint', () => render(nothing, shellPart('slip')), { once: true });
  print();
}
