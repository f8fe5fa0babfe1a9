import { ask } from './dialog.js';
import { t } from './language.js';
import { html, nothing } from './screen.js';
import { actorName, lookUpIn, partyText, statusTag, windowName } from './terms.js';
import { whenText } from './time.js';
import { attempt } from './toast.js';
import { bindingText, holdText, outcomeName, personView, routeView, stopName, stopNames } from './visit-words.js';

export const stepName = lookUpIn('staff.event');

/** What a ticket's field is called, for those that can be corrected. */
export const fieldName = lookUpIn('staff.field');

/** A field's value, as a Change writes it, in words. @param {Branch | undefined} branch @param {string} field @param {string} [value] */
export function valueText(branch, field, value) {
  if (!value) return t('staff.none');
  return field === 'serviceType' || field === 'then' ? stopNames(branch, value.split(',')) : value;
}

/** Erasing a customer leaves a change without its values. @param {Branch | undefined} branch @param {Change} change */
const changeText = (branch, { field, from, to }) =>
  from || to
    ? t('staff.changed', { label: fieldName(field), from: valueText(branch, field, from), to: valueText(branch, field, to) })
    : fieldName(field);

/** @param {Branch | undefined} branch @param {HistoryRecord} record @param {HistoryRecord | undefined} before */
function details(branch, { type, serviceType, outcome, note, changes = [] }, before) {
  const handedOn = branch && (type === 'QUEUE_STAGE_FINISHED' || type === 'QUEUE_TRANSFERRED');
  return [
    outcome && t('staff.outcomeWas', { outcome: outcomeName(branch, before?.serviceType, outcome) }),
    handedOn && t('staff.onTo', { service: stopName(branch, serviceType) }),
    note && t('staff.noteWas', { note }),
    ...changes.map((change) => changeText(branch, change)),
  ].filter(Boolean);
}

/** Whether a history speaks of things that only the branch's description can name. @param {HistoryRecord[]} records */
const namesStages = (records) =>
  records.some(({ type, outcome, note, changes }) => type === 'QUEUE_STAGE_FINISHED' || outcome || note || changes);

/** @param {HistoryRecord[]} records @param {Branch} [branch] */
export function timeline(records, branch) {
  const naming = namesStages(records) ? branch : undefined;
  return html`<ol class="timeline">
    ${records.map(
      (record, i) => html`<li>
        <time>${whenText(record.time)}</time>
        <span><strong>${stepName(record.type)}</strong>
          <span class="soft">· ${[record.windowNo && windowName(record.windowNo), actorName(record), record.reason].filter(Boolean).join(' · ')}</span>
          ${details(naming, record, records[i - 1]).map((text) => html`<br />${text}`)}</span>
      </li>`,
    )}
  </ol>`;
}

/** A held ticket's status is PARKED, which staff know as something else. @param {Ticket} ticket */
export const ticketTag = (ticket) => (ticket.hold ? html`<span class="tag">${t('staff.held')}</span>` : statusTag(ticket.status));

/** What staff should know of a ticket at a glance. @param {Ticket} ticket */
export const ticketNotes = (ticket) =>
  [
    ticket.partySize && partyText(ticket.partySize),
    ticket.priority && t('staff.priorityLevel', { priority: ticket.priority }),
    ticket.missedCount && t('staff.missedTimes', { missedCount: ticket.missedCount }),
    ticket.textTime && t('staff.textedAt', { when: whenText(ticket.textTime) }),
    ticket.remark,
    ticket.staffNote && t('staff.staffNoteIs', { note: ticket.staffNote }),
  ].filter(Boolean);

/**
 * @typedef {object} Extras
 * @property {(ticket: Ticket) => void} [print]
 * @property {(ticket: Ticket, close: () => void) => View} [actions] buttons, which close the dialog since it would be out of date
 */

/** @param {import('./api.js').Api} api @param {{ticketId: number}} ticket @param {Extras} extras */
export const showHistory = (api, { ticketId }, { print, actions } = {}) =>
  attempt(async () => {
    /** @type {[Ticket, HistoryRecord[]]} */
    const [ticket, records] = await Promise.all([api.get(`/tickets/${ticketId}`), api.all(`/tickets/${ticketId}/history`)]);
    const staged = Boolean(ticket.then?.length) || namesStages(records);
    /** @type {Branch | undefined} */
    const branch = staged ? await api.get(`/branches/${ticket.branchId}`) : undefined;
    const printable = print && ticket.status === 'WAITING';
    const facts = [ticket.hold && holdText(ticket.hold), bindingText(ticket), ...ticketNotes(ticket)].filter(Boolean);
    const dialog = ask({
      title: ticket.ticketNo,
      body: html`${ticket.name || ticket.phone ? html`<p>${personView(ticket)}</p>` : nothing}
        <p>${ticketTag(ticket)} ${facts.join(' · ')}</p>
        ${actions?.(ticket, () => dialog.close())}
        ${staged && ticket.route ? html`${routeView(branch, ticket)}<h3>${t('staff.history')}</h3>` : nothing}${timeline(records, branch)}`,
      confirm: printable ? t('staff.printSlipAgain') : undefined,
      dismiss: t('page.close'),
      submit: () => print?.(ticket),
    });
    // A second Enter from the search should close it, and not ring the phone number at its top.
    /** @type {HTMLElement | null} */ (dialog.querySelector('.row.end button'))?.focus({ preventScroll: true });
  });
