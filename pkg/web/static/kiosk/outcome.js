// What the kiosk tells its visitor after a take or a scan.
import { t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { serviceFor } from '../lib/services.js';
import { aheadText, ticketCode } from '../lib/slip.js';
import { closingWords, headline, purposeText, whereTo } from '../lib/standing.js';
import { problem } from '../lib/states.js';
import { estimateText } from '../lib/terms.js';
import { printing } from './visit.js';

/** @typedef {import('../lib/hall.js').Scene} Scene */
/** @typedef {import('./visit.js').Visit} Visit */
/** @typedef {import('./errands.js').Result} Result */

/** @param {Visit} visit @param {string} text @param {() => void} act @param {string} [kind] */
const button = (visit, text, act, kind = '') =>
  html`<button type="button" class="button ${kind}" aria-disabled=${visit.busy} @click=${() => visit.ready && act()}>${text}</button>`;

/** @param {Result} result */
function heading({ ticket, checkedIn, unsure }) {
  if (unsure) return t('Your number', '您的号码');
  if (ticket.status !== 'WAITING') return headline(ticket);
  if (!checkedIn) return t('Your number', '您的号码');
  return ticket.missedCount ? t('You are back in line', '您已重新排队') : t('You are checked in', '签到成功');
}

/** @param {Ticket} ticket */
function standing(ticket) {
  if (ticket.status === 'WAITING')
    return html`<p class="place">${aheadText(ticket)}</p><p class="soft">${estimateText(ticket)}</p>`;
  if (whereTo(ticket)) return html`<p class="place">${whereTo(ticket)}</p>`;
  return ticket.holderMay.includes('requeue') ? nothing : html`<p>${closingWords(ticket.status)}</p>`;
}

/** @param {Scene} scene @param {Visit} visit @param {Result} result */
function told({ branch, board }, visit, result) {
  const { ticket, unsure } = result;
  const { slip } = visit;
  const code =
    slip &&
    html`<div class="follow">${ticketCode(branch, slip)}<p>${t('Scan to follow your place, and wait where you like.', '扫码查看排队进度，无需原地等候。')}</p></div>`;
  const printText = visit.printed ? t('Print again', '重新打印') : t('Print', '打印号票');
  const missed = ticket.holderMay.includes('requeue');
  return html`<h1>${heading(result)}</h1>
    <div class="stub">
      <div>
        <p class="soft">${purposeText(board, ticket)}</p>
        <p class="number issued ${ticket.ticketNo.length > 5 ? 'long' : ''}">${ticket.ticketNo}</p>
        ${unsure ? nothing : standing(ticket)}
      </div>
      ${code}
    </div>
    <div class="row">
      ${missed ? button(visit, t('Rejoin the line', '重新排队'), () => visit.rejoin(), 'primary') : nothing}
      ${slip && printing !== 'off' ? button(visit, printText, () => visit.print()) : nothing}
      ${button(visit, t('Done', '完成'), () => visit.reset(), missed ? '' : 'primary')}
    </div>`;
}

/** It names what was asked for, so that someone who walks up to it can tell that it is not theirs. @param {Scene} scene @param {Visit} visit */
function unanswered({ branch, board }, { errand }) {
  if (!errand?.choice)
    return problem(t('No answer came, so you may not be checked in. Please try again.', '未收到回复，可能尚未签到，请重试。'));
  const serviceType = serviceFor(branch, errand.choice)?.serviceType ?? '';
  return html`<p class="place">${purposeText(board, { ...errand.choice, serviceType })}</p>
    ${problem(t('No answer came. Try again: you will not get two numbers.', '未收到回复。请重试，不会重复取号。'))}`;
}

/** @param {Scene} scene @param {Visit} visit @param {import('../lib/api.js').Refusal} failure */
function failed(scene, visit, failure) {
  const again = visit.busy ? t('One moment…', '请稍候…') : t('Try again', '重试');
  return html`<h1>${t('Sorry', '抱歉')}</h1>
    ${failure.unsettled ? unanswered(scene, visit) : problem(failure.message)}
    <div class="row">
      ${button(visit, t('Back', '返回'), () => visit.reset(), failure.unsettled ? '' : 'primary')}
      ${failure.unsettled ? button(visit, again, () => visit.tryAgain(), 'primary') : nothing}
    </div>`;
}

/** Null until there is something to tell. @param {Scene} scene @param {Visit} visit */
export function outcome(scene, visit) {
  const body = visit.failure ? failed(scene, visit, visit.failure) : visit.result && told(scene, visit, visit.result);
  return body && html`<div class="stack outcome">${body}</div>`;
}
