// Keeping a ticket out of its line for a while, and letting it back in.
import { ask, field } from '../lib/dialog.js';
import { t } from '../lib/language.js';
import { rowButton } from '../lib/roll.js';
import { html } from '../lib/screen.js';
import { attempt, toast } from '../lib/toast.js';
import { holdText } from '../lib/visit-words.js';
import { ticketRefusal } from './refusals.js';

/** @typedef {import('./post.js').Post} Post */

const UNTIL_RELEASED = 'released';
const FOR_MINUTES = 'minutes';
const USUAL_MINUTES = 15;
const MAX_MINUTES = 7 * 24 * 60;

/** @param {Record<string, string>} fields @param {boolean} optional */
export function holdFields({ hold }, optional) {
  const minutes = html`<input name="holdMinutes" type="number" min="1" max=${MAX_MINUTES} value=${USUAL_MINUTES} required />`;
  return html`<div class="pair">${field(
    t('desk.hold'),
    html`<select name="hold">
      ${optional ? html`<option value="" selected>${t('desk.noHold')}</option>` : ''}
      <option value=${UNTIL_RELEASED}>${t('desk.untilReleased')}</option>
      <option value=${FOR_MINUTES}>${t('desk.forATime')}</option>
    </select>`,
  )}${hold === FOR_MINUTES ? field(t('desk.minutes'), minutes) : ''}</div>`;
}

/** @param {Record<string, string>} fields */
export const holdSecondsOf = ({ hold, holdMinutes }) => (hold === FOR_MINUTES ? Number(holdMinutes) * 60 : undefined);

/** @param {Post} post @param {Ticket} ticket */
export function askToHold(post, ticket) {
  const { ticketNo } = ticket;
  let seen = ticket;
  /** @param {Record<string, string>} fields */
  async function submit(fields) {
    try {
      const { hold } = await post.change('hold', seen, { holdSeconds: holdSecondsOf(fields) });
      if (hold) toast(`${ticketNo} · ${holdText(hold)}`);
    } catch (thrown) {
      const refusal = ticketRefusal(thrown);
      // The clerk has now been told, and pressing again is meant for the ticket as it is, if that is still this stage.
      const now = refusal.error === 'TICKET_CHANGED' ? await post.read(ticket) : seen;
      if (now.stage === ticket.stage) seen = now;
      throw refusal;
    }
  }
  ask({
    title: t('desk.holdTicketNo', { ticketNo }),
    body: (/** @type {Record<string, string>} */ fields) => html`<p>${t('desk.holdHelp')}</p>${holdFields(fields, false)}`,
    confirm: t('desk.hold'),
    submit,
  });
}

/** @param {Post} post @param {Ticket} ticket */
export const release = (post, ticket) =>
  attempt(async () => {
    await post.change('resume', ticket).catch((thrown) => Promise.reject(ticketRefusal(thrown)));
    toast(t('staff.isBackInLine', { ticketNo: ticket.ticketNo }));
  });

/** @param {Post} post @param {Ticket} ticket */
export const releaseButton = (post, ticket) => rowButton(t('desk.release'), ticket, () => release(post, ticket));
