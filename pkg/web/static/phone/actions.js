// What a ticket's holder can do.
import { asRefusal } from '../lib/api.js';
import { field } from '../lib/dialog.js';
import { language, t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { toast } from '../lib/toast.js';
import { askHolder } from './question.js';

/** @typedef {import('./follow.js').Followed} Followed */

/** @param {Followed} followed @param {HolderMay} action @param {string} title */
function askForCode(followed, action, title) {
  const input = html`<input name="onSiteCode" inputmode="numeric" autocomplete="one-time-code" maxlength="20" required />`;
  askHolder({
    title,
    body: field(t('hall.onSiteCode'), input, t('phone.onSiteCodeHelp')),
    confirm: t('phone.confirm'),
    submit: (fields) => followed.act(action, fields),
  });
}

/** @param {Followed} followed @param {HolderMay} action @param {string} text @param {boolean | undefined} needsCode */
function arrivalButton(followed, action, text, needsCode) {
  const press = () => {
    if (needsCode) return askForCode(followed, action, text);
    followed.act(action).catch((thrown) => toast(asRefusal(thrown).message, 'bad'));
  };
  return html`<button type="button" class="button primary large" aria-disabled=${followed.acting} @click=${press}>${text}</button>`;
}

/** @param {Followed} followed @param {Ticket} ticket */
export function mainAction(followed, ticket) {
  const { checkInOnSite, checkInSeats } = ticket.rules;
  if (ticket.holderMay.includes('requeue')) return arrivalButton(followed, 'requeue', t('hall.rejoinLine'), checkInOnSite);
  if (!ticket.holderMay.includes('check-in')) return nothing;
  if (ticket.status === 'CALLING' && !checkInSeats) return arrivalButton(followed, 'check-in', t('phone.onMyWay'), false);
  return arrivalButton(followed, 'check-in', t('phone.checkIn'), checkInOnSite);
}

/** @param {Followed} followed @param {Ticket} ticket */
export function cancelButton(followed, ticket) {
  if (!ticket.holderMay.includes('cancel')) return nothing;
  const question = {
    title: t('phone.giveUp', { ticketNo: ticket.ticketNo }),
    body: html`<p>${t('phone.giveUpHelp')}</p>`,
    confirm: t('phone.giveItUp'),
    dismiss: t('phone.keepIt'),
    danger: true,
    submit: () => followed.act('cancel'),
  };
  return html`<button type="button" class="button quiet" @click=${() => askHolder(question)}>${t('phone.cancelMyTicket')}</button>`;
}

/** Text messages are for signed-in customers only. @param {import('../lib/api.js').Api} customer @param {Followed} followed @param {Branch} branch */
export function textMeButton(customer, followed, branch) {
  const { ticket } = followed;
  const sms = branch.notices?.sms;
  if (!customer.key || !sms || ticket?.status !== 'WAITING') return nothing;
  const subscribed = ticket.subscriptions?.some(({ channel }) => channel === 'sms');
  /** @param {Fields} fields */
  const submit = async (fields) =>
    followed.offer(
      await customer.post('/tickets/subscribe', { ticketId: ticket.ticketId, channel: 'sms', language: language(), ...fields }),
    );
  const title = subscribed ? t('phone.stopTextMessages') : t('phone.textMe');
  const number = field(
    t('phone.mobileNumber'),
    html`<input name="address" type="tel" autocomplete="tel" value=${sms.countryCodes[0]} required />`,
  );
  const body = subscribed ? nothing : number;
  const question = {
    title,
    body,
    confirm: t('phone.confirm'),
    submit: subscribed ? () => submit({ budget: 0 }) : submit,
  };
  return html`<button type="button" class="button" @click=${() => askHolder(question)}>${title}</button>`;
}
