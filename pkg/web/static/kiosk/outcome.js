// What the kiosk tells its visitor after a take or a scan.
import { bookingNote } from '../lib/booked.js';
import { t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { serviceFor } from '../lib/services.js';
import { aheadText, ticketCode } from '../lib/slip.js';
import { closingWords, headline, purposeText, whereTo } from '../lib/standing.js';
import { problem } from '../lib/states.js';
import { holdText, stopsOf, stopTag, whereToWait } from '../lib/stops.js';
import { estimateText } from '../lib/terms.js';
import { printing } from './visit.js';

/** @typedef {import('../lib/hall.js').Scene} Scene */
/** @typedef {import('./visit.js').Visit} Visit */
/** @typedef {import('./errands.js').Result} Result */

/** @param {Visit} visit @param {string} text @param {() => void} act @param {string} [kind] */
export const button = (visit, text, act, kind = '') =>
  html`<button type="button" class="button ${kind}" aria-disabled=${visit.busy} @click=${() => visit.ready && act()}>${text}</button>`;

/** @param {Result} result @param {Branch} branch */
function heading({ ticket, checkedIn, unsure }, branch) {
  if (unsure) return t('kiosk.yourNumber');
  if (ticket.status !== 'WAITING') return headline(ticket);
  if (!checkedIn) return t('kiosk.yourNumber');
  // Past the first stop a scan asks where to go, and a miss may be an earlier stop's.
  if (stopsOf(ticket, branch)[0]?.state === 'done') return headline(ticket);
  return ticket.missedCount ? t('kiosk.backInLine') : t('kiosk.youAreCheckedIn');
}

/** @param {Ticket} ticket @param {Board} board */
function standing(ticket, board) {
  if (ticket.status === 'WAITING')
    return html`${whereToWait(ticket, board)}<p class="place">${aheadText(ticket)}</p><p class="soft">${estimateText(ticket)}</p>`;
  if (ticket.status === 'PARKED') return html`<p>${holdText(ticket)}</p>${whereToWait(ticket, board)}`;
  if (whereTo(ticket, board)) return html`<p class="place">${whereTo(ticket, board)}</p>`;
  return ticket.holderMay.includes('requeue') ? nothing : html`<p>${closingWords(ticket.status)}</p>`;
}

/** @param {Scene} scene @param {Visit} visit @param {Result} result */
function told({ branch, board }, visit, result) {
  const { ticket, unsure } = result;
  const { slip } = visit;
  const code = slip && html`<div class="follow">${ticketCode(branch, slip)}<p>${t('kiosk.scanAndWait')}</p></div>`;
  const printText = visit.printed ? t('kiosk.printAgain') : t('kiosk.print');
  const missed = ticket.holderMay.includes('requeue');
  return html`<h1>${heading(result, branch)}</h1>
    <div class="stub ${ticket.bookedTime ? 'booked' : ''}">
      <div>
        ${unsure ? nothing : stopTag(ticket, branch)}
        <p class="soft">${purposeText(board, ticket)}</p>
        <p class="number issued ${ticket.ticketNo.length > 5 ? 'long' : ''}">${ticket.ticketNo}</p>
        ${bookingNote(ticket)}${unsure && !ticket.early ? nothing : standing(ticket, board)}
      </div>
      ${code}
    </div>
    <div class="row">
      ${missed ? button(visit, t('hall.rejoinLine'), () => visit.rejoin(), 'primary') : nothing}
      ${slip && printing !== 'off' ? button(visit, printText, () => visit.print()) : nothing}
      ${button(visit, t('kiosk.done'), () => visit.reset(), missed ? '' : 'primary')}
    </div>`;
}

/** It names what was asked for, so that someone who walks up to it can tell that it is not theirs. @param {Scene} scene @param {Visit} visit */
function unanswered({ branch, board }, { errand }) {
  if (!errand?.choice) return problem(t('kiosk.checkInUnanswered'));
  const serviceType = serviceFor(branch, errand.choice)?.serviceType ?? '';
  return html`<p class="place">${purposeText(board, { ...errand.choice, serviceType })}</p>
    ${problem(t('hall.takeUnanswered'))}`;
}

/** @param {Scene} scene @param {Visit} visit @param {import('../lib/api.js').Refusal} failure */
function failed(scene, visit, failure) {
  const again = visit.busy ? t('hall.oneMoment') : t('page.tryAgain');
  return html`<h1>${t('kiosk.sorry')}</h1>
    ${failure.unsettled ? unanswered(scene, visit) : problem(failure.message)}
    <div class="row">
      ${button(visit, t('page.back'), () => visit.reset(), failure.unsettled ? '' : 'primary')}
      ${failure.unsettled ? button(visit, again, () => visit.tryAgain(), 'primary') : nothing}
    </div>`;
}

/** Null until there is something to tell. @param {Scene} scene @param {Visit} visit */
export function outcome(scene, visit) {
  const body = visit.failure ? failed(scene, visit, visit.failure) : visit.result && told(scene, visit, visit.result);
  return body && html`<div class="stack outcome">${body}</div>`;
}
