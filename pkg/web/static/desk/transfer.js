import { ask, choiceField } from '../lib/dialog.js';
import { t } from '../lib/language.js';
import { html } from '../lib/screen.js';

/** What would go wrong for someone sent to this line. @param {Board} board @param {Service | undefined} service @param {number} [partySize] */
export function lineWarnings(board, service, partySize) {
  if (!service) return [];
  const { serviceType, maxParty } = service;
  const windows = board.windows.filter((window) => window.serviceTypes.includes(serviceType));
  const warnings = [];
  if (!windows.length)
    warnings.push(t('No window serves this line, so nobody will call them.', '没有窗口办理该业务，不会有人叫号。'));
  else if (windows.every((window) => window.status === 'CLOSED'))
    warnings.push(t('Every window for this line is closed just now.', '办理该业务的窗口目前均已暂停。'));
  if (partySize && maxParty && partySize > maxParty)
    warnings.push(
      t(
        `These tables seat ${maxParty}, and the party is of ${partySize}.`,
        `该桌型最多坐 ${maxParty} 人，而客人有 ${partySize} 位。`,
      ),
    );
  return warnings.map((text) => html`<p class="banner caution" role="status">${text}</p>`);
}

/** @param {import('./post.js').Post} post @param {HeldTicket} ticket */
export function askToTransfer(post, ticket) {
  const others = post.scene.branch.services.filter((service) => service.serviceType !== ticket.serviceType);
  /** @param {Record<string, string>} fields */
  const body = ({ serviceType }) => html`${choiceField(
    t('To', '转至业务'),
    'serviceType',
    others.map((service) => [service.serviceType, service.name ?? service.serviceType]),
  )}
    ${lineWarnings(post.scene.board, others.find((service) => service.serviceType === serviceType) ?? others[0], post.detailsOf(ticket)?.partySize)}
    ${choiceField(t('Place in that line', '排队位置'), 'place', [
      ['original', t('By the time it was taken', '按原取号时间')],
      ['front', t('At the front', '排到最前')],
      ['tail', t('At the end', '排到队尾')],
    ])}`;
  ask({
    title: t(`Transfer ${ticket.ticketNo}`, `转移 ${ticket.ticketNo}`),
    body,
    confirm: t('Transfer', '转移'),
    submit: (fields) => post.send('transfer', { ticketId: ticket.ticketId, ...fields }),
  });
}
