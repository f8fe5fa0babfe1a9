// What a clerk can do at a window: each has a button and one key.
import { t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { toast } from '../lib/toast.js';
import { keysOn } from './keys.js';
import { askToTransfer } from './transfer.js';

/** @typedef {import('./post.js').Post} Post */
/** @typedef {{key: string, text: (post: Post) => string, allowed: (post: Post, ticket?: HeldTicket) => boolean, run: (post: Post, ticket?: HeldTicket) => void}} Command */

/** The ticket is always named, so a screen that is behind cannot act on another. @param {string} action @returns {Command['run']} */
const on = (action) => (post, ticket) => post.act(action, { ticketId: ticket?.ticketId });

/** @type {Command['allowed']} */
const calling = (_, ticket) => ticket?.status === 'CALLING';

/** @type {Command['allowed']} */
const held = (_, ticket) => Boolean(ticket);

/** @satisfies {Record<string, Command>} */
export const commands = {
  next: {
    key: 'N',
    text: () => t('desk.callNext'),
    allowed: (post) => post.canCall,
    run: (post) => post.act('call-next'),
  },
  recall: { key: 'R', text: () => t('desk.recall'), allowed: calling, run: on('recall') },
  start: { key: 'S', text: () => t('desk.start'), allowed: calling, run: on('start-service') },
  finish: {
    key: 'F',
    text: (post) => (post.isStand ? t('desk.seated') : t('desk.finish')),
    allowed: held,
    run: on('finish'),
  },
  miss: { key: 'M', text: () => t('desk.miss'), allowed: calling, run: on('miss') },
  transfer: {
    key: 'T',
    text: () => t('desk.transfer'),
    allowed: (post, ticket) => Boolean(ticket) && post.scene.branch.services.length > 1,
    run: (post, ticket) => ticket && post.isOwn() && post.noteIsSafe(ticket.ticketId) && askToTransfer(post, ticket),
  },
  park: { key: 'P', text: () => t('desk.park'), allowed: held, run: on('park') },
};

/** @param {Post} post @param {Command} command @param {HeldTicket | undefined} ticket @param {string} look */
export function commandButton(post, command, ticket, look = '') {
  const usable = !post.busy && command.allowed(post, ticket);
  const keyed = keysOn() && ticket === post.current;
  return html`<button type="button" class="button ${look}" aria-disabled=${!usable} aria-keyshortcuts=${keyed ? command.key : nothing}
    @click=${() => usable && command.run(post, ticket)}>${command.text(post)}${keyed ? html`<kbd aria-hidden="true">${command.key}</kbd>` : nothing}</button>`;
}

/** @param {Post} post @param {Command} command */
const notDone = (post, command) => toast(t('desk.wasNotDone', { command: command.text(post) }), 'bad');

/**
 * What a key does. It means the ticket that was on the screen when it was pressed. Pressed while an action is on its way,
 * it waits for that to succeed; but the same key twice is more likely impatience than a wish to call two people.
 * @param {Post} post @param {string} letter
 */
export function shortcutFor(post, letter) {
  /** @type {Command | undefined} */
  const command = Object.values(commands).find(({ key }) => key === letter);
  const meantId = post.current?.ticketId;
  if (!command) return undefined;
  return async () => {
    const repeat = post.busy && post.lastKey === letter;
    if (repeat || (post.underWay && !(await post.underWay))) return repeat && notDone(post, command);
    const ticket = post.held.find(({ ticketId }) => ticketId === meantId);
    if (post.busy || !command.allowed(post, ticket)) return notDone(post, command);
    command.run(post, ticket);
    post.lastKey = letter;
  };
}
