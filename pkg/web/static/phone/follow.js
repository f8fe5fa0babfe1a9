// Follows one ticket: by its socket, and by asking while the page is visible and whenever the phone wakes.
import { Api, asRefusal, startAfresh } from '../lib/api.js';
import { bareSocketAddress } from '../lib/hall.js';
import { redraw } from '../lib/screen.js';
import { KeptSocket } from '../lib/socket.js';
import { jitter, onWaking } from '../lib/time.js';

const REFRESH_MS = 20_000;
const POLL_MS = 5000;
/** Near the front every step is pushed, so a refresh need only catch a lost push, within the promised 30 seconds. */
const PUSHED_PLACES = 20;
const PUSHED_REFRESH_MS = 28_000;

export class Followed {
  /** @type {Ticket | null} */
  ticket = null;
  /** @type {import('../lib/api.js').Refusal | null} */
  failure = null;
  /** @type {KeptSocket | null} */
  socket = null;
  updates = 0;
  timer = 0;
  acting = false;
  /** The version that the last action was asked of. */
  actedOn = 0;
  ending = new AbortController();

  /** @param {import('../lib/take.js').Held} held @param {(before: Ticket | null) => void} onChange also told when the ticket proves unknown */
  constructor(held, onChange) {
    this.held = held;
    this.ticketId = held.ticketId;
    this.api = new Api(held.token);
    this.onChange = onChange;
    onWaking(() => this.refresh(), this.ending.signal);
    this.refresh();
  }

  /** The link is wrong, or the ticket is long gone. */
  get unknown() {
    return [400, 401, 403, 404].includes(this.failure?.status ?? 0);
  }

  /** Once it has stopped, there is no news to be late for. */
  get offline() {
    return Boolean(this.failure) && !this.ending.signal.aborted;
  }

  stop() {
    this.ending.abort();
    clearTimeout(this.timer);
  }

  /** @param {Branch} branch */
  listen(branch) {
    if (this.socket || this.ending.signal.aborted) return;
    this.socket = new KeptSocket(
      {
        address: () => bareSocketAddress(branch),
        greeting: { action: 'watch', ticketId: this.ticketId, ticketToken: this.api.key },
        onFrame: (frame) => {
          if (frame.type === 'TICKET_UPDATE') this.offer(frame.data);
        },
        onDown: () => this.refresh(),
      },
      this.ending.signal,
    );
  }

  get refreshMs() {
    if (!this.socket?.up || this.failure) return jitter(POLL_MS);
    return (this.ticket?.ahead ?? 0) < PUSHED_PLACES ? PUSHED_REFRESH_MS : REFRESH_MS;
  }

  async refresh() {
    const updatesBefore = this.updates;
    try {
      /** @type {Ticket} */
      const ticket = await this.api.poll(`/tickets/${this.ticketId}`);
      const newer = ticket.version > (this.ticket?.version ?? 0);
      // News that no frame brought may mean a dead socket.
      if (newer) this.socket?.check();
      if (newer || this.updates === updatesBefore) this.accept(ticket);
    } catch (thrown) {
      this.failure = asRefusal(thrown);
      redraw();
    }
    if (this.unknown) {
      this.stop();
      this.onChange(this.ticket);
    }
    this.schedule();
  }

  schedule() {
    clearTimeout(this.timer);
    if (!this.ending.signal.aborted) this.timer = setTimeout(() => document.hidden || this.refresh(), this.refreshMs);
  }

  /** @param {Ticket} ticket which may have been overtaken on its way */
  offer(ticket) {
    if (ticket.version < (this.ticket?.version ?? 0)) return;
    this.accept(ticket);
    this.schedule();
  }

  /** @param {Ticket} ticket */
  accept(ticket) {
    const before = this.ticket;
    this.ticket = ticket;
    this.failure = null;
    this.updates++;
    if (!this.ending.signal.aborted) this.onChange(before);
    // A missed ticket can still be finished by the window that it timed out at.
    if (!ticket.live && ticket.status !== 'MISSED') this.stop();
    redraw();
  }

  /** @param {HolderMay} action @param {Fields} [more] @param {(ticket: Ticket | null) => boolean} done whether a ticket shows its effect */
  async act(action, more, done = (ticket) => !ticket?.holderMay.includes(action)) {
    if (this.acting) return;
    this.acting = true;
    redraw();
    // Once the ticket has moved on, the same button is a new wish, such as to rejoin after a second miss.
    const version = this.ticket?.version ?? 0;
    const repeated = version === this.actedOn;
    if (!repeated) startAfresh();
    this.actedOn = version;
    try {
      this.offer(await this.api.post(`/tickets/${action}`, { ticketId: this.ticketId, ...more }));
      // A repeat is given the first answer, which may be old.
      if (repeated) await this.refresh();
    } catch (thrown) {
      const { unsettled } = asRefusal(thrown);
      await this.refresh();
      // If only the answer was lost, the ticket shows that it is done.
      if (!unsettled || !done(this.ticket)) throw thrown;
    } finally {
      this.acting = false;
      redraw();
    }
  }
}
