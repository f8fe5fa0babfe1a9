// The description being edited. Edits outlive a reload, and are saved only over the revision they were made on.
import { asRefusal } from '../../lib/api.js';
import { ask } from '../../lib/dialog.js';
import { t } from '../../lib/language.js';
import { tabMemory } from '../../lib/memory.js';
import { html, redraw } from '../../lib/screen.js';
import { toast } from '../../lib/toast.js';
import { merge, same } from './merge.js';

/** A branch without what the server adds to it. @param {Branch} branch @returns {Fields} */
function descriptionOf(branch) {
  const { branchId, revision, wsUrl, joinUrl, warnings, ...description } = JSON.parse(JSON.stringify(branch));
  return description;
}

/** @param {unknown} value */
const shown = (value) => (value === undefined ? t('(not set)', '（未设置）') : JSON.stringify(value));

/** @typedef {{field: string, message: string}} Warning */

/** @param {number} branchId */
const memoryName = (branchId) => `edits.${branchId}`;

/** Has the editor of a new branch open with the warnings that creating it gave. @param {Branch & {warnings?: Warning[]}} created */
export function carryWarnings(created) {
  if (created.warnings) tabMemory.set(memoryName(created.branchId), { base: created, draft: descriptionOf(created) });
}

export class Editor {
  /** @type {import('../../lib/api.js').Refusal | null} */
  refusal = null;
  saving = false;
  /** Another manager's changes have been brought in, and the result awaits a look. */
  merged = false;

  /** @param {import('../../lib/api.js').Api} api @param {Branch} branch as a manager reads it */
  constructor(api, branch) {
    this.api = api;
    this.path = `/branches/${branch.branchId}`;
    this.memoryName = memoryName(branch.branchId);
    const { base, draft } = tabMemory.get(this.memoryName, { base: branch, draft: descriptionOf(branch) });
    this.base = base;
    this.draft = draft;
  }

  get dirty() {
    return !same(descriptionOf(this.base), this.draft);
  }

  /** What the server said of the last save. @returns {Warning[]} */
  get warnings() {
    return /** @type {{warnings?: Warning[]}} */ (this.base).warnings ?? [];
  }

  dismissWarnings() {
    Object.assign(this.base, { warnings: undefined });
    this.changed();
  }

  changed() {
    tabMemory.set(this.memoryName, this.dirty ? { base: this.base, draft: this.draft } : null);
    redraw();
  }

  /** @param {Branch} base @param {unknown} draft */
  restart(base, draft = descriptionOf(base)) {
    this.base = base;
    this.draft = /** @type {Fields} */ (draft);
    this.refusal = null;
    this.merged = false;
    this.changed();
  }

  /** Keeps an untouched form current. @param {number} revision */
  async follow(revision) {
    if (revision === this.base.revision || this.dirty) return;
    /** @type {Branch | null} */
    const latest = await this.api.get(this.path).catch(() => null);
    // A board from before a save must not take away its warnings.
    if (latest && latest.revision !== this.base.revision && !this.dirty) this.restart(latest);
  }

  async discard() {
    this.restart(await this.api.get(this.path));
  }

  async save() {
    if (this.saving) return;
    this.saving = true;
    redraw();
    const sent = structuredClone(this.draft);
    try {
      /** @type {Branch} */
      const saved = await this.api.call('PUT', this.path, { body: { ...sent, ifRevision: this.base.revision } });
      // What was typed while the save was on its way stays.
      this.restart(saved, merge(sent, this.draft, descriptionOf(saved), []));
      if (!this.warnings.length) toast(t('Saved. New tickets follow these settings.', '已保存，新取的号将按新设置处理。'));
    } catch (thrown) {
      this.refusal = asRefusal(thrown);
      if (this.refusal.error === 'BRANCH_CHANGED') this.bringIn(await this.api.get(this.path));
    } finally {
      this.saving = false;
      redraw();
    }
  }

  /** @param {Branch} latest */
  bringIn(latest) {
    /** @type {import('./merge.js').Clash[]} */
    const clashes = [];
    const [base, theirs] = [descriptionOf(this.base), descriptionOf(latest)];
    const keeping = { mine: merge(base, this.draft, theirs, clashes), theirs: merge(base, theirs, this.draft, []) };
    /** @param {unknown} draft */
    const settle = (draft) => {
      this.restart(latest, draft);
      this.merged = true;
    };
    if (!clashes.length) return settle(keeping.mine);
    ask({
      title: t('Someone else changed the same settings', '其他人修改了相同的设置'),
      body: html`<ul class="rows">
          ${clashes.map(({ path, mine, theirs }) => html`<li><div><strong>${path}</strong><p>${t('Theirs', '对方')}: ${shown(theirs)}</p><p>${t('Yours', '您的')}: ${shown(mine)}</p></div></li>`)}
        </ul>
        <label class="tick"><input type="radio" name="keep" value="theirs" checked />${t('Keep theirs', '保留对方的')}</label>
        <label class="tick"><input type="radio" name="keep" value="mine" />${t('Keep mine', '保留我的')}</label>
        <small>${t('All other changes, yours and theirs, are kept.', '双方的其他修改都会保留。')}</small>`,
      confirm: t('Continue', '继续'),
      submit: ({ keep }) => settle(keep === 'mine' ? keeping.mine : keeping.theirs),
    });
  }
}
