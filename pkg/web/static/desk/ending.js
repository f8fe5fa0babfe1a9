// The ways to end a ticket's stage: at once, after its outcome is picked, late, or by a dialog.
import { attempt } from '../lib/toast.js';
import { askToFinish } from './hand-off.js';

/** @typedef {import('./post.js').Post} Post */

/** @param {Post} post @param {HeldTicket} held */
export function finish(post, held) {
  const { outcomes } = post;
  const outcome = outcomes.pickedFor(held);
  if (!outcome && outcomes.isRequired(held)) outcomes.askFor(held, () => finish(post, held));
  else post.act('finish', { ...post.naming(held), outcome });
}

/** For a ticket that timed out here, whose outcomes are no longer on the screen. @param {Post} post @param {Ticket} ticket */
export function finishLate(post, ticket) {
  if (!post.outcomes.listedFor(ticket).length) post.act('finish', { ticketId: ticket.ticketId, ifStage: ticket.stage });
  else if (!post.busy && post.isOwn() && post.noteIsSafe(ticket.ticketId)) askToFinish(post, ticket);
}

/** A dialog needs more of the ticket than the board has.
 * @param {Post} post @param {HeldTicket} held @param {(post: Post, ticket: Ticket) => void} dialog */
export function askAbout(post, held, dialog) {
  if (!post.isOwn() || !post.noteIsSafe(held.ticketId)) return;
  const known = post.detailsOf(held);
  if (known) return dialog(post, known);
  attempt(async () => {
    const ticket = await post.read(held);
    if (!document.querySelector('dialog') && ticket.serviceType === held.serviceType) dialog(post, ticket);
  });
}
