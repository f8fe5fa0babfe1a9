// Who is at each window. The board is public, and so says only that a window's clerk has changed.
import { MAX_BEHIND_MS } from './hall.js';
import { Fetched } from './states.js';

export class Staffing {
  loaded = { summary: '', atMs: 0 };
  /** @type {Fetched<StaffedWindow[]> | null} */
  windows = null;

  /** @param {import('./api.js').Api} api @param {number} branchId @param {() => string} operator */
  constructor(api, branchId, operator = () => '') {
    /** @returns {Promise<StaffedWindow[]>} */
    this.fetch = async () =>
      /** @type {List<StaffedWindow>} */ (await api.get('/windows', { branchId, operatorId: operator() })).items;
  }

  /** @param {number} windowId */
  at(windowId) {
    return this.windows?.value?.find((window) => window.windowId === windowId);
  }

  /** @param {unknown} shown what the board says of the windows that matter; a change in it is news
   * @param {boolean} watchful also asks now and then without news, since a key that ends or a clerk who walks away changes no board */
  follow(shown, watchful) {
    const summary = JSON.stringify(shown);
    const behind = (watchful || this.windows?.failure) && Date.now() - this.loaded.atMs > MAX_BEHIND_MS;
    if (summary === this.loaded.summary && !behind) return;
    this.loaded = { summary, atMs: Date.now() };
    this.reload();
  }

  async reload() {
    if (this.windows) await this.windows.reload();
    else this.windows = new Fetched(this.fetch);
  }
}
