// "I need more time": the holder lets some of those behind go first.
import { field } from '../lib/dialog.js';
import { t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { toast } from '../lib/toast.js';
import { askHolder } from './question.js';

const PLACES = [1, 2, 3, 5, 10];

/** @typedef {import('./follow.js').Followed} Followed */

/** @param {Followed} followed @param {Ticket} seen the ticket when the question was asked @param {number} places */
async function delay(followed, seen, places) {
  /** @param {Ticket | null} now */
  const done = (now) => Boolean(now?.live && now.stage === seen.stage && (now.delaysLeft ?? 0) < (seen.delaysLeft ?? 0));
  // An earlier try whose answer was lost may have worked, and a second would cost more places.
  if (followed.failure) await followed.refresh();
  if (followed.failure) throw followed.failure;
  if (!done(followed.ticket) && followed.ticket?.stage === seen.stage) await followed.act('delay', { places }, done);
  if (done(followed.ticket)) toast(t('phone.delayed'));
}

/** @param {Followed} followed @param {Ticket} ticket */
export function delayButton(followed, ticket) {
  if (!ticket.holderMay.includes('delay')) return nothing;
  const places = html`<select name="places">${PLACES.map((count) => html`<option>${count}</option>`)}</select>`;
  const question = {
    title: t('phone.needMoreTime'),
    body: html`${field(t('phone.howManyFirst'), places, t('phone.howManyFirstHelp'))}
      <p>${t('phone.delaysLeft', { left: ticket.delaysLeft })}</p>`,
    confirm: t('phone.letThemGoFirst'),
    submit: (/** @type {Fields} */ fields) => delay(followed, ticket, Number(fields.places)),
  };
  return html`<button type="button" class="button" @click=${() => askHolder(question)}>${t('phone.needMoreTime')}</button>`;
}
