// "Your table is ready", by text message.
import { t } from '../lib/language.js';
import { rowButton } from '../lib/roll.js';
import { nothing } from '../lib/screen.js';
import { whenText } from '../lib/time.js';
import { attempt, toast } from '../lib/toast.js';
import { textRefusal } from './refusals.js';

/** @typedef {import('./post.js').Post} Post */

/** @param {Post} post @param {Ticket} ticket */
export const canText = (post, { phone, live, status }) =>
  Boolean(post.scene.branch.notices?.sms && phone && live && status !== 'SERVING');

/** @param {Post} post @param {Ticket} ticket */
export const sendText = (post, ticket) =>
  attempt(async () => {
    const { ticketNo, textTime } = await post.change('text', ticket).catch((thrown) => Promise.reject(textRefusal(thrown)));
    // Within a minute of the last, the server sends no other.
    const again = textTime && textTime === ticket.textTime;
    toast(again ? t('desk.justTexted', { ticketNo, when: whenText(textTime) }) : t('desk.textOnItsWay', { ticketNo }));
  });

/** @param {Post} post */
export const textLabel = (post) => (post.isStand ? t('desk.textTableReady') : t('desk.textWeAreReady'));

/** @param {Post} post @param {Ticket | undefined} ticket @param {string} text */
export const textButton = (post, ticket, text = t('desk.text')) =>
  ticket && canText(post, ticket) ? rowButton(text, ticket, () => sendText(post, ticket)) : nothing;
