// Those who will come back to this window, and are still at another stop.
import { MAX_BEHIND_MS } from '../lib/hall.js';
import { Fetched } from '../lib/states.js';
import { usesStages } from './uses.js';

/** They keep the time of their take, and so stand near the front. */
const MAX_SEARCHED = 200;

/** Where the board shows these tickets, and their lines. @param {Board} board @param {Ticket[]} tickets */
function summaryOf({ windows, services }, tickets) {
  const atWindows = windows.flatMap((window) => window.tickets ?? []);
  return JSON.stringify([
    atWindows.filter(({ ticketId }) => tickets.some((ticket) => ticket.ticketId === ticketId)),
    services
      .filter(({ serviceType }) => tickets.some((ticket) => ticket.serviceType === serviceType))
      .map((line) => line.waitingCount),
  ]);
}

export class Away {
  /** @type {Fetched<Ticket[]> | null} */
  found = null;
  loaded = { summary: '', seq: -1, atMs: 0 };
  /** Only this window can ask for a ticket back, so once there is none, there is no need to look until one leaves it. */
  mayHaveGrown = true;

  /** @param {import('./post.js').Post} post */
  constructor(post) {
    this.post = post;
  }

  /** @param {Ticket} ticket */
  comesBack({ live, route }) {
    return live && Boolean(route?.some((stop) => stop.state === 'next' && stop.windowId === this.post.window.windowId));
  }

  /** The roll has the missed and the parked already. */
  get tickets() {
    const { roll, held } = this.post;
    const lists = roll.lists.value;
    const known = [...(this.found?.value ?? []), ...(lists?.allAside ?? []), ...(lists?.waiting.flat() ?? [])];
    // The lists are read at different moments, so each ticket counts as the latest of them has it.
    const latest = new Map(known.sort((a, b) => a.version - b.version).map((ticket) => [ticket.ticketId, ticket]));
    for (const { ticketId } of held) latest.delete(ticketId);
    return [...latest.values()].filter((ticket) => this.comesBack(ticket)).sort((a, b) => a.takeTime.localeCompare(b.takeTime));
  }

  async fetch() {
    const { api, scene } = this.post;
    /** @param {string} status @returns {Promise<List<Ticket>>} */
    const list = (status) => api.get('/tickets', { branchId: scene.branch.branchId, status, limit: MAX_SEARCHED });
    const lists = await Promise.all(['WAITING', 'CALLING', 'SERVING'].map(list));
    return lists.flatMap(({ items }) => items).filter((ticket) => this.comesBack(ticket));
  }

  follow() {
    const { board, branch } = this.post.scene;
    const { tickets } = this;
    if (!tickets.length && !this.found?.failure && !(this.mayHaveGrown && usesStages(branch))) return;
    const summary = summaryOf(board, tickets);
    const behind = (board.seq !== this.loaded.seq || this.found?.failure) && Date.now() - this.loaded.atMs > MAX_BEHIND_MS;
    if (summary === this.loaded.summary && !behind && !this.mayHaveGrown) return;
    this.loaded = { summary, seq: board.seq, atMs: Date.now() };
    this.mayHaveGrown = false;
    if (tickets.length) this.post.roll.reloadSoon();
    if (this.found) this.found.reload();
    else this.found = new Fetched(() => this.fetch());
  }
}
