// How a stage ended. A digit or a click only picks an outcome: it takes Finish, before or after, to end the stage.
import { t } from '../lib/language.js';
import { html, nothing, redraw } from '../lib/screen.js';
import { serviceIn } from '../lib/visit-words.js';
import { keysOn } from './keys.js';

/** @typedef {import('./post.js').Post} Post */
/** @typedef {{ticketId: number, serviceType: string}} Subject */

const MAX_KEYED = 9;

export class Outcomes {
  /** What has been picked for the tickets at the window, and the Finish that waits for a pick.
   * @type {Map<number, {serviceType: string, id: string, awaited?: () => void}>} */
  picks = new Map();

  /** @param {Post} post */
  constructor(post) {
    this.post = post;
  }

  /** @param {Subject} ticket */
  listedFor({ serviceType }) {
    return serviceIn(this.post.scene.branch, serviceType)?.outcomes ?? [];
  }

  /** @param {Subject} ticket */
  stateOf({ ticketId, serviceType }) {
    const pick = this.picks.get(ticketId);
    return pick?.serviceType === serviceType ? pick : { serviceType, id: '' };
  }

  /** One that the manager has removed meanwhile no longer counts. @param {Subject} ticket */
  pickedFor(ticket) {
    return this.listedFor(ticket).find(({ id }) => id === this.stateOf(ticket).id)?.id;
  }

  /** A stage keeps the rule that it began with, so the settings only stand in until the ticket is read. @param {Subject} subject */
  isRequired(subject) {
    const { branch } = this.post.scene;
    const ticket = this.post.detailsOf(subject);
    const rule = serviceIn(branch, subject.serviceType)?.rules?.requireOutcome ?? branch.rules?.requireOutcome;
    return this.listedFor(subject).length > 0 && Boolean(ticket ? ticket.outcomeRequired : rule);
  }

  /** @param {Subject} ticket @param {() => void} awaited runs at the next pick */
  askFor(ticket, awaited) {
    this.picks.set(ticket.ticketId, { ...this.stateOf(ticket), awaited });
    redraw();
  }

  /** Picking the same one again takes it back. @param {HeldTicket} ticket @param {string} id */
  pick(ticket, id) {
    const was = this.stateOf(ticket);
    this.picks.set(ticket.ticketId, { ...was, id: was.id === id ? '' : id, awaited: undefined });
    was.awaited?.();
    redraw();
  }

  /** @param {Subject} ticket */
  forget({ ticketId }) {
    this.picks.delete(ticketId);
  }

  /** @param {HeldTicket} ticket */
  view(ticket) {
    const listed = this.listedFor(ticket);
    if (!listed.length) return nothing;
    const { post } = this;
    const { awaited } = this.stateOf(ticket);
    /** @param {QueueOutcome} outcome @param {number} i */
    const button = ({ id, name }, i) => {
      const key = keysOn() && ticket === post.current && i < MAX_KEYED ? String(i + 1) : '';
      /** A double click would take its own pick back. @param {MouseEvent} click */
      const press = (click) => click.detail < 2 && !post.busy && this.pick(ticket, id);
      return html`<button type="button" class="button" aria-pressed=${id === this.pickedFor(ticket)} aria-disabled=${post.busy}
        aria-keyshortcuts=${key || nothing} @click=${press}>${name ?? id}${key && html`<kbd aria-hidden="true">${key}</kbd>`}</button>`;
    };
    return html`<div class="row outcomes ${awaited ? 'awaited' : ''}" role="group" aria-label=${t('desk.outcome')}>
      <strong aria-live="polite">${awaited ? t('desk.pickOutcomeToFinish') : outcomeLabel(this.isRequired(ticket))}</strong>${listed.map(button)}
    </div>`;
  }
}

/** @param {boolean} required */
export const outcomeLabel = (required) => (required ? t('desk.outcome') : t('desk.outcomeOptional'));
