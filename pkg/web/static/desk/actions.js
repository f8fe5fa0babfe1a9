// What can be done to a ticket whose number was pressed. A row has no room for these.
import { t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { bookedTag } from './booked.js';
import { askToCorrect } from './correct.js';
import { askToHold, release } from './holds.js';
import { canText, sendText, textLabel } from './texting.js';
import { isStaged } from './uses.js';

/** @typedef {import('./post.js').Post} Post */

/** @param {Post} post @param {Ticket} ticket @param {() => void} close */
export function ticketActions(post, ticket, close) {
  if (!ticket.live) return ticket.bookedTime ? html`<p>${bookedTag(ticket)}</p>` : nothing;
  /** @param {string} text @param {(post: Post, ticket: Ticket) => unknown} run */
  const button = (text, run) => {
    const press = () => {
      close();
      run(post, ticket);
    };
    return html`<button type="button" class="button small" @click=${press}>${text}</button>`;
  };
  const canHold = ticket.status === 'WAITING' && isStaged(post.scene.branch, ticket);
  return html`<div class="row">
    ${bookedTag(ticket)}${button(t('desk.correct'), askToCorrect)}
    ${canHold ? button(t('desk.hold'), askToHold) : nothing}
    ${ticket.hold ? [button(t('desk.release'), release), button(t('desk.changeHold'), askToHold)] : nothing}
    ${canText(post, ticket) ? button(textLabel(post), sendText) : nothing}
  </div>`;
}
