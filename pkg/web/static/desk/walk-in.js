// Taking a number for someone without a phone, and printing its slip.
import { asRefusal, randomText } from '../lib/api.js';
import { defaults } from '../lib/defaults.js';
import { ask, choiceField, field } from '../lib/dialog.js';
import { tableServices } from '../lib/hall.js';
import { fetchLanguage, inLanguage, languageName, languagesOf, t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { aheadText, printSlip, ticketCode } from '../lib/slip.js';
import { purposeText } from '../lib/standing.js';
import { takeTicket } from '../lib/take.js';
import { toast } from '../lib/toast.js';
import { operator } from './operator.js';
import { lineWarnings } from './transfer.js';

/** @typedef {import('./post.js').Post} Post */

const BY_PARTY_SIZE = '*';

/** A ticket's token is given only once, so the desk keeps those that it took, to print a slip again. @type {Map<number, string | undefined>} */
const tokens = new Map();

/** A slip is in its customer's language. Without its token, it has the number and no QR code. @param {Post} post @param {Ticket} ticket */
export async function printFor({ hall, scene }, ticket) {
  const theirs = ticket.language ?? languagesOf(scene.branch)[0];
  await fetchLanguage(theirs);
  inLanguage(theirs, () => printSlip(hall.scene ?? scene, { ...ticket, ticketToken: tokens.get(ticket.ticketId) }));
}

/** @param {Post} post @param {Ticket} ticket */
function handOver(post, ticket) {
  tokens.set(ticket.ticketId, ticket.ticketToken);
  ask({
    title: t('desk.numberTicketNo', { ticketNo: ticket.ticketNo }),
    body: html`<p>${purposeText(post.scene.board, ticket)} · ${aheadText(ticket)}</p>${ticketCode(post.scene.branch, ticket)}
      <small>${t('desk.toPrintItAgainLater')}</small>`,
    confirm: t('desk.print'),
    dismiss: t('page.close'),
    submit: () => printFor(post, ticket),
  });
}

/** One dialog is one person, who gets one number even if an answer is lost and the form is then corrected. */
class OnePerson {
  idempotencyKey = randomText();
  /** What has been sent under that key without an answer. @type {Fields[]} */
  unheard = [];

  /** @param {import('../lib/api.js').Api} api @param {Fields} body @param {Fields[]} earlier @returns {Promise<Ticket>} */
  async take(api, body, earlier = [...this.unheard]) {
    try {
      /** @type {Ticket} */
      const ticket = await takeTicket(api, body, this.idempotencyKey);
      this.unheard = [];
      return ticket;
    } catch (thrown) {
      const refusal = asRefusal(thrown);
      if (refusal.error === 'IDEMPOTENCY_MISMATCH' && earlier.length) {
        toast(t('desk.firstTakeStands'), 'bad');
        return this.take(api, earlier[0], earlier.slice(1));
      }
      if (refusal.unsettled) this.unheard.push(body);
      // A 409 is kept under its key, and would be the answer for good.
      else if (refusal.status === 409) [this.idempotencyKey, this.unheard] = [randomText(), []];
      throw refusal;
    }
  }
}

/** @param {Branch} branch @param {Service | undefined} service */
function priorityHelp(branch, service) {
  const seconds = Number(
    service?.rules?.priorityStepSeconds ?? branch.rules?.priorityStepSeconds ?? defaults.QueueRuleSettings.priorityStepSeconds,
  );
  const minutes = Number((seconds / 60).toFixed(1));
  return t('desk.eachLevelCountsAsHaving', { minutes });
}

/** @param {Post} post */
export function takeForSomeone(post) {
  const { branch } = post.scene;
  const tables = tableServices(branch).length > 0;
  /** @type {[string, string][]} */
  const services = branch.services.map((service) => [service.serviceType, service.name ?? service.serviceType]);
  if (tables) services.unshift([BY_PARTY_SIZE, t('desk.byPartysSize')]);
  /** @type {[string, string][]} */
  const languages = languagesOf(branch).map((tag) => [tag, languageName(tag)]);
  const person = new OnePerson();
  /** @param {Record<string, string>} fields */
  function body({ serviceType = services[0]?.[0], partySize }) {
    const service = branch.services.find((service) => service.serviceType === serviceType);
    return html`${choiceField(t('staff.service'), 'serviceType', services)}
      ${tables ? field(t('desk.partySize'), html`<input name="partySize" type="number" min="1" max="1000" ?required=${serviceType === BY_PARTY_SIZE} />`) : nothing}
      ${lineWarnings(post.scene.board, service, Number(partySize))}
      ${field(t('staff.priority'), html`<input name="priority" type="number" min="0" max="100" value="0" />`, priorityHelp(branch, service))}
      ${languages.length > 1 ? choiceField(t('desk.customersLanguage'), 'language', languages) : nothing}
      ${field(t('desk.customerIdOptional'), html`<input name="userId" maxlength="256" autocomplete="off" />`, t('desk.customerIdOptionalHelp'))}
      ${field(t('desk.remarkOptional'), html`<input name="remark" maxlength="500" autocomplete="off" />`, t('desk.remarkOptionalHelp'))}`;
  }
  const dialog = ask({
    title: t('desk.takeNumber'),
    body,
    confirm: t('desk.take'),
    submit: async ({ serviceType, partySize, priority, userId, remark, language }) => {
      const ticket = await person.take(post.api, {
        branchId: branch.branchId,
        serviceType: serviceType === BY_PARTY_SIZE ? undefined : serviceType,
        partySize: Number(partySize) || undefined,
        priority: Number(priority),
        userId: userId || undefined,
        remark,
        language,
        operatorId: operator() || undefined,
      });
      handOver(post, ticket);
    },
  });
  dialog.addEventListener('close', () => person.unheard.length && toast(t('desk.takeMayStand'), 'bad'));
}
