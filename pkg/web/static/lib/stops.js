// A visit of several stops, as its holder is told on a phone, at the kiosk and on the slip.
import { serviceName } from './hall.js';
import { t } from './language.js';
import { html, nothing } from './screen.js';
import { closingWords, windowNameOf } from './standing.js';
import { windowLabel } from './terms.js';
import { whenText } from './time.js';

/** @typedef {NonNullable<Ticket['route']>[number]} Stop */

/** The stops of a visit that is under way; none if it has only one. @param {Ticket} ticket @param {Branch | null} branch */
export function stopsOf({ route = [], live, stage, toWindowId, hold }, branch) {
  const plansRoutes = branch?.services.some((service) => service.then?.length || service.transferOnly);
  // One transfer in a hall without routes is a change of line, not a journey.
  const onlyTransferred = !plansRoutes && stage === 2 && route.length === 2 && !toWindowId && !hold;
  return live && !onlyTransferred ? route : [];
}

/** "Stop 3 of 5". A long route leaves out its first stops, so the last one's number is the count. @param {Ticket} ticket @param {Branch | null} branch */
export function stopTag(ticket, branch) {
  const total = stopsOf(ticket, branch).at(-1)?.stage;
  return total ? html`<p class="stop-tag">${t('hall.stopOf', { stage: ticket.stage, total })}</p>` : nothing;
}

/** @param {Stop} stop @param {Board} board */
export const stopName = (stop, board) => serviceName(board, stop.serviceType);

/** Where a stop was served or will be; '' if any window may call it. @param {Stop} stop @param {Board} board */
export const stopWindow = ({ windowId, windowNo }, board) =>
  windowNo ? windowLabel(windowNo, windowNameOf({ windowId }, board)) : '';

/** The one window that a ticket waits for; '' if there is none. @param {Ticket} ticket @param {Board | null} board */
export const boundWindow = ({ toWindowId, toWindowNo, toWindowName }, board) =>
  toWindowNo ? windowLabel(toWindowNo, windowNameOf({ windowId: toWindowId, windowName: toWindowName }, board)) : '';

/** Where a waiting or held ticket's holder should be, or why that has changed. @param {Ticket} ticket @param {Board | null} board */
export function whereToWait(ticket, board) {
  const window = boundWindow(ticket, board);
  if (window) {
    const now = ticket.returning ? t('hall.goBackNear') : t('hall.waitNear');
    return html`<p class="wait-near">${ticket.status === 'WAITING' ? now : t('hall.afterwardsAt')} <strong>${window}</strong></p>`;
  }
  const { fellBackFrom } = ticket;
  return fellBackFrom ? html`<p class="banner fell-back">${t('hall.fellBack', { windowNo: fellBackFrom })}</p>` : nothing;
}

/** What to expect of a ticket that is held, or was parked at a window. @param {Ticket} ticket */
export function holdText({ hold }) {
  if (!hold) return closingWords('PARKED');
  return hold.untilTime ? t('hall.heldUntil', { when: whenText(hold.untilTime) }) : t('hall.heldForStaff');
}
