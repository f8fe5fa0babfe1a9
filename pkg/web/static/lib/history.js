import { ask } from './dialog.js';
import { t } from './language.js';
import { html } from './screen.js';
import { actorName, lookUpIn, partyText, statusTag, windowName } from './terms.js';
import { whenText } from './time.js';
import { attempt } from './toast.js';

export const stepName = lookUpIn('staff.event');

/** @param {HistoryRecord[]} records */
export const timeline = (records) =>
  html`<ol class="timeline">
    ${records.map(
      (record) => html`<li>
        <time>${whenText(record.time)}</time>
        <span><strong>${stepName(record.type)}</strong>
          <span class="soft">· ${[record.windowNo && windowName(record.windowNo), actorName(record), record.reason].filter(Boolean).join(' · ')}</span></span>
      </li>`,
    )}
  </ol>`;

/** What staff should know of a ticket at a glance. @param {Ticket} ticket */
export const ticketNotes = (ticket) =>
  [
    ticket.partySize && partyText(ticket.partySize),
    ticket.priority && t('staff.priorityLevel', { priority: ticket.priority }),
    ticket.missedCount && t('staff.missedTimes', { missedCount: ticket.missedCount }),
    ticket.remark,
  ].filter(Boolean);

/** @param {import('./api.js').Api} api @param {{ticketId: number}} ticket @param {(ticket: Ticket) => void} [print] */
export const showHistory = (api, { ticketId }, print) =>
  attempt(async () => {
    /** @type {[Ticket, HistoryRecord[]]} */
    const [ticket, records] = await Promise.all([api.get(`/tickets/${ticketId}`), api.all(`/tickets/${ticketId}/history`)]);
    const printable = print && ticket.status === 'WAITING';
    ask({
      title: ticket.ticketNo,
      body: html`<p>${statusTag(ticket.status)} ${ticketNotes(ticket).join(' · ')}</p>${timeline(records)}`,
      confirm: printable ? t('staff.printSlipAgain') : undefined,
      dismiss: t('page.close'),
      submit: () => print?.(ticket),
    });
  });
