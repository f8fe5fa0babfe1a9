import { asRefusal, Refusal } from '../lib/api.js';
import { ask, choiceField, field } from '../lib/dialog.js';
import { language, t } from '../lib/language.js';
import { html } from '../lib/screen.js';
import { languages, zoneSuggestions } from './settings/branch.js';
import { carryWarnings } from './settings/editor.js';
import { Unheard } from './unheard.js';

const FIRST_BRANCH_ID = 1001;

/** The branch that an unanswered request made, if it did. @param {Unheard} unheard @param {import('./unheard.js').Write} write @returns {Promise<Branch | null>} */
async function madeAfterAll(unheard, write) {
  try {
    // Sending it again without looking first would make a branch that is no longer wanted.
    await unheard.api.get(write.path);
  } catch (thrown) {
    if (asRefusal(thrown).status !== 404) throw thrown;
    return null;
  }
  return unheard.outcomeOf(write);
}

/** @param {Unheard} unheard @param {string} branchId @param {Fields} description @returns {Promise<Branch>} */
async function create(unheard, branchId, description) {
  /** @param {number} ifRevision */
  const write = (ifRevision) => ({ method: 'PUT', path: `/branches/${branchId}`, body: { ...description, ifRevision } });
  const earlier = unheard.otherThan(write(0));
  const made = earlier && (await madeAfterAll(unheard, earlier));
  if (made && made.branchId !== Number(branchId)) {
    const message = t(
      `${made.name} was created after all, as branch ${made.branchId}. Press Create again only if you want a second branch.`,
      `${made.name}其实已创建成功，编号为 ${made.branchId}。如确需再建一个网点，请再次点击“创建”。`,
    );
    throw new Refusal(409, { message });
  }
  try {
    return await unheard.send(write(made?.revision ?? 0));
  } catch (thrown) {
    if (asRefusal(thrown).error !== 'BRANCH_CHANGED') throw thrown;
    throw new Refusal(409, { message: t(`There is already a branch ${branchId}.`, `编号 ${branchId} 已被使用。`) });
  }
}

/** A branch starts with one service and one window, so that it works at once. @param {import('../lib/gate.js').Entry} entry */
export function newBranch(entry) {
  const unheard = new Unheard(entry, 'branch');
  const freeId = entry.branches.reduce((free, { branchId }) => Math.max(free, branchId + 1), FIRST_BRANCH_ID);
  const spoken = /** @type {[string, string][]} */ (language() === 'en' ? languages : [...languages].reverse());
  ask({
    title: t('New branch', '新建网点'),
    body: html`${field(t('Name', '网点名称'), html`<input name="name" maxlength="100" required />`)}
      ${field(t('Branch number', '网点编号'), html`<input name="branchId" type="number" min="1" value=${freeId} required />`, t('It is part of the screens’ addresses, and cannot change.', '用于各屏幕的网址，创建后不可修改。'))}
      ${field(t('Time zone', '时区'), html`<input name="timeZone" list="zones" value=${Intl.DateTimeFormat().resolvedOptions().timeZone} required />`)}
      ${choiceField(t('Language', '语言'), 'locale', spoken)}${zoneSuggestions()}`,
    confirm: t('Create', '创建'),
    submit: async ({ branchId, ...named }) => {
      const services = [{ serviceType: 'GENERAL', name: named.locale === 'en' ? 'General' : '综合业务', prefix: 'A' }];
      const windows = [{ windowId: 1, serviceTypes: ['GENERAL'] }];
      carryWarnings(await create(unheard, branchId, { ...named, services, windows }));
      location.hash = 'services';
      location.search = `branchId=${branchId}`;
    },
  });
}
