// Taking a number for someone without a phone.
import { ask, choiceField, field } from '../lib/dialog.js';
import { tableServices } from '../lib/hall.js';
import { t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { serviceFor } from '../lib/services.js';
import { aheadText, ticketCode } from '../lib/slip.js';
import { purposeText } from '../lib/standing.js';
import { problem } from '../lib/states.js';
import { takeTicket } from '../lib/take.js';
import { estimateText } from '../lib/terms.js';
import { toast } from '../lib/toast.js';
import { customerIn, furtherFields, nameField, phoneField, staffNoteField, subscribeToTexts, textOffer } from './customer.js';
import { OnePerson } from './one-person.js';
import { operator } from './operator.js';
import { keepToken, printFor } from './printing.js';
import { priorityHelp } from './priority.js';
import { lineWarnings } from './transfer.js';
import { asks, usesVisits, walkInServices } from './uses.js';

/** @typedef {import('./post.js').Post} Post */

const BY_PARTY_SIZE = '*';

/** @param {Post} post @param {Ticket} ticket @param {string} mishap */
function handOver(post, ticket, mishap) {
  const quote = (ticket.name || ticket.phone || ticket.partySize) && ticket.estimate ? ` · ${estimateText(ticket)}` : '';
  keepToken(ticket);
  ask({
    title: t('desk.numberTicketNo', { ticketNo: ticket.ticketNo }),
    body: html`<p>${purposeText(post.scene.board, ticket)} · ${aheadText(ticket)}${quote}</p>${problem(mishap)}${ticketCode(post.scene.branch, ticket)}
      <small>${t('desk.toPrintItAgainLater')}</small>`,
    confirm: t('desk.print'),
    dismiss: t('page.close'),
    submit: () => printFor(post, ticket),
  });
}

/** Staff may leave out what is required of others. A field that has text stays, whatever service is then chosen.
 * @param {Branch} branch @param {Service | undefined} service @param {Record<string, string>} fields */
function personFields(branch, service, { name, phone }) {
  const [askName, askPhone] = [asks(branch, service, 'name'), asks(branch, service, 'phone')];
  return html`${askName || name ? nameField(askName?.required) : nothing}${askPhone || phone ? phoneField(askPhone?.required) : nothing}
    ${textOffer(branch, phone, t('desk.textThemUpdates'))}`;
}

/** Gives what went wrong, or ''.
 * @param {Post} post @param {Ticket} ticket @param {string} address not always the ticket's, which may be from an earlier try */
async function subscribe({ api }, { ticketId }, address) {
  const refusal = await subscribeToTexts(api, '/tickets/subscribe', { ticketId, address });
  if (!refusal) return '';
  return refusal.unsettled ? t('desk.updatesUnsure') : t('desk.noUpdates', { why: refusal.message });
}

/** @param {Post} post */
export function takeForSomeone(post) {
  const { branch } = post.scene;
  const tables = tableServices(branch).some((table) => !table.booking?.only);
  /** @type {[string, string][]} */
  const services = walkInServices(branch).map((service) => [service.serviceType, service.name ?? service.serviceType]);
  if (tables) services.unshift([BY_PARTY_SIZE, t('desk.byPartysSize')]);
  const person = new OnePerson((body, idempotencyKey) => takeTicket(post.api, body, idempotencyKey));
  /** @param {Record<string, string>} fields */
  function body(fields) {
    const { serviceType = services[0]?.[0], partySize } = fields;
    const service = branch.services.find((service) => service.serviceType === serviceType);
    return html`${choiceField(t('staff.service'), 'serviceType', services)}
      ${tables ? field(t('desk.partySize'), html`<input name="partySize" type="number" min="1" max="1000" ?required=${serviceType === BY_PARTY_SIZE} />`) : nothing}
      ${lineWarnings(post.scene.board, service, Number(partySize))}
      ${personFields(branch, service ?? serviceFor(branch, { partySize: Number(partySize) }), fields)}
      ${usesVisits(branch) ? staffNoteField() : nothing}
      ${field(t('staff.priority'), html`<input name="priority" type="number" min="0" max="100" value="0" />`, priorityHelp(branch, service))}
      ${furtherFields(branch)}`;
  }
  const dialog = ask({
    title: t('desk.takeNumber'),
    body,
    confirm: t('desk.take'),
    submit: async (fields) => {
      const { serviceType, priority, phone, updates } = fields;
      const { answer: ticket, firstStands } = await person.send({
        branchId: branch.branchId,
        serviceType: serviceType === BY_PARTY_SIZE ? undefined : serviceType,
        priority: Number(priority),
        ...customerIn(fields),
        operatorId: operator() || undefined,
      });
      if (firstStands) toast(t('desk.firstTakeStands'), 'bad');
      handOver(post, ticket, updates ? await subscribe(post, ticket, phone) : '');
    },
  });
  dialog.addEventListener('close', () => person.unheard.length && toast(t('desk.takeMayStand'), 'bad'));
}
