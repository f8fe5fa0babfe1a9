import { ask, choiceField } from '../lib/dialog.js';
import { t } from '../lib/language.js';
import { html } from '../lib/screen.js';

/** What would go wrong for someone sent to this line. @param {Board} board @param {Service | undefined} service @param {number} [partySize] */
export function lineWarnings(board, service, partySize) {
  if (!service) return [];
  const { serviceType, maxParty } = service;
  const windows = board.windows.filter((window) => window.serviceTypes.includes(serviceType));
  const warnings = [];
  if (!windows.length) warnings.push(t('desk.noWindowServesThisLine'));
  else if (windows.every((window) => window.status === 'CLOSED')) warnings.push(t('desk.everyWindowForLineClosed'));
  if (partySize && maxParty && partySize > maxParty) warnings.push(t('desk.theseTablesSeat', { maxParty, partySize }));
  return warnings.map((text) => html`<p class="banner caution" role="status">${text}</p>`);
}

/** @param {import('./post.js').Post} post @param {HeldTicket} ticket */
export function askToTransfer(post, ticket) {
  const others = post.scene.branch.services.filter((service) => service.serviceType !== ticket.serviceType);
  /** @param {Record<string, string>} fields */
  const body = ({ serviceType }) => html`${choiceField(
    t('desk.to'),
    'serviceType',
    others.map((service) => [service.serviceType, service.name ?? service.serviceType]),
  )}
    ${lineWarnings(post.scene.board, others.find((service) => service.serviceType === serviceType) ?? others[0], post.detailsOf(ticket)?.partySize)}
    ${choiceField(t('desk.placeInThatLine'), 'place', [
      ['original', t('desk.byTimeItWasTaken')],
      ['front', t('desk.atFront')],
      ['tail', t('staff.atEnd')],
    ])}`;
  ask({
    title: t('desk.transferTicketNo', { ticketNo: ticket.ticketNo }),
    body,
    confirm: t('desk.transfer'),
    submit: (fields) => post.send('transfer', { ticketId: ticket.ticketId, ...fields }),
  });
}
