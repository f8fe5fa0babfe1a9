// The tickets that this phone holds at one branch. All are followed, so that none is called unseen behind another page.
import { ticketIn } from '../lib/address.js';
import { Hall } from '../lib/hall.js';
import { deviceMemory, tabMemory } from '../lib/memory.js';
import { Followed } from './follow.js';

/** Each takes a socket. Beyond this many, the one opened longest ago is forgotten. */
const MAX_HELD = 10;

/** @typedef {import('../lib/take.js').Held} Held */

/** @param {Held} one @param {Held} other */
const same = (one, other) => one.ticketId === other.ticketId && one.token === other.token;

/** @param {string} branchId @returns {Held[]} the last opened first */
export function heldAt(branchId) {
  // Release 1 kept one ticket, as the fragment of its address.
  const single = ticketIn(deviceMemory.get(`ticket.${branchId}`, ''));
  /** @type {Held[]} */
  const none = [];
  return [...tabMemory.get(`tickets.${branchId}`, none), ...deviceMemory.get(`tickets.${branchId}`, single ? [single] : none)];
}

export class Wallet {
  /** @type {Followed[]} */
  followed = [];
  /** The ticket that fills the page. @type {Followed | null} */
  shown = null;
  /** One board gives the branch's name, its socket and the server's time. @type {Hall | null} */
  hall = null;
  branchId = '';

  /** @param {import('../lib/api.js').Api} customer @param {(followed: Followed, before: Ticket | null) => void} onChange */
  constructor(customer, onChange) {
    this.customerKey = customer.key;
    this.onChange = onChange;
  }

  /** Those that the page points to. A missed one stays until its holder has looked at it. */
  get others() {
    const tickets = this.followed.flatMap(({ held, ticket }) =>
      ticket?.live || ticket?.status === 'MISSED' ? [{ held, ticket }] : [],
    );
    return tickets.filter(
      ({ held }, index) =>
        held.ticketId !== this.shown?.ticket?.ticketId &&
        tickets.findIndex((other) => other.held.ticketId === held.ticketId) === index,
    );
  }

  /** @param {string} branchId @param {Held | null} held the ticket to show */
  open(branchId, held) {
    if (
      this.shown &&
      !this.shown.ticket?.live &&
      !heldAt(this.branchId).some((kept) => this.shown && same(kept, this.shown.held))
    ) {
      this.shown.stop();
      this.followed = this.followed.filter((other) => other !== this.shown);
    }
    this.shown = held && this.follow(held);
    if (this.shown?.ticket) this.note(this.shown);
    this.enter(branchId);
  }

  /** @param {string} branchId */
  enter(branchId) {
    if (branchId !== this.branchId) {
      this.hall?.stop();
      this.hall = null;
      this.branchId = branchId;
    }
    for (const held of heldAt(branchId)) this.follow(held);
  }

  /** @param {Held} held */
  follow(held) {
    const known = this.followed.find((other) => same(other.held, held));
    if (known) return known;
    const followed = new Followed(held, (before) => this.changed(followed, before));
    this.followed.push(followed);
    return followed;
  }

  /** @param {Followed} followed @param {Ticket | null} before */
  changed(followed, before) {
    const { ticket, held } = followed;
    if (!ticket || followed.unknown) return this.remember(this.branchId, held, false);
    if (followed === this.shown) this.enter(String(ticket.branchId));
    if (!ticket.live || (followed === this.shown && !before)) this.note(followed);
    this.hall ??= new Hall(this.branchId, { pushed: false, onBoard: () => this.listen() });
    this.listen();
    this.onChange(followed, before);
  }

  listen() {
    const scene = this.hall?.scene;
    if (!scene) return;
    this.hall?.stop();
    for (const followed of this.followed) followed.listen(scene.branch);
  }

  /** @param {Followed} followed */
  note({ held, ticket }) {
    if (ticket) this.remember(String(ticket.branchId), held, ticket.live);
  }

  /** Someone who closes the page and scans the hall's code again gets their tickets back. @param {string} branchId @param {Held} held @param {boolean} live */
  remember(branchId, held, live) {
    const all = [...(live ? [held] : []), ...heldAt(branchId).filter((other) => !same(other, held))].slice(0, MAX_HELD);
    // A customer's key opens more than a ticket, so it ends with the tab.
    const byKey = all.filter(({ token }) => token === this.customerKey);
    const byToken = all.filter(({ token }) => token.startsWith('ut_'));
    tabMemory.set(`tickets.${branchId}`, byKey);
    deviceMemory.set(`tickets.${branchId}`, byToken);
    deviceMemory.set(`ticket.${branchId}`, null);
  }
}
