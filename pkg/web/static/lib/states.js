// Loading, empty, failed and out of date: how each looks, and a value that is fetched and can be in any of them.
import { asRefusal } from './api.js';
import { branchForm } from './branch-choice.js';
import { icon } from './icons.js';
import { t } from './language.js';
import { html, nothing, redraw } from './screen.js';
import { clockOf } from './time.js';

export const loading = () => html`<p class="state" role="status"><span class="spinner"></span>${t('page.loading')}</p>`;

/** @param {string} text */
export const empty = (text) => html`<p class="state">${text}</p>`;

/** @param {string | undefined} text @param {() => unknown} [retry] */
export function problem(text, retry) {
  if (!text) return nothing;
  const again = retry && html`<button type="button" class="button small" @click=${retry}>${t('page.tryAgain')}</button>`;
  return html`<div class="banner bad" role="alert">${icon('alert')}<span>${text}</span>${again}</div>`;
}

/** A page that has one thing to say. @param {string} heading @param {View} body */
export const lonePage = (heading, body) =>
  html`<main class="lone"><div class="card stack"><h1>${heading}</h1>${body}</div></main>`;

/** For a public page whose address names no branch. */
export const askForBranch = () => lonePage(t('page.whichBranch'), branchForm());

/** What stands in for a hall until its first board. @param {import('./hall.js').Hall} hall */
export function hallPending({ failure, branchId }) {
  if (!failure) return html`<main class="lone">${loading()}</main>`;
  if (failure.status === 404 || failure.status === 400) {
    return lonePage(t('page.noSuchBranch'), html`<p>${t('page.noSuchBranchHelp', { branchId })}</p>${branchForm()}`);
  }
  return lonePage(t('page.connecting'), html`<p role="alert">${t('page.keepsTrying')}</p>`);
}

/** @param {{stale: boolean, board: Board | null}} hall */
export function staleBanner({ stale, board }) {
  if (!stale || !board) return nothing;
  const since = clockOf(board.time);
  return html`<div class="banner bad stale" role="alert">
    ${icon('alert')}<span>${t('page.stale', { since })}</span>
  </div>`;
}

/** @template T */
export class Fetched {
  /** @type {T | undefined} */
  value;
  failure = '';
  fetching = false;
  wantedAgain = false;

  /** @param {() => Promise<T>} fetch */
  constructor(fetch) {
    this.fetch = fetch;
    this.reload();
  }

  /** Reloads asked for during a fetch become one more fetch after it. */
  async reload() {
    this.wantedAgain = this.fetching;
    if (this.fetching) return;
    this.fetching = true;
    try {
      this.value = await this.fetch();
      this.failure = '';
    } catch (thrown) {
      this.failure = asRefusal(thrown).message;
    } finally {
      this.fetching = false;
      redraw();
    }
    if (this.wantedAgain) this.reload();
  }

  /** @param {(value: T) => View} draw */
  view(draw) {
    const failure = problem(this.failure, () => this.reload());
    if (this.value === undefined) return this.failure ? failure : loading();
    return html`${failure}${draw(this.value)}`;
  }
}
