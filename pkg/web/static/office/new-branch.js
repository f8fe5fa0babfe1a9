import { asRefusal, Refusal } from '../lib/api.js';
import { ask, choiceField, field } from '../lib/dialog.js';
import { language, t } from '../lib/language.js';
import { html } from '../lib/screen.js';
import { languages, zoneSuggestions } from './settings/branch.js';
import { carryWarnings } from './settings/editor.js';

const FIRST_BRANCH_ID = 1001;

/** A branch starts with one service and one window, so that it works at once. @param {import('../lib/gate.js').Entry} entry */
export function newBranch({ api, branches }) {
  const freeId = branches.reduce((free, { branchId }) => Math.max(free, branchId + 1), FIRST_BRANCH_ID);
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
      const body = { ...named, services, windows: [{ windowId: 1, serviceTypes: ['GENERAL'] }], ifRevision: 0 };
      try {
        carryWarnings(await api.call('PUT', `/branches/${branchId}`, { body }));
      } catch (thrown) {
        if (asRefusal(thrown).error !== 'BRANCH_CHANGED') throw thrown;
        throw new Refusal(409, { message: t(`There is already a branch ${branchId}.`, `编号 ${branchId} 已被使用。`) });
      }
      location.hash = 'services';
      location.search = `branchId=${branchId}`;
    },
  });
}
