// Stars and a comment after the visit. What has been chosen and typed lasts as long as the tab, until it is sent.
import { asRefusal } from '../lib/api.js';
import { field } from '../lib/dialog.js';
import { icon } from '../lib/icons.js';
import { t } from '../lib/language.js';
import { tabMemory } from '../lib/memory.js';
import { html, live, nothing, redraw, typed } from '../lib/screen.js';
import { problem } from '../lib/states.js';

const STARS = [1, 2, 3, 4, 5];
const MAX_COMMENT = 1000;

/** @typedef {import('./follow.js').Followed} Followed */
/** @typedef {{stars: number, comment: string}} Opinion */

/** Why the last try to send failed. @type {WeakMap<Followed, string>} */
const troubles = new WeakMap();

/** @param {Followed} followed */
const memoryName = ({ ticketId }) => `rating.${ticketId}`;

/** @param {Followed} followed @returns {Opinion} */
const opinionOf = (followed) => tabMemory.get(memoryName(followed), { stars: 0, comment: '' });

/** @param {Followed} followed @param {Partial<Opinion>} change */
function revise(followed, change) {
  tabMemory.set(memoryName(followed), { ...opinionOf(followed), ...change });
  troubles.delete(followed);
  redraw();
}

/** @param {Followed} followed @param {() => void} closed told once the ticket takes no more ratings */
async function send(followed, closed) {
  const { stars, comment } = opinionOf(followed);
  troubles.set(followed, stars ? '' : t('phone.chooseStars'));
  try {
    if (stars) await followed.act('rate', { stars, comment });
  } catch (thrown) {
    troubles.set(followed, asRefusal(thrown).message);
  }
  redraw();
  if (followed.ticket?.holderMay.includes('rate')) return;
  tabMemory.set(memoryName(followed), null);
  closed();
  // The button that had the focus is gone.
  queueMicrotask(() => document.getElementById('rated')?.focus());
}

/** @param {Followed} followed @param {() => void} closed */
function form(followed, closed) {
  const { stars, comment } = opinionOf(followed);
  /** @param {number} count */
  const star = (count) =>
    html`<label class=${count <= stars ? 'lit' : ''}>
      <input type="radio" name="stars" aria-label=${t('phone.stars', { count })} .checked=${live(count === stars)} @change=${() => revise(followed, { stars: count })} />
      ${icon('star')}
    </label>`;
  const words = html`<textarea rows="3" dir="auto" maxlength=${MAX_COMMENT} .value=${live(comment)} @input=${(/** @type {Event} */ event) => revise(followed, { comment: typed(event) })}></textarea>`;
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    send(followed, closed);
  };
  return html`<form class="card stack rating" @submit=${submit}>
    <h2 id="rating">${t('phone.howWasIt')}</h2>
    <div class="stars" role="radiogroup" aria-labelledby="rating">${STARS.map(star)}</div>
    ${field(t('phone.optional', { label: t('phone.comment') }), words)}
    ${problem(troubles.get(followed))}
    <button class="button primary large" aria-disabled=${followed.acting}>${followed.acting ? t('hall.oneMoment') : t('phone.sendRating')}</button>
  </form>`;
}

/** @param {number} stars */
const thanks = (stars) =>
  html`<section class="card stack rating">
    <h2 id="rated" tabindex="-1">${t('phone.thanksForRating')}</h2>
    <p class="stars" role="img" aria-label=${t('phone.stars', { count: stars })}>
      ${STARS.map((count) => html`<span class=${count <= stars ? 'lit' : ''}>${icon('star')}</span>`)}
    </p>
  </section>`;

/** @param {Followed} followed @param {Ticket} ticket @param {() => void} closed */
export function ratingCard(followed, ticket, closed) {
  if (ticket.holderMay.includes('rate')) return form(followed, closed);
  return html`${problem(troubles.get(followed))}${ticket.rating ? thanks(ticket.rating.stars) : nothing}`;
}
