// What a clerk can do at a window: each has a button and one key.
import { t } from '../lib/language.js';
import { html, nothing } from '../lib/screen.js';
import { toast } from '../lib/toast.js';
import { askAbout, finish } from './ending.js';
import { askToFinish } from './hand-off.js';
import { isDigit, keysOn } from './keys.js';
import { askToTransfer } from './transfer.js';
import { isStaged } from './uses.js';

/** @typedef {import('./post.js').Post} Post */
/** @typedef {{key: string, text: (post: Post) => string, allowed: (post: Post, ticket?: HeldTicket) => boolean, run: (post: Post, ticket?: HeldTicket) => void, offered?: (post: Post) => boolean}} Command */

/** The ticket is always named, so a screen that is behind cannot act on another. @param {string} action @returns {Command['run']} */
const on = (action) => (post, ticket) => ticket && post.act(action, post.naming(ticket));

/** @param {(post: Post, ticket: Ticket) => void} dialog @returns {Command['run']} */
const asking = (dialog) => (post, ticket) => ticket && askAbout(post, ticket, dialog);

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
    run: (post, ticket) => ticket && finish(post, ticket),
  },
  handOff: {
    key: 'H',
    text: () => t('desk.handOff'),
    offered: (post) => isStaged(post.scene.branch, post.current && post.detailsOf(post.current)),
    allowed: held,
    run: asking(askToFinish),
  },
  miss: { key: 'M', text: () => t('desk.miss'), allowed: calling, run: on('miss') },
  transfer: {
    key: 'T',
    text: () => t('desk.transfer'),
    allowed: (post, ticket) => Boolean(ticket) && post.scene.branch.services.length > 1,
    run: asking(askToTransfer),
  },
  park: { key: 'P', text: () => t('desk.park'), allowed: held, run: on('park') },
};

/** @param {Post} post @param {Command} command @param {HeldTicket | undefined} ticket @param {string} look */
export function commandButton(post, command, ticket, look = '') {
  if (command.offered?.(post) === false) return nothing;
  const usable = !post.busy && command.allowed(post, ticket);
  const keyed = keysOn() && ticket === post.current;
  return html`<button type="button" class="button ${look}" aria-disabled=${!usable} aria-keyshortcuts=${keyed ? command.key : nothing}
    @click=${() => usable && command.run(post, ticket)}>${command.text(post)}${keyed ? html`<kbd aria-hidden="true">${command.key}</kbd>` : nothing}</button>`;
}

/** @param {Post} post @param {Command} command */
const notDone = (post, command) => toast(t('desk.wasNotDone', { command: command.text(post) }), 'bad');

/** @param {Post} post @param {number} position of one of the outcomes that are on the screen, from 1 */
function outcomeShortcut(post, position) {
  const meant = post.current;
  const outcome = meant && post.outcomes.listedFor(meant)[position - 1];
  if (!outcome) return undefined;
  // It does not wait for an action on its way, or a Finish pressed after it might run first.
  return () => {
    const ticket = post.held.find(
      ({ ticketId, serviceType }) => ticketId === meant.ticketId && serviceType === meant.serviceType,
    );
    if (ticket && !post.isLeaving(ticket)) post.outcomes.pick(ticket, outcome.id);
    else toast(t('desk.wasNotDone', { command: outcome.name ?? outcome.id }), 'bad');
  };
}

/**
 * What a key does. It means the ticket that was on the screen when it was pressed. Pressed while an action is on its way,
 * it waits for that to succeed; but the same key twice is more likely impatience than a wish to call two people.
 * @param {Post} post @param {string} letter
 */
export function shortcutFor(post, letter) {
  if (isDigit(letter)) return outcomeShortcut(post, Number(letter));
  /** @type {Command | undefined} */
  const command = Object.values(commands).find(({ key }) => key === letter);
  const meantId = post.current?.ticketId;
  if (!command || command.offered?.(post) === false) return undefined;
  return async () => {
    const repeat = post.busy && post.lastKey === letter;
    if (repeat || (post.underWay && !(await post.underWay))) return repeat && notDone(post, command);
    const ticket = post.held.find(({ ticketId }) => ticketId === meantId);
    if (post.busy || !command.allowed(post, ticket)) return notDone(post, command);
    command.run(post, ticket);
    post.lastKey = letter;
  };
}
